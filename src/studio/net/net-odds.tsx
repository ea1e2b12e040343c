import type { ComponentChildren, JSX } from "preact";
import { grouped } from "../../text/numbers.js";
import { shortened } from "../../text/safe.js";
import { Action, SelectField } from "../shell/controls.js";
import { OddsCard } from "../shell/odds-card.js";
import type { JobState } from "../worker/use-job.js";
import { MARKING_LIMITS } from "./setup.js";

interface Props {
  job: JobState<"netAnswers">;
  onTarget(name: string): void;
  /** Left out once the limit is the highest. */
  onGoFurther?(): void;
  /** The forms for outcomes and questions. */
  children: ComponentChildren;
}

export function NetOdds({ job, onTarget, onGoFurther, children }: Props): JSX.Element {
  const [output, stale] = [job.output?.odds?.value, job.stale?.odds?.value];
  const odds = output ?? stale;
  const targets = Object.keys(odds?.probability ?? {}).filter((name) => name !== "endless");
  const fault = job.failure ?? job.output?.odds?.fault;
  const failure = fault && { ...fault, message: `There are no odds. ${fault.message}` };
  const isTooLarge = fault?.code === "too-many-states";
  return (
    <OddsCard job={{ ...job, output, stale, failure }}>
      {targets.length > 1 && (
        <div class="anynet-target">
          <SelectField
            label="The graph shows the chance of"
            options={targets}
            wordsOf={(name) => shortened(name, 24)}
            value={odds?.target}
            onPick={onTarget}
          />
        </div>
      )}
      {(isTooLarge || fault?.code === "unbounded-net") && (
        <p class="muted">It can still be fired. An outcome that ends the game sooner leaves fewer markings.</p>
      )}
      {isTooLarge && onGoFurther && (
        <Action onClick={onGoFurther}>Explore up to {grouped(MARKING_LIMITS.most)} markings</Action>
      )}
      {children}
    </OddsCard>
  );
}
