/** The ways in which transitions can fire, for someone who picks among them. */

import { ONLY_SEAT } from "../analysis/game-model.js";
import {
  type Amount,
  add,
  divide,
  lowestTerms,
  multiply,
  ONE,
  type Rational,
  rational,
  ZERO,
} from "../math/rational.js";
import { InputError, LimitError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";
import { printable, quoted, shortened } from "../text/safe.js";
import type { ColouredNet, TransitionList } from "./coloured-net.js";
import { seenTerms } from "./distribution.js";
import type { Multisets } from "./multisets.js";
import type { Binding } from "./rule.js";
import type { TokenGame } from "./token-game.js";
import { describePlaces } from "./token-game.js";
import { formatColour } from "./token-text.js";

/** A binding, with one result of its draws. */
export interface Way {
  /** Such as "n = 1, p = "a"". */
  readonly binding: string;
  /** What it leaves in each of the transition's places. */
  readonly contents: readonly number[];
  /** Given that the transition fires. */
  readonly chance: Rational;
}

/** A transition, and the index of one of its ways. */
export type Firing = readonly [transition: number, way: number];

const MAX_WAYS = 100_000;

export function placesOf({ arcStart, arcPlace }: ColouredNet, transition: number): number[] {
  return Array.from(arcPlace.subarray(arcStart[transition], arcStart[transition + 1]));
}

/** The results of a binding's draws that lead to one branch of a record. */
export function drawsOf(
  { net, marking }: Pick<TokenGame, "net" | "marking">,
  transition: number,
  record: number,
  branch: number,
): { binding: Binding; bound: readonly string[]; amounts: readonly Amount[]; chance: Rational }[] {
  const { inscriptions } = net;
  const { length: ports } = placesOf(net, transition);
  const first = inscriptions.contentsOf(record, branch, ports);
  const wanted = `${inscriptions.distributionOf(record)?.branches[branch].binding ?? branch} ${inscriptions.records.subarray(first, first + ports)}`;
  const draws: ReturnType<typeof drawsOf> = [];
  let [binding, bound] = [-1, [] as string[]];
  inscriptions.search(net, transition, marking, {
    binding(variables) {
      binding++;
      bound = Object.keys(variables);
    },
    firing(variables, contents, amounts, weight, total) {
      if (`${binding} ${contents}` === wanted)
        draws.push({ binding: { ...variables }, bound, amounts: [...amounts], chance: rational(weight, total) });
    },
  });
  return draws;
}

export function termsOf(variables: Binding, { areText }: Multisets, equals: string): string[] {
  return Object.entries(variables).map(([name, value]) => `${name}${equals}${areText ? value : formatColour(value)}`);
}

/** Shorter first, so that 9 comes before 10. */
function byText(a: string, b: string): number {
  return a.length - b.length || Number(a > b) - Number(a < b);
}

/** They are in the order of their texts, which owes nothing to what ran before. Links rely on that order. */
export function waysToFire({ net, marking }: Pick<TokenGame, "net" | "marking">, transition: number): Way[] {
  const { multisets } = net.inscriptions;
  const found = new Map<string, Way>();
  let [bindingWeight, allBindings] = [ONE, ZERO];
  net.inscriptions.search(net, transition, marking, {
    binding(_, weight, ways) {
      bindingWeight = multiply(weight, rational(ways));
      allBindings = lowestTerms(add(allBindings, bindingWeight));
    },
    firing(variables, contents, _, weight, total) {
      const binding = termsOf(variables, multisets, " = ").join(", ");
      const key = `${contents} ${binding}`;
      const chance = add(found.get(key)?.chance ?? ZERO, multiply(bindingWeight, rational(weight, total)));
      found.set(key, { binding, contents: [...contents], chance: lowestTerms(chance) });
      if (found.size <= MAX_WAYS) return;
      const cause = `${quoted(net.transitionName(transition))} can fire in over ${grouped(MAX_WAYS)} ways here`;
      throw new LimitError("too-many-bindings", `${cause}, which are too many to choose from. Split the transition.`);
    },
  });
  const ways = Array.from(found.values(), (way) => ({ ...way, chance: lowestTerms(divide(way.chance, allBindings)) }));
  const resultOf = ({ contents }: Way): string => contents.map((content) => multisets.textOf(content)).join("; ");
  return ways.sort((a, b) => byText(a.binding, b.binding) || byText(resultOf(a), resultOf(b)));
}

export interface NetChoice {
  /** The transition, and those variables in which its bindings differ, such as "bet: stake = 2". */
  readonly name: string;
  readonly transition: number;
  readonly record: number;
  /** Its index among those of the record. */
  readonly choice: number;
}

export function isPlayersTurn({ inscriptions, ruleOf }: ColouredNet, { transitions, count }: TransitionList): boolean {
  return count > 0 && inscriptions.rules[ruleOf[transitions[0]]].isPlayers === true;
}

/** The seat whose turn it is, if any. */
export function seatAt(game: TokenGame, competing: TransitionList): string | undefined {
  if (!isPlayersTurn(game.net, competing)) return undefined;
  let found: string | undefined;
  for (let index = 0; index < competing.count; index++) {
    for (const seat of game.net.inscriptions.distributionOf(competing.records[index])?.seats ?? [ONLY_SEAT]) {
      found ??= seat;
      if (seat === found) continue;
      const marking = printable(shortened(describePlaces(game, game.marking.keys()), 200));
      const cause = `Both ${quoted(found)} and ${quoted(seat)} have a choice in the marking ${marking}.`;
      throw new InputError(
        "two-seats",
        `${cause} Let a place say whose turn it is, or give one of the transitions a priority.`,
      );
    }
  }
  return found;
}

/** For each choice of a player's transition, the variables that it sees, with their values. */
export function choiceTerms({ net, marking }: TokenGame, transition: number): string[][] {
  const { unseen } = net.inscriptions.rules[net.ruleOf[transition]];
  const bindings: string[][] = [];
  net.inscriptions.search(net, transition, marking, {
    binding: (variables) => void bindings.push(seenTerms(variables, unseen)),
    firing() {},
  });
  return unseen ? [...new Map(bindings.map((terms) => [terms.join(), terms])).values()] : bindings;
}

function bindingNames(game: TokenGame, transition: number, record: number): string[] {
  const name = game.net.transitionName(transition);
  if (game.net.inscriptions.bindingCount(record) === 1) return [name];
  const bindings = choiceTerms(game, transition);
  const differs = bindings[0].map((first, index) => bindings.some((terms) => terms[index] !== first));
  return bindings.map((terms) => `${name}: ${terms.filter((_, index) => differs[index]).join(", ")}`);
}

/** In the order in which the model gives them. None if it is not the player's turn. */
export function choicesIn(game: TokenGame, competing: TransitionList): NetChoice[] {
  if (!isPlayersTurn(game.net, competing)) return [];
  return Array.from({ length: competing.count }, (_, index) => {
    const [transition, record] = [competing.transitions[index], competing.records[index]];
    return bindingNames(game, transition, record).map((name, choice) => ({ name, transition, record, choice }));
  }).flat();
}
