import type { Rational } from "../../math/rational.js";
import { fix, option } from "../../text/advice.js";
import { groupedBy, tallied } from "../../text/collections.js";
import { InputError } from "../../text/errors.js";
import { counted } from "../../text/numbers.js";
import { quoted, shown } from "../../text/safe.js";
import { listed } from "../../text/suggest.js";
import type { ChainFile, RewardModel } from "./chain-file.js";

/** Rewards of states, or of transitions. */
export type RewardKind = "srew" | "trew";

/** One file or section, which is half of a reward model. */
export interface RewardPart {
  readonly kind: RewardKind;
  /** Empty if its header gives no name, and left out if it has no such header. */
  readonly name?: string;
  readonly tag?: string;
  readonly values: readonly (Rational | undefined)[];
  readonly doubt?: InputError;
}

/** Joins each file of state rewards with its transition rewards: by place if the names allow it, or else by name. */
export function pairRewards(parts: readonly RewardPart[]): RewardModel[] {
  const [ofStates, ofTransitions] = ["srew", "trew"].map((kind) => parts.filter((part) => part.kind === kind));
  const areTagged = parts.every(({ tag }) => tag !== undefined);
  const partner = new Map<RewardPart, RewardPart>();
  const pairBy = (keyOf: (part: RewardPart, index: number) => string | number | undefined): void => {
    const waiting = groupedBy(ofStates.entries(), ([index, part]) =>
      partner.has(part) ? undefined : keyOf(part, index),
    );
    waiting.delete(undefined);
    for (const [index, part] of ofTransitions.entries()) {
      const queue = partner.has(part) ? undefined : waiting.get(keyOf(part, index));
      const other = queue?.[0]?.[1];
      if (!other || !mayMatch(other, part)) continue;
      partner.set(part, other).set(other, part);
      queue.shift();
    }
  };
  if (areTagged) pairBy(({ tag }) => tag);
  else if (ofStates.length === ofTransitions.length) pairBy((_, index) => index);
  // Where a name is repeated, only the place can tell.
  const uses = tallied(parts.filter((part) => !partner.has(part)).map(({ kind, name }) => kind + name));
  const isUnique = (name: string): boolean => ["srew", "trew"].every((kind) => (uses.get(kind + name) ?? 0) < 2);
  pairBy(({ name }) => (name && isUnique(name) ? name : undefined));

  const single = parts.filter((part) => !partner.has(part));
  const namesLeft = { srew: new Set<string | undefined>(), trew: new Set<string | undefined>() };
  for (const { kind, name } of single) namesLeft[kind].add(name);
  const couldPair = ({ kind, name }: RewardPart): boolean => {
    const others = namesLeft[kind === "srew" ? "trew" : "srew"];
    return !areTagged && (name === undefined ? others.size > 0 : others.has(name) || others.has(undefined));
  };
  const taken = new Set<RewardPart | undefined>();
  return parts.flatMap((part) => {
    if (taken.has(part)) return [];
    const other = partner.get(part);
    taken.add(other);
    const [states, transitions] = part.kind === "srew" ? [part, other] : [other, part];
    return {
      name: part.name || other?.name || part.tag || "",
      byState: states?.values ?? [],
      byChoice: [],
      byTransition: transitions?.values ?? [],
      doubt: !other && couldPair(part) ? unpaired() : transitions?.doubt,
    };
  });
}

function mayMatch(a: RewardPart, b: RewardPart): boolean {
  return a.name === undefined || b.name === undefined || a.name === b.name;
}

function unpaired(): InputError {
  const cause = "It is unclear which state rewards go with which transition rewards.";
  const remedy = `Give as many of each in the same order, or start each with a line such as # Reward structure "cost".`;
  return new InputError("ambiguous-reward", `${cause} ${remedy}`);
}

/** The model with this name, or else with this number, from 1. By default the first, if there is any. */
export function chooseRewards(
  { rewards, unplacedNames }: ChainFile,
  wanted?: string | number,
): RewardModel | undefined {
  if (wanted === undefined) return rewards[0];
  const numbers = rewards.flatMap(({ name }, index) => (name === wanted ? index + 1 : []));
  const byNumber = (number: number) => [fix`choose by number, as in ${option("reward", number)}`];
  if (numbers.length > 1) {
    const reason = `Reward models ${numbers[0]} and ${numbers[1]} are both called ${shown(wanted)}.`;
    throw new InputError("ambiguous-reward", { reason, fixes: byNumber(numbers[0]) });
  }
  const chosen = rewards[(numbers[0] ?? (/^\d+$/.test(String(wanted)) ? Number(wanted) : 0)) - 1];
  if (chosen) return chosen;
  if (typeof wanted === "string" && unplacedNames?.includes(wanted)) {
    const reason = `The header names only some of ${rewards.length} reward models, so it is unclear which is ${quoted(wanted)}.`;
    throw new InputError("ambiguous-reward", { reason, fixes: [...byNumber(1), "name them all"] });
  }
  const names = rewards.map(({ name }) => name).filter(Boolean);
  const unnamed = rewards.length - names.length;
  const known = [listed(names), unnamed > 0 && `${counted(unnamed, "model")} without a name`].filter(Boolean);
  throw new InputError("unknown-reward", {
    reason: `There is no reward model ${shown(wanted)}. The chain has ${known.join(" and ") || "no rewards"}.`,
    fixes: unnamed > 0 ? byNumber(rewards.findIndex(({ name }) => !name) + 1) : [],
  });
}
