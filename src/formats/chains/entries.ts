/** The lines in which explicit files give transitions and rewards: one entry each, or a whole row. */

import type { LineReader } from "./line-reader.js";
import type { StateNumbers } from "./matrix-builder.js";

export interface EntryForm {
  /** What comes before the value: a state; a source and a target; or a source, a choice and a target. */
  readonly indices: 1 | 2 | 3;
  readonly what: "probability" | "reward";
  /**
   * The next line of entries, or null at their end. It may take plain lines itself first: they are nearly all of a large file,
   * and a loop that transitions and rewards share reads them 8% slower.
   */
  next(): string | null;
}

/** Without a choice, that is 0. Without a target, that is the source. */
export type TakeEntry = (source: number, choice: number, target: number, value: string, action?: string) => void;

const EXPECTED = {
  1: ["a state and its", "0"],
  2: ["a source, a target and a", "0 1"],
  3: ["a source, a choice, a target and a", "0 0 1"],
};
const WHOLE_NUMBER = /^\d+$/;
/** In the row form, a state is followed by value:target for each of its transitions, with perhaps an action. */
const ROW_ENTRY = /^[^:]+:[^:]+(:[^:]*)?$/;

/** An MDP has a row for each choice, which only its place tells. Gives how many such rows each state had. */
export function readEntries(
  lines: LineReader,
  states: StateNumbers,
  { indices, what, next }: EntryForm,
  take: TakeEntry,
): number[] {
  const [hasChoices, areTransitions] = [indices === 3, what === "probability"];
  const rowsOfState: number[] = [];

  const readRow = ([first, ...words]: string[]): boolean => {
    const action = hasChoices && words.length > 1 && !words.at(-1)?.includes(":") ? words.pop() : undefined;
    if (!words.every((word) => ROW_ENTRY.test(word)) || (words.length === 0 && hasChoices && areTransitions))
      return false;
    const source = states.read(first);
    const choice = rowsOfState[source] ?? 0;
    if (hasChoices) rowsOfState[source] = choice + 1;
    for (const [value, target, own] of words.map((word) => word.split(":")))
      take(source, choice, states.read(target), value, action ?? own);
    return true;
  };

  const readSingle = (words: string[]): boolean => {
    const action = words[indices + 1];
    // In a chain, an action doesn't start like a number, which tells it from an MDP's fourth column.
    const hasAction = areTransitions && action !== undefined && (hasChoices || !/^[\d.]/.test(action));
    if (words.length !== indices + (hasAction ? 2 : 1) || words[indices - 1].includes(":")) return false;
    if (hasChoices && !WHOLE_NUMBER.test(words[1])) return false;
    const choice = hasChoices ? Number(words[1]) : 0;
    take(states.read(words[0]), choice, states.read(words[indices - 1]), words[indices], action);
    return true;
  };

  for (let line = next(); line !== null; line = next()) {
    const words = line.split(/\s+/);
    const isRead = WHOLE_NUMBER.test(words[0]) && (readSingle(words) || (indices > 1 && readRow(words)));
    if (isRead) continue;
    const [parts, example] = EXPECTED[indices];
    throw lines.unexpected(line, `${parts} ${what}, such as "${example} ${areTransitions ? "0.5" : "1.5"}"`);
  }
  return rowsOfState;
}
