/** What one pit more or less does to a world. */

import { StateGraph } from "../../analysis/state-graph.js";
import { Absorption } from "../../markov/absorption.js";
import { Avoidance } from "../../markov/avoidance.js";
import { type Condensation, isPossible, possibleOutcomes } from "../../markov/condensation.js";
import { inOrder, serialExecutor, type Task } from "../../markov/executor.js";
import type { ExploreOptions } from "../../markov/explore.js";
import { DEFAULT_MAX_SECONDS } from "../../markov/limits.js";
import { Monitor, type RunOptions } from "../../markov/monitor.js";
import { ExactPlanner } from "../../markov/solve/exact/plan.js";
import type { Method } from "../../markov/solve/methods.js";
import type { SolveOptions } from "../../markov/solve/solver.js";
import { transientSystem } from "../../markov/solve/system.js";
import { atMostOne, type Enclosure, midpoint, product } from "../../math/enclosure.js";
import { type Quantity, toQuantity } from "../../math/quantity.js";
import { enclosureOf } from "../../math/range.js";
import { compare, divide, subtract, toNumber } from "../../math/rational.js";
import { markingAt } from "../../nets/net-model.js";
import { fix, option } from "../../text/advice.js";
import { InputError, LimitError, type Notice } from "../../text/errors.js";
import { counted, roughDuration } from "../../text/numbers.js";
import { WorldModel } from "./agents/agent-model.js";
import { emptyRooms } from "./design/brief.js";
import { chanceOfWin, type PaperGame, type WorldHeader, worldHeader } from "./game.js";
import { statusIn, WIN } from "./net.js";
import { prepareGame, winChance } from "./prepare.js";
import { type Layout, type Room, type ScenarioInput, toScenario } from "./scenario.js";
import { type AgentOptions, isUnderModule, type Setup, setupOf } from "./setup.js";
import { ABSENT, NOTHING, PIT, WUMPUS } from "./status.js";

export interface PitToggles {
  layout: Layout;
  rooms: Room[];
  options: AgentOptions & Omit<SolveOptions & ExploreOptions, "executor">;
}

export function withPitToggled(layout: Layout, [x, y]: Room): Layout {
  const others = layout.pits.filter((pit) => pit[0] !== x || pit[1] !== y);
  return { ...layout, pits: others.length < layout.pits.length ? others : [...others, [x, y]] };
}

/** For each room, solves the world with a pit added there or removed. */
export const TOGGLE_PITS: Task<PitToggles, Quantity[]> = {
  name: "toggle-pits",
  async run({ layout, rooms, options }, monitor) {
    const chances: Quantity[] = [];
    for (const room of rooms)
      chances.push(toQuantity((await winChance(withPitToggled(layout, room), options, monitor)).chance));
    return chances;
  },
};

export interface WhatIfOptions extends AgentOptions, SolveOptions, ExploreOptions, RunOptions {}

export interface RoomChange {
  room: Room;
  change: "add-pit" | "remove-pit";
  win: Quantity;
}

export interface WhatIf extends WorldHeader {
  /** "exact" if every value is a fraction. */
  method: "exact" | "bounded";
  base: Quantity;
  /** Every room but the start and the walls, row by row from the bottom left. */
  rooms: RoomChange[];
  warnings: Notice[];
}

/** Up to this many states times rooms, `auto` simply solves each world again: about 12x12. */
const SMALL_WORK = 70_000;
const SOLVES_PER_OPTIMUM = 5;
/** A module's net is built and searched anew for each world. */
const COST_OF_MODULE = 10;
const SECONDS_PER_EDGE = 2e-6;
/** Worlds go to a thread in batches of about this long, and not at all if there are only a few. */
const BATCH_SECONDS = 0.2;
const BATCHES_WORTH_THREADS = 4;

function checkTime(seconds: number, worlds: number, { maxSeconds = DEFAULT_MAX_SECONDS, method }: WhatIfOptions): void {
  if (seconds <= maxSeconds) return;
  const length = Number.isFinite(seconds) ? roughDuration(seconds) : "too long";
  throw new LimitError("too-slow", {
    reason: `${counted(worlds, "changed world")} are predicted to take ${length}.`,
    fixes: [
      method === "exact" ? fix`use ${option("method", "bounded")}` : "use a smaller world",
      fix`raise ${option("maxSeconds")} (now ${maxSeconds})`,
    ],
  });
}

/** The values that need no new solve, by room. A pit changes nothing else for an agent that ignores the breeze. */
async function byUpdates(
  graph: StateGraph<WorldModel>,
  base: Enclosure,
  options: WhatIfOptions,
  monitor: Monitor,
): Promise<Map<string, Quantity>> {
  const { chain, condensation } = graph;
  const { world } = graph.model;
  const statesAt = Array.from(world.net.initial, (): number[] => []);
  for (let state = 0; state < chain.states; state++) statesAt[world.agentPlace(markingAt(graph, state))].push(state);
  const winnable = isPossible(condensation, WIN);
  const avoidance = winnable
    ? await Avoidance.create(condensation, WIN, options.maxMemory ?? Number.POSITIVE_INFINITY, monitor)
    : null;
  checkTime((avoidance?.secondsPerState() ?? 0) * chain.states, statesAt.length - 1, options);
  const unchanged = toQuantity(base);
  const known = new Map<string, Quantity>();
  for (const [place, states] of statesAt.entries()) {
    if (place % 64 === 0) await monitor.report("updating", place, statesAt.length);
    const [agent, wumpus, pit, treasure] = statusIn(world.net.initial[place]);
    if (states.length === 0 || (!winnable && pit !== PIT)) known.set(`${world.roomOf(place)}`, unchanged);
    else if (agent === ABSENT && pit !== PIT && wumpus !== WUMPUS && treasure === NOTHING) {
      const share = avoidance?.shareAvoiding(states);
      if (share) known.set(`${world.roomOf(place)}`, toQuantity(atMostOne(product(base, share))));
    }
  }
  return known;
}

