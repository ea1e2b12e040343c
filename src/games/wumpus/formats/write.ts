import { symbolsOf } from "../marks.js";
import type { RuleSettings } from "../rules.js";
import { type Layout, ROOM_LISTS, type Room, type Scenario } from "../scenario.js";

/** The longest side of a map that can be taken in at a glance. */
const READABLE_SIDE = 40;

/** A listed room costs about ten of the YAML reader's tokens, and a whole map a few. */
const MAX_LISTED_ROOMS = 100_000;

const ROOMS_PER_LINE = 8;

const MARKS = ["A", "W", "G", "P", "#"];

/** The cell for each set of marks, in which bit n stands for `MARKS[n]`. */
const CELLS = Array.from({ length: 2 ** MARKS.length }, (_, set) => {
  return MARKS.filter((_mark, bit) => set & (1 << bit)).join("") || ".";
});

/** A world as our YAML. It reads back as the same world, though a map doesn't keep the order of the rooms. */
export function toYaml(scenario: Scenario): string {
  const { name, description, size } = scenario;
  const isReadable = Math.max(...size) <= READABLE_SIDE;
  const lists = [...ROOM_LISTS.map((key) => scenario[key]), ...Object.values(scenario.marks ?? {})];
  const listed = lists.reduce((count, rooms) => count + rooms.length, 0);
  const body = isReadable || listed > MAX_LISTED_ROOMS ? mapBody(scenario, isReadable) : coordinatesBody(scenario);
  return `name: ${scalar(name)}\n${description ? `description: ${scalar(description)}\n` : ""}${settingLines(scenario)}${legendLine(scenario)}${body}\n`;
}

function moduleText({ module, parameters = {} }: RuleSettings): string | undefined {
  if (typeof module !== "string") return undefined;
  const pairs = Object.entries(parameters).map(
    ([name, value]) => `${inBraces(name)}: ${typeof value === "string" ? inBraces(value) : value}`,
  );
  return pairs.length > 0 ? `{module: ${inBraces(module)}, parameters: {${pairs.join(", ")}}}` : scalar(module);
}

function legendLine(scenario: Scenario): string {
  const inUse = Object.fromEntries(Array.from(symbolsOf(scenario), ([name, symbol]) => [symbol, name]));
  const pairs = Object.entries({ ...scenario.legend, ...inUse }).map(
    ([symbol, name]) => `${scalar(symbol)}: ${inBraces(name)}`,
  );
  return pairs.length > 0 ? `legend: {${pairs.join(", ")}}\n` : "";
}

/** There a comma would end plain text. */
function inBraces(text: string): string {
  return scalar(text).replace(/^[^"].*,.*/, '"$&"');
}

function settingLines({ rules = {}, agent, policy, weights = {}, pitChance, require: ranges = [] }: Scenario): string {
  const mapping = (fields: object): string =>
    `{${Object.entries(fields)
      .map((entry) => entry.join(": "))
      .join(", ")}}`;
  const [count, hasWeights] = [Object.keys(rules).length, Object.keys(weights).length > 0];
  const lines = [
    count > 0 && `rules: ${moduleText(rules) ?? (count === 1 && rules.preset ? rules.preset : mapping(rules))}`,
    agent && `agent: ${scalar(agent)}`,
    policy && `policy: ${scalar(policy)}`,
    hasWeights && `weights: ${mapping(weights)}`,
    pitChance && `pitChance: ${pitChance}`,
    ranges.length > 0 &&
      `require: ${ranges.length > 1 ? `[${ranges.map(rangeScalar).join(", ")}]` : rangeScalar(ranges[0])}`,
  ];
  return lines.map((line) => (line ? `${line}\n` : "")).join("");
}

/** Plain if it can be. Some versions of YAML take mere digits and dots for a number. */
function rangeScalar(text: string): string {
  return /^[\w.][\w./=%-]*$/.test(text) && /[%=/]/.test(text) ? text : scalar(text);
}

/** Plain only where no version of YAML could take the text for anything else. */
function scalar(text: string): string {
  const isPlain = /^\p{L}[\p{L}\p{N} _.,'()-]*$/u.test(text) && !text.endsWith(" ");
  if (isPlain && !/^(?:true|false|null|yes|no|on|off|y|n)$/i.test(text)) return text;
  // A terminal would obey some of these, and the reader turns non-breaking spaces into plain ones.
  return JSON.stringify(text).replace(/(?! )[\p{Cc}\p{Cf}\p{Z}\ufffe\uffff]/gu, (character) => {
    const code = (character.codePointAt(0) ?? 0).toString(16);
    return code.length > 4 ? `\\U${code.padStart(8, "0")}` : `\\u${code.padStart(4, "0")}`;
  });
}

function pair([x, y]: Room): string {
  return `[${x}, ${y}]`;
}

function coordinatesBody(layout: Layout): string {
  const lists = ROOM_LISTS.filter((key) => layout[key].length > 0).map((key) => `${key}: ${roomList(layout[key])}`);
  const marks = Object.entries(layout.marks ?? {}).map(
    ([name, rooms]) => `\n  ${scalar(name)}: ${roomList(rooms).replaceAll("\n", "\n  ")}`,
  );
  if (marks.length > 0) lists.push(`marks:${marks.join("")}`);
  return [`size: ${pair(layout.size)}`, `start: ${pair(layout.start)}`, ...lists].join("\n");
}

function roomList(rooms: readonly Room[]): string {
  const pairs = rooms.map(pair);
  const lines: string[] = [];
  for (let from = 0; from < pairs.length; from += ROOMS_PER_LINE) {
    lines.push(pairs.slice(from, from + ROOMS_PER_LINE).join(", "));
  }
  return lines.length === 1 ? `[${lines[0]}]` : `\n  [${lines.join(",\n   ")}]`;
}

function mapBody(scenario: Scenario, aligned: boolean): string {
  const { size, start, wumpus, treasure, pits, walls, marks = {} } = scenario;
  const [width, height] = size;
  const sets = new Uint8Array(width * height);
  for (const [bit, rooms] of [[start], wumpus, treasure, pits, walls].entries()) {
    for (const [x, y] of rooms) sets[(height - y) * width + x - 1] |= 1 << bit;
  }
  const cells = Array.from(sets, (set) => CELLS[set]);
  for (const [name, symbol] of symbolsOf(scenario)) {
    for (const at of marks[name].map(([x, y]) => (height - y) * width + x - 1))
      cells[at] = cells[at].replace(".", "") + symbol;
  }
  const cellWidth = aligned ? Math.max(...cells.map((cell) => cell.length)) : 1;
  // A single column has no spaces, so only the size shows that WG is one room.
  const lines = width === 1 ? [`size: ${pair(size)}`, "map: |"] : ["map: |"];
  for (let from = 0; from < sets.length; from += width) {
    const row = cells.slice(from, from + width).map((cell) => cell.padEnd(cellWidth));
    lines.push(`  ${row.join(" ").trimEnd()}`);
  }
  return lines.join("\n");
}
