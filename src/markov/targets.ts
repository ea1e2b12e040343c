/** The states that some edges lead to, as words, until they are numbered. */

import { grown, integers } from "./arrays.js";

/** Target i is `words` from `starts[i]` up to `starts[i + 1]`. */
export interface Targets {
  count: number;
  words: Int32Array;
  starts: Int32Array;
  numbers: Int32Array;
}

export function noTargets(): Targets {
  return { count: 0, words: integers(256), starts: integers(256), numbers: integers(256) };
}

/** For so many more targets, with so many words in all. */
export function makeRoom(targets: Targets, more: number, words: number): void {
  const slots = targets.count + more + 1;
  const end = targets.starts[targets.count] + words;
  if (end > targets.words.length) targets.words = grown(targets.words, end);
  if (slots <= targets.starts.length) return;
  targets.starts = grown(targets.starts, slots);
  targets.numbers = grown(targets.numbers, slots);
}

export function addTarget(targets: Targets, next: Int32Array, length: number): void {
  makeRoom(targets, 1, length);
  const { count, words, starts } = targets;
  const start = starts[count];
  for (let index = 0; index < length; index++) words[start + index] = next[index];
  starts[count + 1] = start + length;
  targets.count = count + 1;
}
