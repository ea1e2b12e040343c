/** Holds a result to ranges. */

import type { Quantity } from "../math/quantity.js";
import { parseRange, parseScoreRange, type Requirement, type Standing, standingIn } from "../math/range.js";
import { InputError } from "../text/errors.js";
import { quoted } from "../text/safe.js";
import { suggestion } from "../text/suggest.js";
import type { Result } from "./analyze.js";
import { figuresOf } from "./questions/index.js";

/** Where a figure lies, by what is proven. Only "inside" meets the requirement. */
export interface Verdict extends Required<Requirement> {
  readonly standing: Standing;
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

export function verdictOn(result: Result, { name = result.target, range: text }: Requirement): Verdict {
  const { value, isChance } = figureNamed(result, name);
  const range = (isChance ? parseRange : parseScoreRange)(text);
  return { name, range: range.text, standing: standingIn(range, value) };
}

/** Why the result is not proven to meet a requirement, if it is not. */
export function complaintAbout(result: Result, requirement: Requirement): string | undefined {
  const { name, range, standing } = verdictOn(result, requirement);
  if (standing === "inside") return undefined;
  const { value, noun } = figureNamed(result, name);
  const subject = `The ${noun} ${quoted(name)} in ${quoted(result.name)}`;
  if (standing !== "undecided") return `${subject} is ${value.decimal}, ${standing} the required ${range}.`;
  return `${subject} is between ${value.lower} and ${value.upper}, which may be outside the required ${range}. Use --method exact to settle it.`;
}
