/** The marking that some firings lead to, and what can happen there. */

import type { NetFile } from "../../../api/net-parts.js";
import type { HeldTokens } from "../../../draw/page-marks.js";
import { chooseSeed, Random } from "../../../math/random.js";
import { formatFraction, type Rational } from "../../../math/rational.js";
import { toIntegers, totalWeight } from "../../../math/weights.js";
import { Stepper } from "../../../nets/stepper.js";
import { type Firing, waysToFire } from "../../../nets/ways.js";
import type { Notice } from "../../../text/errors.js";
import { failureOf } from "../../vocabulary.js";
import type { Standing } from "../../worker/protocol.js";
import { MAX_FIRINGS, type NetSetup } from "../setup.js";
import { loadGame, loadNet } from "./describe.js";
import { heldTokens, type ListedWay, listedWays, shortNames } from "./wording.js";

export interface EnabledTransition {
  transition: number;
  /** Of being the next to fire, as a fraction. */
  chance: string;
  /** The first of its `wayCount` ways, each with its chance given that the transition fires. */
  ways: ListedWay[];
  wayCount: number;
  /** One of all its ways, drawn by their chances. */
  drawnWay: number;
}

export interface Position extends Standing<Firing> {
  latest: { transition: number; binding: string; time?: string }[];
  /** In a net with delays: that of the next firing, or else of the last. */
  time?: string;
  tokens: HeldTokens[];
  /** As the graph identifies it. */
  identity: string;
  enabled: EnabledTransition[];
  outcome?: string;
  /** Why nothing is known to be enabled. */
  fault?: Notice;
}

const FIRINGS_LISTED = 100;

const random = new Random(chooseSeed());

/** A game under way. */
interface Table {
  read: NetFile;
  outcomes: string;
  stepper: Stepper;
  hasClock: boolean;
  placeNames: readonly string[];
}

/** Kept, so that a step costs one firing and not the whole run. */
let kept: Table | undefined;

async function tableFor(setup: NetSetup): Promise<Table> {
  const [read, outcomes] = [await loadNet(setup), JSON.stringify(setup.outcomes)];
  if (kept?.read !== read || kept.outcomes !== outcomes) {
    const game = await loadGame(setup);
    const [stepper, hasClock] = [new Stepper(game.createNet()), game.timing === "delays"];
    kept = { read, outcomes, stepper, hasClock, placeNames: shortNames(read.net.compiled).places };
  }
  return kept;
}

function drawnFrom(choices: readonly { chance: Rational }[]): number {
  const items = toIntegers(choices.map(({ chance }) => chance)).map((weight) => ({ weight }));
  return random.pick(items, BigInt(totalWeight(items)));
}

function prospects({ stepper, placeNames }: Table): Pick<Position, "enabled" | "drawn" | "outcome"> {
  const competing = stepper.enabled();
  if (competing.length === 0) return { enabled: [], outcome: stepper.outcome() };
  const enabled = competing.map(({ transition, chance }) => {
    const ways = waysToFire(stepper.game, transition);
    return {
      transition,
      chance: formatFraction(chance),
      ways: listedWays(stepper.game, transition, ways, placeNames),
      wayCount: ways.length,
      drawnWay: drawnFrom(ways),
    };
  });
  const { transition, drawnWay } = enabled[drawnFrom(competing)];
  return { enabled, drawn: [transition, drawnWay] };
}

export async function netPosition(asked: { game: NetSetup; moves: readonly Firing[] }): Promise<Position> {
  const table = await tableFor(asked.game);
  const { stepper, hasClock } = table;
  let ahead: Pick<Position, "enabled" | "drawn" | "outcome" | "fault">;
  try {
    stepper.goTo(asked.moves);
    ahead = prospects(table);
  } catch (error) {
    kept = undefined;
    ahead = { enabled: [], fault: failureOf(error) };
  }
  const { taken, game } = stepper;
  const onClock = (time: Rational): string | undefined => (hasClock ? formatFraction(time) : undefined);
  const latest = taken
    .slice(-FIRINGS_LISTED)
    .map(({ firing: [transition], binding, time }) => ({ transition, binding, time: onClock(time) }));
  const tokens = heldTokens(game, hasClock ? stepper.time : undefined);
  const [played, isOver] = [taken.length, !ahead.drawn || taken.length >= MAX_FIRINGS];
  return { played, isOver, latest, time: onClock(stepper.time), tokens, identity: stepper.identify(), ...ahead };
}
