/** The three kinds of file in which CPN Tools tells of its simulations. */

import { InputError } from "../../text/errors.js";
import { grouped } from "../../text/numbers.js";
import { quoted } from "../../text/safe.js";
import { RunTally } from "./run-tally.js";

const HEAD_LENGTH = 4096;
const TITLE = /^\s*CPN Tools simulation report/i;
/** `step [time] transition @ (instance:page)`. A net with no time has no such column. */
const FIRING = /^(\d+)\s+(?:~?\d\S*\s+)?([^\s@][^@]*)@ *\((\d+):(.*)\)$/;
const BINDING = /^(?:- *)?([\w']+) *= *(.+)$/;

export interface ReportedFiring {
  line: number;
  step: number;
  transition: string;
  page: string;
  instance: number;
  /** Empty unless bindings were saved. */
  bindings: { variable: string; value: string }[];
}

export type ReportFormat = "cpn-simulation-report" | "cpn-replication-report" | "cpn-collector-log";

export function reportFormatOf(text: string): ReportFormat | undefined {
  const head = text.slice(0, HEAD_LENGTH);
  if (TITLE.test(head) || FIRING.test(head.trimStart().split("\n", 1)[0].trim())) return "cpn-simulation-report";
  if (/^ *(CPN Tools report for simulation replications|Simulation no\.:)/im.test(head))
    return "cpn-replication-report";
  return /^\s*# *data\s+counter\b/i.test(head) ? "cpn-collector-log" : undefined;
}

function* trimmedLines(text: string): Generator<[line: number, content: string]> {
  for (const [index, written] of text.split("\n").entries()) yield [index + 1, written.trim()];
}

/** The firings of each simulation: one, unless reports were joined into one file. */
export function readSimulationReport(text: string): ReportedFiring[][] {
  const simulations: ReportedFiring[][] = [];
  let firings: ReportedFiring[] = [];
  for (const [line, content] of trimmedLines(text)) {
    const firing = FIRING.exec(content);
    if (firing) {
      const step = Number(firing[1]);
      if (step === 1) {
        firings = [];
        simulations.push(firings);
      }
      if (step !== firings.length + 1) {
        const cause = `Step ${grouped(step)} comes where step ${grouped(firings.length + 1)} should.`;
        const message = `${cause} Turn on Save Report before the first step, and keep every line.`;
        throw new InputError("missing-firings", message, { line });
      }
      firings.push({
        line,
        step,
        transition: firing[2].trim(),
        instance: Number(firing[3]),
        page: firing[4].trim(),
        bindings: [],
      });
    } else if (/^\d+\s/.test(content)) {
      const message = 'This firing is cut short or changed. It should read like "1 0 T1_2 @ (1:Page)".';
      throw new InputError("bad-firing", message, { line });
    } else {
      const binding = BINDING.exec(content);
      if (binding) firings.at(-1)?.bindings.push({ variable: binding[1], value: binding[2] });
    }
  }
  return simulations;
}

const FIELD = /^(simulation no|steps|stop reason)\.* *: *(.*)$/i;

interface Replication {
  line: number;
  steps?: number;
  reason?: string;
}

/** The length of each replication, and whether it came to an end. */
export function readReplicationReport(text: string): RunTally {
  const tally = new RunTally();
  for (const { line, steps, reason } of replicationsIn(text)) {
    if (steps === undefined || reason === undefined) {
      const message = "This replication lacks its steps or its stop reason. Remove it, or copy the report again.";
      throw new InputError("bad-replication", message, { line });
    }
    if (/no more enabled transitions/i.test(reason)) {
      tally.add(undefined, steps);
    } else if (/until step number|additional steps/i.test(reason)) {
      // CPN Tools tests the limit before it looks for a transition, so a game that ends on the very last step is
      // reported as stopped too. All that is known is that it outlasted the step before.
      tally.add("unfinished", Math.max(0, steps - 1));
    } else {
      const cause = `This replication neither ended nor reached a step limit, but stopped with ${quoted(reason)}.`;
      throw new InputError(
        "bad-replication",
        `${cause} Run the replications to their end, or turn on Save Report and give their folder.`,
        { line },
      );
    }
  }
  return tally;
}

function replicationsIn(text: string): Replication[] {
  const replications: Replication[] = [];
  for (const [line, content] of trimmedLines(text)) {
    const [, field = "", value = ""] = FIELD.exec(content) ?? [];
    const current = replications.at(-1);
    if (/^simulation/i.test(field)) replications.push({ line });
    else if (!current) continue;
    else if (/^steps/i.test(field)) current.steps = stepCount(value, line);
    else if (field) current.reason = value.replace(/^the following stop criteria.*?:/i, "");
    // Stop criteria are listed on lines of their own.
    else if (current.reason !== undefined && content.startsWith("-")) current.reason += content.slice(1);
  }
  return replications;
}

function stepCount(value: string, line: number): number {
  if (/^\d{1,15}$/.test(value)) return Number(value);
  throw new InputError("bad-count", `${quoted(value)} is not a count of steps. Correct it.`, { line });
}

const COLUMNS = 3;

interface Observation {
  line: number;
  data: number;
  counter: number;
  step: number;
}

/** Whether it follows one simulation step by step. The other kind has a value per replication. */
function followsSteps(text: string): boolean {
  return /^\s*# *data\s+counter[ \t]+step/i.test(text);
}

/** The lengths of its games. Undefined unless the log itself shows that it has them. */
export function readCollectorLog(text: string): number[] | undefined {
  if (!followsSteps(text)) return undefined;
  const observations = observationsIn(text);
  if (dataAreLengths(observations)) return observations.map(({ data, line }) => wholeSteps(data, line));
  const lengths: number[] = [];
  let reached = 0;
  for (const [index, { counter, step, line }] of observations.entries()) {
    // A monitor that skips some firings may have missed the last.
    if (step !== reached && step !== reached + 1) return undefined;
    // The counter starts again where logs were joined.
    const isLast = (observations[index + 1]?.counter ?? 0) <= counter;
    if (isLast) lengths.push(wholeSteps(step, line));
    reached = isLast ? 0 : step;
  }
  return lengths;
}

export function lastStepIn(text: string): number {
  return (followsSteps(text) && observationsIn(text).at(-1)?.step) || 0;
}

/** Each value is the step at which it was logged, or the steps since the row before, in a net that plays game after game. */
function dataAreLengths(observations: Observation[]): boolean {
  const isLength = ({ data, step }: Observation, index: number): boolean =>
    data === step - (observations[index - 1]?.step ?? 0);
  // Within one simulation the step never falls, so such rows were gathered from many.
  const areGathered = observations.some(({ step, counter }, index) => {
    const previous = observations[index - 1];
    return previous && counter > previous.counter && step < previous.step;
  });
  if (areGathered) return observations.every(({ data, step }) => data === step);
  return observations.some(({ data }) => data > 1) && observations.every(isLength);
}

function observationsIn(text: string): Observation[] {
  const observations: Observation[] = [];
  for (const [line, content] of trimmedLines(text)) {
    if (content === "" || content.startsWith("#")) continue;
    // Standard ML writes a minus as a tilde.
    const numbers = content.replaceAll("~", "-").split(/\s+/, COLUMNS).map(Number);
    if (numbers.length < COLUMNS || !numbers.every(Number.isFinite)) {
      const message = `${quoted(content)} does not start with ${COLUMNS} numbers. Correct or remove the line.`;
      throw new InputError("bad-number", message, { line });
    }
    observations.push({ line, data: numbers[0], counter: numbers[1], step: numbers[2] });
  }
  return observations;
}

function wholeSteps(value: number, line: number): number {
  if (Number.isSafeInteger(value) && value >= 0) return value;
  const message = `${value} is not a count of steps. Give the replication report, or a log that counts every firing.`;
  throw new InputError("bad-count", message, { line });
}
