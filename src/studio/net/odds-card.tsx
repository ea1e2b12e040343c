import type { ComponentChildren, JSX } from "preact";
import { grouped } from "../../text/numbers.js";
import { shortened } from "../../text/safe.js";
import { SelectField } from "../shell/controls.js";
import { Message, Warnings, Working } from "../shell/parts.js";
import { Sections } from "../shell/sections.js";
import type { JobState } from "../worker/use-job.js";
import type { ShownOdds } from "./jobs/answers.js";
import { MARKING_LIMITS } from "./setup.js";

function Numbers({ odds, onTarget }: { odds: ShownOdds } & Pick<Props, "onTarget">): JSX.Element {
  const { sections, probability, target, warnings } = odds;
  const targets = Object.keys(probability).filter((name) => name !== "endless");
  return (
    <>
      <Sections of={sections} />
      {targets.length > 1 && (
        <div class="anynet-target">
          <SelectField
            label="The graph shows the chance of"
            options={targets}
            wordsOf={(name) => shortened(name, 24)}
            value={target}
            onPick={onTarget}
          />
        </div>
      )}
      <Warnings of={warnings} />
    </>
  );
}

interface Props {
  job: JobState<"netAnswers">;
  onTarget(name: string): void;
  /** Left out once the limit is the highest. */
  onGoFurther?(): void;
  /** The forms for outcomes and questions. */
  children: ComponentChildren;
}

export function OddsCard({
  job: { output, stale, failure, progress },
  onTarget,
  onGoFurther,
  children,
}: Props): JSX.Element {
  const fault = failure ?? output?.odds?.fault;
  const odds = fault ? undefined : (output ?? stale)?.odds?.value;
  const state = fault ? "refused" : output ? "current" : "working";
  const isTooLarge = fault?.code === "too-many-states";
  return (
    <section class="card" aria-label="Odds" data-testid="net-odds" data-state={state}>
      <header>
        <h2>Odds</h2>
        {state === "working" && <Working progress={progress} />}
      </header>
      {fault && <Message of={{ ...fault, message: `There are no odds. ${fault.message}` }} isFault />}
      {(isTooLarge || fault?.code === "unbounded-net") && (
        <p class="muted">It can still be fired. An outcome that ends the game sooner leaves fewer markings.</p>
      )}
      {isTooLarge && onGoFurther && (
        <button type="button" onClick={onGoFurther}>
          Explore up to {grouped(MARKING_LIMITS.most)} markings
        </button>
      )}
      <div class={output ? undefined : "stale"} aria-busy={state === "working"}>
        {odds && <Numbers odds={odds} onTarget={onTarget} />}
      </div>
      {children}
    </section>
  );
}
