/** A world under rules of the user's: the game of their net, with the world's heading and map. */

import type { Result } from "../../analysis/analyze.js";
import type { PlayOptions } from "../../analysis/best-play.js";
import type { Step } from "../../analysis/game.js";
import { parameterText, typedParameter } from "../../formats/parameters.js";
import type { PetriNet } from "../../nets/compile.js";
import { type Cell, labelOf } from "../../report/sections.js";
import { fix, option } from "../../text/advice.js";
import { InputError, type Notice } from "../../text/errors.js";
import { shown } from "../../text/safe.js";
import { listed } from "../../text/suggest.js";
import { netFromModule } from "../nets/kind.js";
import { type NetOdds, type NetSimulation, netOddsOf, netSubject } from "../nets/subject.js";
import type { Subject } from "../subject.js";
import { roomsAlong, type WorldGame, type WorldHeader, worldHeader } from "./game.js";
import { mapSection } from "./report/map.js";
import { agentLabel, shortestWin, worldPortrayal } from "./report/portrayal.js";
import { MODULES, type ModuleRules, type RulesFunction, rulesOf } from "./rules.js";
import { type Layout, layoutOf, type Room } from "./scenario.js";
import type { PlayedWorld, Setup } from "./setup.js";

/** The odds of a module's net, after the world's heading. */
export interface ModuleOdds extends WorldHeader, NetOdds {
  /** The rooms of one shortest way to the target. Null if there is none, or if the net has no measures x and y. */
  shortestWin: Room[] | null;
}

export interface ModuleSimulation extends WorldHeader, NetSimulation {}

interface Way {
  steps: Step[];
  rooms: Room[] | null;
}

/** The module gets a copy, so that it can't change the world, and `unread` loses each mark that it looks at. */
function lent(layout: Layout, unread: Set<string>): Required<Layout> {
  const { marks = {}, ...rest } = structuredClone(layout);
  const watched = {};
  for (const [name, rooms] of Object.entries(marks)) {
    const get = (): Room[] => {
      unread.delete(name);
      return rooms;
    };
    Object.defineProperty(watched, name, { get, enumerable: true });
  }
  return { ...rest, marks: watched };
}

async function netOf(
  module: string | RulesFunction,
  { parameters = {} }: Setup,
  world: Required<Layout>,
): Promise<PetriNet> {
  if (typeof module !== "string") return netFromModule(await module(world, { ...parameters }), "rules");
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

function unreadWarnings(unread: ReadonlySet<string>): Notice[] {
  const message = `The rules never look at the marks ${listed([...unread])}, so they change nothing. Check their names against the module's.`;
  return unread.size > 0 ? [{ code: "unread-marks", message }] : [];
}

export async function moduleSubject(
  world: PlayedWorld,
  setup: Setup,
): Promise<Subject<ModuleOdds, ModuleSimulation> & { game: WorldGame }> {
  const { module } = setup.rules as ModuleRules<string | RulesFunction>;
  const { parameters = {} } = setup;
  const layout = layoutOf(world);
  const unread = new Set(Object.keys(layout.marks ?? {}));
  const net = await netOf(module, setup, lent(layout, unread));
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
    warnings: (possible) => [...(own.game.warnings?.(possible) ?? []), ...unreadWarnings(unread)],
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
      return { ...header, ...odds, shortestWin: way?.rooms ?? null, warnings };
    },
    estimates: async (sampled) => ({ ...header, ...(sampled as NetSimulation) }),
    columns: ({ name, source, world: position, ...figures }) => ({ name, source, world: position, agent, ...figures }),
    portray(origin) {
      const ofNet = own.portray(origin);
      const { details, description, identity = [], origin: cells, note } = worldPortrayal(world, header, origin);
      const settings = Object.entries(parameters).map(
        ([name, value]): Cell => [labelOf(name), labelOf(typedParameter(value))],
      );
      return {
        ...ofNet,
        ...{ noun: "world", details, description, note, origin: cells, identity: [...identity, ...settings] },
        player: agentLabel(header),
        setting: parameterText(parameters),
        sections(odds) {
          const { before = [], last } = ofNet.sections?.(odds) ?? {};
          return {
            before: [...before, mapSection(world, odds.shortestWin ?? [])],
            last: odds.shortestWin && odds.target === "win" ? [shortestWin(odds.shortestWin)] : last,
          };
        },
      };
    },
  };
}
