/** One game in which a person takes a seat, and the other seats play best. */

import { exactWeight, rowTotal } from "../markov/chain.js";
import { GOES_ON } from "../markov/model.js";
import { Monitor, withDeadline } from "../markov/monitor.js";
import type { Process } from "../markov/process.js";
import type { Quantity } from "../math/quantity.js";
import { chooseSeed, Random } from "../math/random.js";
import { type Amount, addAmounts, signOf } from "../math/rational.js";
import { fix, option } from "../text/advice.js";
import { InputError, type Notice } from "../text/errors.js";
import { quoted, shown } from "../text/safe.js";
import { listed, suggestion } from "../text/suggest.js";
import { type AnalysisOptions, seated } from "./analyze.js";
import { type Aim, aimOf, noPolicyError, type Play, pickIn, type SolvedPlay, solvePlay } from "./best-play.js";
import { type Game, targetName } from "./game.js";
import { ONLY_SEAT, type Step } from "./game-model.js";
import { asFractions } from "./model-playable.js";
import { choiceWorths } from "./questions/each-state.js";
import type { Seating } from "./seating.js";
import { type Assumed, checkSeats } from "./seats.js";
import type { SolvingOptions } from "./solve.js";
import { StateGraph } from "./state-graph.js";

export interface MatchOptions extends SolvingOptions, Pick<AnalysisOptions, "discount"> {
  as?: Play["as"];
  /** The person's seat. By default the first of `as`, or else the first to choose. */
  you?: string;
  /** Drawn if left out. */
  seed?: number;
}

/** A firing. In a game with hidden places it has only the seat and the choice, if it was one. */
export interface MatchMove {
  seat?: string;
  /** The choice, or else the transition. */
  name?: string;
  /** The variables that chance decided. */
  drawn: Step["binding"];
  /** As whole numbers or fractions. */
  earned: Record<string, string>;
}

export interface ChoiceWorth {
  choice: string;
  /** The aim's chance, or its mean from here on, if best play follows. Null if it keeps both growing and falling. */
  worth: Quantity | null;
  /** Whether best play picks it. Others may be as good. */
  isPicked: boolean;
}

function noChoicesError(): InputError {
  return new InputError("no-choices", "Nobody ever chooses in this game. Give a transition player: true, or a seat.");
}

/** With no aim given, the target is that of the seat of its name, or else of the first to choose. */
function sidesFor(game: Game, seating: Seating, options: MatchOptions & Play): { you: string; as: string[]; aim: Aim } {
  const { names } = seating;
  const isFree = (seat: string): boolean => !Object.hasOwn(options.seats ?? {}, seat);
  const [team, given, target] = [[options.as ?? []].flat(), aimOf({ ...options, as: undefined }), targetName(game)];
  const you = options.you ?? team[0] ?? names.find(isFree) ?? names[0];
  if (you === undefined) throw noChoicesError();
  checkSeats(seating, [you]);
  if (!isFree(you)) {
    const fixes = [fix`leave it out of ${option("seats")}`, fix`take another with ${option("you")}`];
    throw new InputError("bad-option", { reason: `Your seat, ${quoted(you)}, can't play in a fixed way.`, fixes });
  }
  const owner = names.find((seat) => seat.toLowerCase() === target.toLowerCase()) ?? names[0];
  const as = team.length > 0 ? team : [given || !isFree(owner) ? you : owner];
  return { you, as, aim: given ?? { name: target, direction: as.includes(owner) ? "max" : "min" } };
}

function aimWarnings(game: Game, { chain }: StateGraph, options: Play): Notice[] {
  const target = targetName(game);
  const canMiss = chain.outcome.some((outcome) => outcome !== GOES_ON && game.outcomes[outcome] !== target);
  if (canMiss || (options.maximize ?? options.minimize) !== undefined) return [];
  const message = `Every ending is ${quoted(target)}, which makes a poor aim. Maximize or minimize one of ${listed([...game.rewards, "steps", ...(game.timing ? ["time"] : [])])}.`;
  return [{ code: "one-ending", message }];
}

export class Match {
  readonly aim: Aim;
  readonly assumed: Assumed;
  readonly seed: number;
  private readonly random: Random;
  private readonly totals = new Map<string, Amount>();
  private marking = 0;
  /** In the solution's graph: the marking again, or with hidden places the belief. */
  private state = 0;
  private worthOf?: Awaited<ReturnType<typeof choiceWorths>>;

