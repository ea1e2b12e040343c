/** Sets a table beside best play. */

import { type AnalysisOptions, reshaped } from "../../analysis/analyze.js";
import { bestWithin } from "../../analysis/questions/within.js";
import { absorptionOf } from "../../analysis/solve.js";
import { isRefusal, Monitor } from "../../markov/monitor.js";
import { type Enclosure, exactly } from "../../math/enclosure.js";
import { type Quantity, toQuantity } from "../../math/quantity.js";
import type { Notice } from "../../text/errors.js";
import { optimalGame } from "./agents/optimal.js";
import type { ActionTable } from "./formats/action-table.js";
import { chanceOfWin } from "./game.js";
import type { Variant } from "./rules.js";
import type { Layout } from "./scenario.js";
import type { Setup } from "./setup.js";
import { type TableLosses, tableLosses, totalLoss } from "./table-losses.js";

export interface WinWithin {
  steps: number;
  probability: Quantity;
}

export interface AgainstBest {
  /** The best chance of a win. */
  win: Quantity;
  /** The best for that deadline. Null if past a limit. */
  winWithin?: WinWithin | null;
  /** Null if past a limit, or finer than floating point. */
  losses: TableLosses | null;
}

/** How far the sum of the losses may be off: as a share of the difference, and of the best chance. */
const SUM_TOLERANCE = 1e-6;
const ROUNDING = 1e-14;

async function bestChance(
  game: Awaited<ReturnType<typeof optimalGame>>,
  options: AnalysisOptions,
  monitor: Monitor,
): Promise<Enclosure> {
  if (game.best.isExact) return exactly(game.best.ties.bound);
  return chanceOfWin(game, await absorptionOf(reshaped(game, options), options, monitor));
}

function addsUp({ rooms, elsewhere }: TableLosses, best: Quantity, own: Quantity): boolean {
  const [least, most] = [Number(best.lower) - Number(own.upper), Number(best.upper) - Number(own.lower)];
  const slack = SUM_TOLERANCE * Math.abs(most) + ROUNDING * Number(best.upper);
  const sum = totalLoss(rooms) + elsewhere;
  return sum >= least - slack && sum <= most + slack;
}

/** What is past a limit is null, and adds to `warnings`, since the table's own result stands without it. */
export async function againstBest(
  layout: Layout,
  { rules, keepsArrows }: Setup & { rules: Variant },
  table: ActionTable,
  own: Quantity,
  asked: AnalysisOptions,
  warnings: Notice[],
): Promise<AgainstBest | null> {
  // A discount changes only rewards, and this is about the chance of a win.
  const options = { ...asked, discount: undefined };
  const monitor = new Monitor(options);
  const missing = (what: string, reason: string): null => {
    warnings.push({ code: "no-comparison", message: `${what} is left out. ${reason}` });
    return null;
  };
  const unlessLimited = <Result>(what: string, work: Promise<Result>): Promise<Result | null> =>
    work.catch((error) => {
      if (!isRefusal(error)) throw error;
      return missing(what, `It is past a limit: ${error.reason}`);
    });
  const [theBest, theRooms] = ["The best chance", "The list of rooms where the table loses"];

  const game = await unlessLimited(
    theBest,
    optimalGame(layout, { rules, keepsArrows, agent: "optimal" }, options, monitor),
  );
  const chance = game && (await unlessLimited(theBest, bestChance(game, options, monitor)));
  if (!game || !chance) return null;
  const win = toQuantity(chance);
  let losses: TableLosses | null = { rooms: [], elsewhere: 0 };
  if (own.exact === null || own.exact !== win.exact)
    losses = await unlessLimited(theRooms, tableLosses(game.best, table, layout, options, monitor));
  if (losses && !addsUp(losses, win, own))
    losses = missing(theRooms, "Its moves give up too little at each of too many visits for floating point.");
  const { within: steps } = options;
  if (steps === undefined) return { win, losses };
  const inTime = await unlessLimited(
    `${theBest} for the deadline`,
    bestWithin(game, game.best, steps, options, monitor),
  );
  return { win, winWithin: inTime && { steps, probability: inTime.win }, losses };
}