function secondsPerSolve(condensation: Condensation, method: Method): number {
  const seconds = SECONDS_PER_EDGE * (condensation.chain.target.length + 100);
  const system = transientSystem(condensation);
  if (method !== "exact" || system.states.length === 0) return seconds;
  return (
    seconds + new ExactPlanner(system).seconds([{ moment: 0, states: [0], coefficients: [1] }], DEFAULT_MAX_SECONDS)
  );
}

async function solveAfresh(
  layout: Layout,
  setup: Setup,
  rooms: Room[],
  seconds: number,
  options: WhatIfOptions,
  monitor: Monitor,
): Promise<Quantity[]> {
  checkTime(seconds * rooms.length, rooms.length, options);
  const { method, maxStates, maxSeconds, maxMemory = Number.POSITIVE_INFINITY, signal, deadline } = options;
  const size = Math.ceil(BATCH_SECONDS / seconds);
  const threaded = typeof setup.agent !== "object" && rooms.length > BATCHES_WORTH_THREADS * size;
  const executor = (threaded && options.executor) || serialExecutor(new Monitor({ signal, deadline }));
  const plain = { ...setup, method, maxStates, maxSeconds, maxMemory: maxMemory / executor.threads };
  const chances: Quantity[] = [];
  let dealt = 0;
  const begin = (): Promise<Quantity[]> | undefined => {
    if (dealt >= rooms.length) return undefined;
    dealt += size;
    return executor.run(TOGGLE_PITS, { layout, rooms: rooms.slice(dealt - size, dealt), options: plain });
  };
  await monitor.report("solving changed worlds", 0, rooms.length);
  for await (const found of inOrder(begin, () => 2 * executor.threads - 1)) {
    chances.push(...found);
    await monitor.report("solving changed worlds", chances.length, rooms.length);
  }
  return chances;
}

/** For each room, the win probability if a pit were added there, or removed from it. */
export async function whatIf(input: ScenarioInput, options: WhatIfOptions = {}): Promise<WhatIf> {
  const world = toScenario(input);
  const setup = setupOf(world, options);
  if (isUnderModule(setup) && setup.policy)
    throw new InputError("usage", {
      reason: "A policy names the markings of one world, and each pit changes them.",
      fixes: [fix`give an aim such as ${option("maximize")} in place of ${option("policy")}`],
    });
  const monitor = new Monitor(options);
  const game = await prepareGame(world, options, monitor);
  const { layout } = game;
  const graph = await StateGraph.explore(game, options, monitor);
  const { chain, condensation } = graph;
  const changeable = emptyRooms({ ...layout, wumpus: [], treasure: [], pits: [], marks: {} });
  const ignoresPits = graph.model instanceof WorldModel && (game as PaperGame).agent.memoryless;
  const asked = options.method ?? "auto";
  const method = asked === "auto" && ignoresPits && chain.states * changeable.length > SMALL_WORK ? "bounded" : asked;
  const base = chanceOfWin(game, await Absorption.solve(condensation, {}, { ...options, method }, monitor));
  const updatable = method === "bounded" && ignoresPits;
  const chances = updatable
    ? await byUpdates(graph as StateGraph<WorldModel>, base, options, monitor)
    : new Map<string, Quantity>();
  const rest = changeable.filter((room) => !chances.has(`${room}`));
  const seconds =
    secondsPerSolve(game.best?.graph.condensation ?? condensation, method) *
    (game.best ? SOLVES_PER_OPTIMUM : 1) *
    (game.rules.preset === "module" ? COST_OF_MODULE : 1);
  const solved = await solveAfresh(layout, setup, rest, seconds, { ...options, method }, monitor);
  for (const [index, room] of rest.entries()) chances.set(`${room}`, solved[index]);
  const pits = new Set(layout.pits.map(String));
  const rooms = changeable.map(
    (room): RoomChange => ({
      room,
      change: pits.has(`${room}`) ? "remove-pit" : "add-pit",
      win: chances.get(`${room}`) as Quantity,
    }),
  );
  const baseQuantity = toQuantity(base);
  return {
    ...worldHeader(game),
    method: baseQuantity.exact !== null && rooms.every(({ win }) => win.exact !== null) ? "exact" : "bounded",
    base: baseQuantity,
    rooms,
    warnings: game.warnings?.(possibleOutcomes(condensation)) ?? [],
  };
}

/**
 * The change in the chance of winning, as a share of what it was: −1 takes it all. This stays meaningful for
 * chances too small for a double. It is 0 if the bounds can't tell the two apart, and Infinity from nothing.
 */
export function relativeChange(base: Quantity, changed: Quantity): number {
  const [before, after] = [enclosureOf(base), enclosureOf(changed)];
  if (compare(after.lower, before.upper) <= 0 && compare(after.upper, before.lower) >= 0) return 0;
  if (before.upper.numerator === 0n) return Number.POSITIVE_INFINITY;
  return toNumber(divide(subtract(midpoint(after), midpoint(before)), midpoint(before)));
}
