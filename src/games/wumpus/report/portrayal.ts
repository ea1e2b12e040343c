/** A world's words and pictures in the reports. */

import type { Portrayal } from "../../../report/portrayal.js";
import { colours, type FigureRow, type Section, sourceLabel, WIDTH } from "../../../report/sections.js";
import { counted, grouped } from "../../../text/numbers.js";
import { printable, shortened } from "../../../text/safe.js";
import { visibleWidth } from "../../../text/table.js";
import type { Origin } from "../../subject.js";
import type { WorldHeader } from "../game.js";
import type { Rulebook } from "../rulebook.js";
import { describeRules, isPapers, isPlainRandom, type WorldRules } from "../rules.js";
import { formatRoom, type Room, roomAtIndex } from "../scenario.js";
import type { PlayedWorld } from "../setup.js";
import type { Difficulty } from "../views.js";
import { mapSection, shareMap } from "./map.js";
import { actionsSection, lossesSection, movesSection } from "./moves.js";

const NAME_WIDTH = 24;

export const WORDS: NonNullable<Portrayal["words"]> = {
  win: { label: "Win", games: "Games won", plural: "Wins" },
  pit: { label: "Fall in a pit" },
  eaten: { label: "Be eaten" },
  lose: { games: "Games lost", plural: "Losses" },
  retreat: { label: "Retreat", games: "Retreats", plural: "Retreats" },
  avoided: { label: "Avoided", games: "Avoided", plural: "Avoided" },
  forfeit: { label: "Forfeit" },
  endless: { label: "Never end" },
  score: { label: "Mean score" },
  return: { label: "Return" },
};

/** These say how they are played. */
const WHOLE_FORMATS = ["netodds", "frozenlake"];
/** Their simulators play by the textbook's rules. */
const COURSE_FORMATS = ["wsu", "uci", "bth", "thiagodnf"];

/** Such as "blind agent with weights north=2 under FrozenLake's rules". */
export function agentLabel({ rules, agent, weights }: Pick<WorldHeader, "rules" | "agent" | "weights">): string {
  const pairs = Object.entries(weights ?? {}).map((pair) => pair.join("="));
  const weighted = pairs.length > 0 ? ` with weights ${pairs.join(", ")}` : "";
  return `${printable(agent)} agent${weighted}${isPapers(rules) ? "" : ` under ${describeRules(rules)}`}`;
}

export function importNote(format: string | undefined, rules: WorldRules): string | undefined {
  if (format === undefined || WHOLE_FORMATS.includes(format)) return undefined;
  const hint =
    rules.preset === "paper" && COURSE_FORMATS.includes(format) ? " --rules textbook gives those of the courses." : "";
  const followed = isPapers(rules) ? "netodds's rules, not another simulator's" : describeRules(rules);
  return `Only the layout was imported (${format} format): the odds follow ${followed}.${hint}`;
}

/** The worlds of one file may differ only in the number at the end. */
export function shortName(name: string): string {
  const [number = ""] = / #\d{1,7}$/.exec(name) ?? [];
  return shortened(printable(name.slice(0, name.length - number.length)), NAME_WIDTH - number.length) + number;
}

export function shortestWin(path: Room[] | null, steps?: number): Section | undefined {
  if (!path) return undefined;
  const title = `${colours.bold("A shortest win")}, in ${counted(steps ?? path.length - 1, "step")}:`;
  // Turning on the spot is a step too.
  const visited = path.filter((room, index) => `${room}` !== `${path[index - 1]}`);
  const rooms = (part: Room[]): string => part.map(formatRoom).join(" → ");
  const route =
    visited.length <= 16 ? rooms(visited) : `${rooms(visited.slice(0, 3))} → … → ${rooms(visited.slice(-3))}`;
  return { paragraphs: visibleWidth(`${title} ${route}`) <= WIDTH ? [`${title} ${route}`] : [title, route] };
}

function atBest({ best }: Difficulty): Section | undefined {
  if (!best) return undefined;
  const { win, winWithin } = best;
  const figures: FigureRow[] = [{ label: "Win", kind: "chance", value: win }];
  if (winWithin)
    figures.push({ label: `Win within ${grouped(winWithin.steps)}`, kind: "chance", value: winWithin.probability });
  return { title: "At best", figures };
}

/** The paper's net has a place for each room, and the textbook's one place whose token is the room. */
function longRunMap({ longRun, scenario }: Difficulty): Section | undefined {
  if (!longRun) return undefined;
  const [width] = scenario.size;
  const shares = Object.entries(longRun.colours?.room ?? longRun.tokens).flatMap(([name, share]): [Room, number][] => {
    const [first, second] = name.match(/\d+/g)?.map(Number) ?? [];
    if (first === undefined || share.exact === "0") return [];
    return [[second ? [first, second] : roomAtIndex(first - 1, width), Number(share.decimal)]];
  });
  return {
    title: "Where the agent is in the long run, in per cent",
    picture: shares.length > 0 ? shareMap(scenario, shares, WIDTH) : [],
    maps: shares.length > 0 ? [{ ...scenario, heat: { title: "Share of the steps", rooms: shares } }] : [],
  };
}

export function worldPortrayal(
  scenario: PlayedWorld,
  header: WorldHeader,
  { source = "", format, world = 1 }: Origin,
  trace?: Rulebook["traceTable"],
): Portrayal<Difficulty> {
  const { name, agent, rules } = header;
  const { description } = scenario;
  const [size, isUsualPlayer] = [scenario.size.join("x"), isPlainRandom(header)];
  return {
    noun: "world",
    details: `${size}, from ${sourceLabel(source)} (${format} format)`,
    description: description && printable(description),
    player: agentLabel(header),
    isUsualPlayer,
    graphNouns: isUsualPlayer ? ["marking", "firing"] : ["state", "step"],
    words: WORDS,
    identity: [
      ["world", shortName(name), "left"],
      ["agent", shortName(agent), "left"],
      ["size", size],
    ],
    origin: [
      ["format", format ?? "", "left"],
      ["file", sourceLabel(source) + (world > 1 ? `, world ${world}` : ""), "left"],
    ],
    note: importNote(format, rules),
    opening: (difficulty) => [mapSection(scenario, difficulty.shortestWin ?? [])],
    sections: (difficulty) => ({
      after: [
        longRunMap(difficulty),
        atBest(difficulty),
        movesSection(difficulty),
        actionsSection(difficulty),
        lossesSection(difficulty),
      ],
      last: [shortestWin(difficulty.shortestWin)],
    }),
    trace,
  };
}
