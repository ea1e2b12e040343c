import type { JSX } from "preact";
import { percentage } from "../../math/display.js";
import { printable } from "../../text/safe.js";
import { listed } from "../../text/suggest.js";
import { fileName } from "../shell/download.js";
import { OddsCard } from "../shell/odds-card.js";
import type { JobState } from "../worker/use-job.js";
import type { Subject } from "./player.js";

/** For narrow screens, where the card is out of sight while one paints. */
export function OddsGlance({ job: { output, running } }: { job: JobState<"odds"> }): JSX.Element {
  return (
    <p class="odds-glance" aria-hidden="true">
      <span class="muted">Chance of winning</span>
      <strong>{output ? percentage(output.probability.win) : running ? "Working…" : "–"}</strong>
    </p>
  );
}

const shellWord = (text: string): string => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** For a world that the built-in rules would give the wrong odds of. */
export function NeedsCommand({ name, of: { scenario, rules } }: { name: string; of: Subject }): JSX.Element {
  const module = rules?.module as string | undefined;
  return (
    <p class="odds-elsewhere" role="status">
      {module
        ? `This world's rules are the code in ${printable(module)}, and the page runs no code from a file.`
        : `The built-in rules would ignore the marks ${listed(Object.keys(scenario.marks ?? {}))}, and rules of your own are code, which the page doesn't run.`}{" "}
      For its odds, choose Save YAML and run:
      <code>
        netodds analyze {fileName(name, "", "yaml")} --rules {shellWord(printable(module ?? "FILE.mjs"))}
      </code>
    </p>
  );
}

interface Props {
  job: JobState<"odds">;
  /** Why there are no odds, if that is no error. */
  instead?: JSX.Element;
  /** The controls that say who plays. */
  children: JSX.Element;
}

export function WorldOdds({ job, instead, children }: Props): JSX.Element {
  const { output, stale, running, failure } = job;
  const isEmpty = !output && !(running && stale) && !failure && !instead;
  return (
    <OddsCard job={job} above={children}>
      {instead}
      {isEmpty && (
        <p class="odds-absent muted">{running ? "Working out the odds…" : "No odds until the error is mended."}</p>
      )}
      <span class="visually-hidden" aria-live="polite">
        {output &&
          `Chance of winning${"given" in output ? ", given the condition" : ""}: ${percentage(output.probability.win)}`}
      </span>
    </OddsCard>
  );
}
