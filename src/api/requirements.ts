/** Holds a result to ranges. */

import type { Result } from "../analysis/analyze.js";
import { figuresOf } from "../analysis/questions/index.js";
import type { Quantity } from "../math/quantity.js";
import { parseRange, parseScoreRange, type Range, standingIn } from "../math/range.js";
import { InputError } from "../text/errors.js";
import { quoted } from "../text/safe.js";
import { suggestion } from "../text/suggest.js";

/** An outcome, a reward, "steps" or "time", by default the target; and a range such as "20%..40%". */
export interface Requirement {
  readonly name?: string;
  readonly range: string;
}

/** Reads "NAME=LOW..HIGH" or "LOW..HIGH". */
export function parseRequirement(text: string): Requirement {
  const [, name, range] = /^(?:(.*)=)?([^=]*)$/s.exec(text) as string[];
  (name === undefined || range.includes("%") ? parseRange : parseScoreRange)(range);
  return { name: name?.trim(), range };
}

/** An outcome's chance, the mean of a reward, "steps" or "time", or a question's figure by its column in CSV. */
export function figureNamed(result: Result, name: string): { value: Quantity; isChance: boolean; noun: string } {
  const { probability, rewards, steps, time } = result;
  if (Object.hasOwn(probability, name)) return { value: probability[name], isChance: true, noun: "chance of" };
  const [means, others] = [
    { ...(steps.all && { steps: steps.all.mean }), ...(time && { time: time.all.mean }), ...rewards },
    figuresOf(result),
  ];
  const other = Object.hasOwn(means, name) ? undefined : others.get(name);
  const value = Object.hasOwn(means, name) ? means[name as "steps"] : other?.value;
  if (value) return { value, isChance: other?.kind === "chance", noun: other ? "figure" : "mean" };
  const known = [...Object.keys(probability), ...Object.keys(means), ...others.keys()];
  const fault =
    value === null ? "has no value." : `is no outcome, reward or figure that was asked for. ${suggestion(name, known)}`;
  throw new InputError("unknown-figure", `${quoted(name)} ${fault}`);
}

/** Why the result is not proven to meet a requirement, if it is not. */
export function complaintAbout(result: Result, { name = result.target, range: text }: Requirement): string | undefined {
  const { value, isChance, noun } = figureNamed(result, name);
  const range: Range = (isChance ? parseRange : parseScoreRange)(text);
  const standing = standingIn(range, value);
  if (standing === "inside") return undefined;
  const subject = `The ${noun} ${quoted(name)} in ${quoted(result.name)}`;
  if (standing !== "undecided") return `${subject} is ${value.decimal}, ${standing} the required ${range.text}.`;
  return `${subject} is between ${value.lower} and ${value.upper}, which may be outside the required ${range.text}. Use --method exact to settle it.`;
}
