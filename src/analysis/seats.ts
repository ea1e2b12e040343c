/** Who is on whose side. */

import { type Mask, maskOf } from "../markov/decision/reachability.js";
import { fix, option } from "../text/advice.js";
import { InputError } from "../text/errors.js";
import { quoted } from "../text/safe.js";
import { listed, suggestion } from "../text/suggest.js";
import type { Seats } from "./policy.js";
import type { Seating } from "./seating.js";

/** What best play took for granted. */
export interface Assumed {
  /** The seats that pursue the aim, together. */
  pursuing: string[];
  /** Those that play against it, together. */
  opposing: string[];
  /** Those that play at random or by a policy of their own. */
  fixed: Record<string, "random" | "policy">;
  /** The places that the player doesn't see. All else is seen. */
  hidden: string[];
}

export function checkSeats({ names }: Seating, given: readonly string[]): void {
  const unknown = given.find((seat) => !names.includes(seat));
  if (unknown !== undefined)
    throw new InputError("unknown-seat", `No seat ${quoted(unknown)} ever chooses. ${suggestion(unknown, names)}`);
}

/** The seats that are left to choose, once some play in a fixed way. */
export function withoutSeats({ names, seatAt }: Seating, fixed: Seats = {}): Seating {
  const free = names.filter((seat) => !Object.hasOwn(fixed, seat));
  const renumbered = names.map((seat) => free.indexOf(seat));
  return { names: free, seatAt: seatAt?.map((seat) => renumbered[seat] ?? -1) };
}

export function fixedSeats(seats: Seats = {}): Assumed["fixed"] {
  return Object.fromEntries(Object.entries(seats).map(([seat, way]) => [seat, way === "random" ? way : "policy"]));
}

/** `opposes` has the states in which an opponent chooses, if there is any. */
export function sidesOf(
  seating: Seating,
  team: readonly string[],
  fixed: Assumed["fixed"],
  hidden: readonly string[] = [],
): { assumed: Assumed; opposes?: Mask } {
  const { names, seatAt } = seating;
  checkSeats(seating, [...team, ...Object.keys(fixed)]);
  const free = names.filter((seat) => !Object.hasOwn(fixed, seat));
  if (team.length === 0 && names.length > 1) {
    const fixes = [fix`say whose aim it is, as in ${option("as", free[0] ?? names[0])}`];
    throw new InputError("whose-aim", { reason: `The game has several seats: ${listed(names)}.`, fixes });
  }
  const bound = (team.length > 0 ? team : names).find((seat) => !free.includes(seat));
  if (bound !== undefined)
    throw new InputError("bad-option", {
      reason: `The seat ${quoted(bound)} can't both pursue the aim and play in a fixed way.`,
      fixes: [fix`leave it out of ${option("seats")}`],
    });
  const opposing = team.length > 0 ? free.filter((seat) => !team.includes(seat)) : [];
  if (opposing.length > 0 && hidden.length > 0) {
    const reason =
      "The game has both hidden places and an opponent. Best play would then need bluffing, which is not solved for.";
    throw new InputError("hidden-opponent", {
      reason,
      fixes: [fix`let ${quoted(opposing[0])} play at random or by a policy, with ${option("seats")}`, "hide nothing"],
    });
  }
  const isOpponent = names.map((seat) => Number(opposing.includes(seat)));
  return {
    assumed: { pursuing: free.filter((seat) => !opposing.includes(seat)), opposing, fixed, hidden: [...hidden] },
    opposes: seatAt && opposing.length > 0 ? maskOf(seatAt.length, (state) => isOpponent[seatAt[state]]) : undefined,
  };
}
