/** The marking that some firings lead to, and what can happen there. */

import type { HeldTokens } from "../../../exchange/drawing/page-marks.js";
import type { NetFile } from "../../../exchange/net-file.js";
import { chooseSeed, Random } from "../../../math/random.js";
import { formatFraction, type Rational } from "../../../math/rational.js";
import { toIntegers, totalWeight } from "../../../math/weights.js";
import { Stepper } from "../../../nets/stepper.js";
import type { TokenGame } from "../../../nets/token-game.js";
import { type Firing, waysToFire } from "../../../nets/ways.js";
import type { Notice } from "../../../text/errors.js";
import { shortened } from "../../../text/safe.js";
import type { JobContext } from "../../worker/protocol.js";
import type { NetSetup } from "../setup.js";
import { loadGame, loadNet } from "./loaded.js";
import { faultOf } from "./terms.js";

export interface EnabledTransition {
  transition: number;
  /** Of being the next to fire, as a fraction. */
  chance: string;
  /** The first of its `wayCount` ways, each with its chance given that the transition fires. */
  ways: { binding: string; effect: string; chance: string }[];
  wayCount: number;
  /** One of all its ways, drawn by their chances. */
  drawnWay: number;
}

export interface Position {
  /** Fewer than were asked for, if one of them can't be fired. */
  fired: number;
  latest: { transition: number; binding: string }[];
  tokens: HeldTokens[];
  /** As the graph identifies it. */
  identity: string;
  enabled: EnabledTransition[];
  /** One of all that can happen, drawn by its chance. */
  drawn?: Firing;
  outcome?: string;
  /** Why nothing is known to be enabled. */
  fault?: Notice;
}

const WAYS_LISTED = 500;
const FIRINGS_LISTED = 100;
const MAX_TEXT_LENGTH = 2000;

const random = new Random(chooseSeed());

/** Kept, so that a step costs one firing and not the whole run. */
let kept: { read: NetFile; outcomes: string; stepper: Stepper } | undefined;

async function stepperFor(setup: NetSetup): Promise<Stepper> {
  const [read, outcomes] = [await loadNet(setup), JSON.stringify(setup.outcomes)];
  if (kept?.read !== read || kept.outcomes !== outcomes)
    kept = { read, outcomes, stepper: new Stepper((await loadGame(setup)).createNet()) };
  return kept.stepper;
}

function drawnFrom(choices: readonly { chance: Rational }[]): number {
  const items = toIntegers(choices.map(({ chance }) => chance)).map((weight) => ({ weight }));
  return random.pick(items, BigInt(totalWeight(items)));
}

function heldTokens({ net, marking }: TokenGame): HeldTokens[] {
  const { multisets } = net.inscriptions;
  return Array.from(marking, (content) => {
    const count = [...multisets.get(content).values()].reduce((sum, more) => sum + more, 0);
    const text = multisets.textOf(content);
    return { count, text: count === 0 || text === `${count}\`()` ? "" : shortened(text, MAX_TEXT_LENGTH) };
  });
}

function prospects(stepper: Stepper): Pick<Position, "enabled" | "drawn" | "outcome"> {
  const competing = stepper.enabled();
  if (competing.length === 0) return { enabled: [], outcome: stepper.outcome() };
  const enabled = competing.map(({ transition, chance }) => {
    const ways = waysToFire(stepper.game, transition);
    const listed = ways.slice(0, WAYS_LISTED).map((way) => ({
      binding: shortened(way.binding, MAX_TEXT_LENGTH),
      effect: shortened(way.effect, MAX_TEXT_LENGTH),
      chance: formatFraction(way.chance),
    }));
    return {
      transition,
      chance: formatFraction(chance),
      ways: listed,
      wayCount: ways.length,
      drawnWay: drawnFrom(ways),
    };
  });
  const { transition, drawnWay } = enabled[drawnFrom(competing)];
  return { enabled, drawn: [transition, drawnWay] };
}

export async function netPosition(
  { setup, firings }: { setup: NetSetup; firings: readonly Firing[] },
  _: JobContext,
): Promise<Position> {
  const stepper = await stepperFor(setup);
  let ahead: Pick<Position, "enabled" | "drawn" | "outcome" | "fault">;
  try {
    stepper.goTo(firings);
    ahead = prospects(stepper);
  } catch (error) {
    kept = undefined;
    ahead = { enabled: [], fault: faultOf(error) };
  }
  const { taken, game } = stepper;
  const latest = taken.slice(-FIRINGS_LISTED).map(({ firing: [transition], binding }) => ({ transition, binding }));
  return { fired: taken.length, latest, tokens: heldTokens(game), identity: stepper.identify(), ...ahead };
}
