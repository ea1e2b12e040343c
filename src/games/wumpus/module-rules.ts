/** A world under rules of the user's: the game of their net, with the world's heading and map. */

import type { Result } from "../../analysis/analyze.js";
import type { PlayOptions } from "../../analysis/best-play.js";
import type { Step } from "../../analysis/game-model.js";
import { parameterText, withParameters } from "../../formats/parameters.js";
import { ENDLESS, type OutcomeSet, only, union } from "../../markov/outcome-set.js";
import type { PetriNet } from "../../nets/compile.js";
import type { NetGame } from "../../nets/game.js";
import { fix, option } from "../../text/advice.js";
import { InputError, type Notice } from "../../text/errors.js";
import { stemOf } from "../../text/file-names.js";
import { shown } from "../../text/safe.js";
import { listed } from "../../text/suggest.js";
import { netFromModule } from "../nets/kind.js";
import { type NetOdds, type NetSimulation, netOddsOf, netSubject, settingCells } from "../nets/subject.js";
import type { Subject } from "../subject.js";
import { roomsAlong, type WorldGame, type WorldHeader, worldHeader } from "./game.js";
import { mapSection } from "./report/map.js";
import { agentLabel, shortestWin, worldPortrayal } from "./report/portrayal.js";
import { roomOddsSection } from "./report/room-odds.js";
import { type RoomPanel, roomPanels } from "./room-odds.js";
import type { MoveOptions } from "./rulebook.js";
import { MODULES, type ModuleRules, type RulesFunction, rulesOf } from "./rules.js";
import { isOnBoard, type Layout, layoutOf, type Room } from "./scenario.js";
import type { PlayedWorld, Setup } from "./setup.js";

/** The odds of a module's net, after the world's heading. */
export interface ModuleOdds extends WorldHeader, NetOdds {
  /** The rooms of one shortest way to the target. Null if there is none, or if the net has no measures x and y. */
  shortestWin: Room[] | null;
  /** With those measures, and not in a batch: the chance from each room. Null if it can't be given. */
  fromRooms?: RoomPanel[] | null;
}

export interface ModuleSimulation extends WorldHeader, NetSimulation {}

interface Way {
  steps: Step[];
  rooms: Room[] | null;
}

/** The same fields. `unread` has the name of each list of rooms until the module looks at it. */
function watched<Fields extends object>(fields: Fields, unread: Set<string>): Fields {
  for (const [name, rooms] of Object.entries(fields)) if (Array.isArray(rooms[0])) unread.add(name);
  const watching = Object.entries(fields).map(([name, initial]) => {
    let value = initial;
    const get = (): unknown => {
      if (Array.isArray(initial[0])) unread.delete(name);
      return value;
    };
    return [name, { get, set: (changed: unknown) => (value = changed), enumerable: true, configurable: true }];
  });
  return Object.defineProperties({}, Object.fromEntries(watching)) as Fields;
}

async function netOf(
  module: string | RulesFunction,
  { parameters = {} }: Setup,
  world: Required<Layout>,
): Promise<PetriNet> {
  if (typeof module !== "string")
    return netFromModule(await withParameters(parameters, (watched) => module(world, watched)), "rules");
  if (MODULES.run)
    return MODULES.run(module, parameters, world)
      .then((made) => netFromModule(made, module))
      .catch((error) => {
        if (error instanceof InputError) error.source ??= module;
        throw error;
      });
  throw new InputError("bad-module", {
    reason: `The rules ${shown(module)} are code, which their name alone never runs.`,
    fixes: [fix`import them, and give the function as ${option("rules")}`],
  });
}

/** What would make the odds those of another game than the designer has in mind. */
function mismatches(world: PlayedWorld, setup: Setup, game: NetGame, unread: ReadonlySet<string>): Notice[] {
  const [own, given] = [world.rules?.module, (setup.rules as ModuleRules<unknown>).module];
  const { outcomes, scoring } = game;
  const messages = {
    "other-rules":
      typeof own === "string" &&
      typeof given === "string" &&
      stemOf(own) !== stemOf(given) &&
      `This world is for the rules in ${shown(own)}, and was played by ${shown(given)}.`,
    "unread-rooms":
      unread.size > 0 &&
      `The rules never look at the world's ${listed([...unread])}, which change nothing. Check the names in the module.`,
    "no-win":
      setup.target === undefined &&
      outcomes.length > 1 &&
      !outcomes.includes("win") &&
      `The rules have no outcome "win", so ${shown(scoring.target.name)} counts as the win. Rename one, or name the target.`,
  };
  return Object.entries(messages).flatMap(([code, message]) => (message ? { code, message } : []));
}