  private constructor(
    private readonly game: Game,
    private readonly markings: StateGraph,
    private readonly play: SolvedPlay,
    readonly you: string,
    readonly warnings: Notice[],
    seed: number,
  ) {
    this.aim = { name: play.solution.name, direction: play.solution.direction };
    this.assumed = play.assumed;
    this.seed = seed;
    this.random = new Random(seed);
  }

  /** @internal */
  static async start(plain: Game, options: MatchOptions & Play): Promise<Match> {
    if (!plain.hasChoices) throw noChoicesError();
    const [seed, monitor] = [chooseSeed(options.seed), new Monitor(options)];
    const game = await seated(plain, { ...options, as: undefined }, monitor);
    const markings = await StateGraph.explore(game, options, monitor, { keepsChoices: true });
    const { you, as, aim } = sidesFor(game, markings.seating, options);
    const play = await solvePlay(game, aim, { ...options, as }, monitor, markings);
    if (typeof play.solution.bound === "string") throw noPolicyError(aim);
    return new Match(game, markings, play, you, aimWarnings(game, markings, options), seed);
  }

  /** Null while the game goes on. */
  get outcome(): string | null {
    return this.game.outcomes[this.markings.chain.outcome[this.marking]] ?? null;
  }

  /** The tokens of each place that has any. Hidden places are left out until the end. */
  get position(): Record<string, string> {
    const { markings, marking, assumed, outcome } = this;
    const places = Object.entries(markings.model.placesIn?.(markings.words(marking)) ?? {});
    return Object.fromEntries(places.filter(([place]) => outcome !== null || !assumed.hidden.includes(place)));
  }

  /** The total of each reward, undiscounted. It could give hidden places away, so with those it waits for the end. */
  get earned(): Record<string, string> {
    return this.play.informed && this.outcome === null ? {} : asFractions(this.totals);
  }

  /** The seat that has to choose, unless it is the turn of chance or of a fixed seat. */
  get turn(): string | null {
    return this.choices.length > 0 ? (this.markings.seatIn(this.marking) ?? ONLY_SEAT) : null;
  }

  /** Of the seat whose turn it is. */
  get choices(): string[] {
    return this.play.solution.graph.choiceNames(this.state);
  }

  /** Of each of `choices`. The first call solves the game from every state. */
  async worths(options: SolvingOptions = {}): Promise<ChoiceWorth[]> {
    const { game, state, choices } = this;
    const { solution } = this.play;
    this.worthOf ??= await choiceWorths(game, solution, options, new Monitor(withDeadline(options)));
    const [worthOf, first] = [this.worthOf, solution.process.choiceStart[state]];
    const picked = solution.decided[state] ? pickIn(solution, state) : -1;
    return choices.map((choice, index) => ({ choice, worth: worthOf(first + index), isPicked: index === picked }));
  }

  /** Fires once: one of `choices`, or by default what best play or chance picks. */
  move(choice?: string): MatchMove {
    const { markings, marking, state, random, choices, turn } = this;
    const { solution, informed } = this.play;
    if (this.outcome !== null) throw new InputError("game-over", "The game is over. Start another.");
    const index = choice === undefined ? pickIn(solution, state) : choices.indexOf(choice);
    if (index < 0)
      throw new InputError("bad-move", `There is no choice ${shown(choice)}. ${suggestion(`${choice}`, choices)}`);
    const { choiceStart, rows } = markings.process as Process;
    const row = choiceStart[marking] + (informed?.indexIn(marking, state, index) ?? index);
    const branches = Array.from({ length: rows.rowStart[row + 1] - rows.rowStart[row] }, (_, branch) => ({
      weight: exactWeight(rows, rows.rowStart[row] + branch),
    }));
    const edge = rows.rowStart[row] + random.pick(branches, rowTotal(rows, row));
    const step = edge - rows.rowStart[choiceStart[marking]];
    const {
      binding = {},
      drawn = {},
      earned = [],
    } = markings.model.drawOf?.(markings.words(marking), step, random) ?? {};
    for (const [name, amount] of earned) this.totals.set(name, addAmounts(this.totals.get(name) ?? 0, amount));
    this.marking = rows.target[edge];
    this.state = informed?.beliefAfter(solution.process.choiceStart[state] + index, this.marking) ?? this.marking;
    if (informed) return { seat: turn ?? undefined, name: choices[index], drawn: {}, earned: {} };
    return {
      seat: turn ?? markings.seatIn(marking),
      name: choices[index] ?? markings.stepNames(marking)[step],
      drawn: turn === null ? binding : drawn,
      earned: asFractions(earned.filter(([, amount]) => signOf(amount) !== 0)),
    };
  }
}
