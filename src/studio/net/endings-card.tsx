import type { JSX } from "preact";
import { percentage, provenValue } from "../../math/display.js";
import type { Firing } from "../../nets/ways.js";
import { markingFact } from "../../report/space.js";
import { counted, grouped } from "../../text/numbers.js";
import { Folded } from "../shell/parts.js";
import type { Answers, Ending } from "./jobs/answers.js";
import { MAX_FIRINGS } from "./setup.js";

const PROOF_CHARACTERS = 60;

interface Props {
  answers: Answers & Required<Pick<Answers, "space">>;
  onRoute(firings: readonly Firing[]): void;
}

function gistOf(marking: string, initialMarking: string): string {
  const [label, places] = markingFact(marking, initialMarking);
  return label === "Marking" ? places : `${label}: ${places}`;
}

function EndingList({ endings, answers, onRoute }: Props & { endings: readonly Ending[] }): JSX.Element {
  return (
    <ul class="anynet-endings">
      {endings.map(({ node, outcome, marking, probability, route }) => (
        <li key={node}>
          <button type="button" disabled={!route} onClick={() => route && onRoute(route)}>
            <span>
              <b>
                #{node} {outcome}
              </b>{" "}
              <span class="muted">
                in {route ? counted(route.length, "step") : `over ${grouped(MAX_FIRINGS)} steps`}
              </span>
              <small>{gistOf(marking, answers.space.initialMarking)}</small>
            </span>
            {probability && (
              <span class="anynet-chance" title={provenValue(probability, PROOF_CHARACTERS)}>
                {percentage(probability)}
              </span>
            )}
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
  // The report leaves out the chances in a large graph, and the odds may have found them since.
  const chanceOf = ({ node, probability }: Ending): Ending["probability"] =>
    probability ?? likeliest?.find((other) => other.node === node)?.probability ?? null;
  return (
    <section class="card" aria-label="Dead markings">
      <h2>Dead markings</h2>
      <p class="muted">
        {isPart && `The ${nearest.length} nearest of ${grouped(total)}. `}Click one to play a shortest way to it.
      </p>
      <EndingList
        endings={nearest.map((ending) => ({ ...ending, probability: chanceOf(ending) }))}
        answers={answers}
        onRoute={onRoute}
      />
      {isPart && likeliest && (
        <Folded title="Ways to the likeliest">
          {() => <EndingList endings={likeliest} answers={answers} onRoute={onRoute} />}
        </Folded>
      )}
    </section>
  );
}
