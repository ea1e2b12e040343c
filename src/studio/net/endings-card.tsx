import type { JSX } from "preact";
import type { Firing } from "../../nets/ways.js";
import { markingFact } from "../../report/space.js";
import { counted, grouped } from "../../text/numbers.js";
import { Folded } from "../shell/parts.js";
import type { Answers, Ending } from "./jobs/answers.js";
import { MAX_FIRINGS } from "./setup.js";

interface Props {
  answers: Answers & Required<Pick<Answers, "space">>;
  onRoute(firings: readonly Firing[]): void;
}

function gistOf(marking: string, { space }: Props["answers"]): string {
  const [label, places] = markingFact(marking, space);
  return label === "Marking" ? places : `${label}: ${places}`;
}

function EndingList({ endings, answers, onRoute }: Props & { endings: readonly Ending[] }): JSX.Element {
  return (
    <ul class="anynet-endings">
      {endings.map(({ node, outcome, marking, route }) => (
        <li key={node}>
          <button type="button" disabled={!route} onClick={() => route && onRoute(route)}>
            <b>
              #{node} {outcome}
            </b>{" "}
            <span class="muted">in {route ? counted(route.length, "step") : `over ${grouped(MAX_FIRINGS)} steps`}</span>
            <small>{gistOf(marking, answers)}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function EndingsCard({ answers, onRoute }: Props): JSX.Element | null {
  const { nearest, likeliest, space } = answers;
  const total = space.deadMarkings.length;
  if (total === 0) return null;
  const isPart = total > nearest.length;
  return (
    <section class="card" aria-label="Dead markings">
      <h2>Dead markings</h2>
      <p class="muted">
        {isPart && `The ${nearest.length} nearest of ${grouped(total)}. `}Click one to play a shortest way to it.
      </p>
      <EndingList endings={nearest} answers={answers} onRoute={onRoute} />
      {isPart && likeliest && (
        <Folded title="Ways to the likeliest">
          {() => <EndingList endings={likeliest} answers={answers} onRoute={onRoute} />}
        </Folded>
      )}
    </section>
  );
}
