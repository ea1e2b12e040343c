/** What a page shows of each of several games, beyond the table that compares them. */

import type { GridMap } from "../draw/map/grid.js";
import { parameterText } from "../formats/parameters.js";
import { percentage, provenValue } from "../math/display.js";
import { groupedBy } from "../text/collections.js";
import { counted, grouped } from "../text/numbers.js";
import { printable } from "../text/safe.js";
import type { Shown } from "./figures.js";
import { introduction } from "./odds.js";
import type { Plotted } from "./plots.js";
import { colours, type Section } from "./sections.js";

/** Plain data, so a thread can make it. */
export interface Exhibit {
  /** The same for all results of one level or net. */
  readonly key: string;
  readonly name: string;
  readonly player?: string;
  readonly setting: string;
  /** Of the target, rounded, and as a fraction or bounds. Undefined if no game ends. */
  readonly chance?: string;
  readonly target: string;
  readonly map?: GridMap;
  /** Only if it has parameters. */
  readonly plotted?: Plotted;
}

const MOST = { maps: 120, roomsInOne: 1024, rooms: 40_000, lines: 8 };
const PROOF_CHARACTERS = 36;

export function exhibitOf(shown: Shown, key: string, plotted: Plotted): Exhibit {
  const { name, probability, target } = shown.result;
  const [map] = introduction(shown).sections.flatMap((section) => (section && "maps" in section && section.maps) || []);
  const chance = probability[target];
  const proof = /^[01]$/.test(chance.exact ?? "") ? "" : provenValue(chance, PROOF_CHARACTERS);
  return {
    key,
    name: printable(name),
    player: shown.portrayal.player,
    setting: printable(parameterText(plotted.parameters)),
    target: printable(target),
    chance:
      probability.endless.exact === "1" && !map
        ? undefined
        : `${colours.bold(percentage(chance))} ${colours.dim(proof)}`,
    map: map && map.size[0] * map.size[1] <= MOST.roomsInOne ? map : undefined,
    plotted: plotted.parameters && plotted,
  };
}

/** Each level's map with its chances, in the levels' own order. */
export function gallery(exhibits: readonly Exhibit[]): Section | undefined {
  const levels = [...groupedBy(exhibits, ({ key }) => key).values()];
  if (levels.length < 2) return undefined;
  const isOnePlayer = exhibits.every(({ player }) => player === exhibits[0].player);
  const line = ({ player, setting, chance }: Exhibit): string =>
    [!isOnePlayer && player?.replace(/ agent.*/, ""), setting, chance].filter(Boolean).join(": ");
  let rooms = 0;
  const maps = levels
    .flatMap((results) => {
      const [{ name, map }] = results;
      const more = results.length > MOST.lines ? ["…"] : [];
      const caption = [colours.bold(name), ...results.slice(0, MOST.lines).map(line), ...more].join("\n");
      rooms += map ? map.size[0] * map.size[1] : 0;
      return map && rooms <= MOST.rooms ? { ...map, caption } : [];
    })
    .slice(0, MOST.maps);
  const missing = levels.length - maps.length;
  const note = `Not drawn: ${counted(missing, "level")}. A page has up to ${MOST.maps} maps of up to ${grouped(MOST.roomsInOne)} rooms.`;
  return {
    title: `The levels in order, with the chance of ${exhibits[0].target === "win" ? "winning" : exhibits[0].target}`,
    picture: [],
    maps,
    note: missing > 0 ? note : undefined,
  };
}

/** For games that have no map to bear them, the fractions or bounds that the tables have no room for. */
export function proofs(exhibits: readonly Exhibit[]): Section | undefined {
  if (exhibits.length < 2) return undefined;
  const isOneGame = exhibits.every(({ key }) => key === exhibits[0].key);
  const rows = exhibits.flatMap(({ name, player, setting, target, chance, map }) =>
    chance && !map ? [[[!isOneGame && name, player, setting].filter(Boolean).join(", "), `${target} ${chance}`]] : [],
  );
  return { title: "Fractions and bounds", rows, align: [] };
}