/** A level need not have every hazard, so it is no fault that one can't happen. */
function withHazards(possible: OutcomeSet, outcomes: readonly string[]): OutcomeSet {
  const hazards = outcomes.flatMap((name, index) => (name === "pit" || name === "eaten" ? [only(index)] : []));
  return possible === ENDLESS ? possible : hazards.reduce((all, hazard) => union(all, hazard), possible);
}

export async function moduleSubject(
  world: PlayedWorld,
  setup: Setup,
  options: MoveOptions,
): Promise<Subject<ModuleOdds, ModuleSimulation> & { game: WorldGame }> {
  const { module } = setup.rules as ModuleRules<string | RulesFunction>;
  const { parameters = {} } = setup;
  const layout = layoutOf(world);
  const unread = new Set<string>();
  // A copy, so that the module can't change the world.
  const { marks = {}, ...rooms } = structuredClone(layout);
  const net = await netOf(module, setup, watched({ ...rooms, marks: watched(marks, unread) }, unread));
  const own = await netSubject(net, setup as PlayOptions);
  const play = setup.agent === "optimal" ? { ...own.play, maximize: own.game.scoring.target.name } : own.play;
  const { measures = {} } = net.compiled.definition;
  const hasRooms = "x" in measures && "y" in measures;
  const game = {
    ...own.game,
    name: world.name ?? "",
    layout,
    rules: rulesOf({ module, parameters }),
    agent: {
      name: (play.maximize ?? play.minimize) ? "optimal" : play.policy ? "policy" : "random",
      givenWeights: null,
    },
    showPath: (graph, states) =>
      ({ steps: own.game.showPath?.(graph, states), rooms: hasRooms ? roomsAlong(graph, states) : null }) as never,
    warnings: (possible) => [
      ...(own.game.warnings?.(withHazards(possible, own.game.outcomes)) ?? []),
      ...mismatches(world, setup, own.game, unread),
    ],
  } as WorldGame;
  const header = worldHeader(game);
  const { rules, agent, weights } = header;
  return {
    ...own,
    game,
    play,
    player: { rules, agent, weights },
    async view(result: Result): Promise<ModuleOdds> {
      const way = result.shortest as Way | null;
      const { warnings, ...odds } = netOddsOf({ ...result, shortest: way?.steps ?? null });
      const shortestWin = way?.rooms?.filter((room) => isOnBoard(room, layout.size)) ?? null;
      const isMapped = hasRooms && !options.omit?.includes("moves");
      const mapped = isMapped && { fromRooms: await roomPanels(game, play, result, options) };
      return { ...header, ...odds, shortestWin, ...mapped, warnings };
    },
    estimates: async (sampled) => ({ ...header, ...(sampled as NetSimulation) }),
    columns: ({ name, source, world: position, ...figures }) => ({ name, source, world: position, agent, ...figures }),
    portray(origin) {
      const ofNet = own.portray(origin);
      const { details, description, identity = [], origin: cells, note } = worldPortrayal(world, header, origin);

      return {
        ...ofNet,
        ...{
          noun: "world",
          details,
          description,
          note,
          origin: cells,
          identity: [...identity, ...settingCells(parameters)],
        },
        player: agentLabel(header),
        setting: parameterText(parameters),
        opening: (odds) => [...(ofNet.opening?.(odds) ?? []), mapSection(world, odds.shortestWin ?? [])],
        sections(odds) {
          const { last } = ofNet.sections?.(odds) ?? {};
          return {
            after: [roomOddsSection(odds.fromRooms ?? [], world, odds.target)],
            last:
              odds.shortestWin && odds.target === "win" ? [shortestWin(odds.shortestWin, odds.shortest?.length)] : last,
          };
        },
      };
    },
  };
}
