import { fix, option } from "../../../text/advice.js";
import { type DataDocument, isMapping } from "../../../text/document.js";
import { advisedWarning, InputError, NetoddsError } from "../../../text/errors.js";
import { gridOf } from "../../../text/grid.js";
import { parseJson } from "../../../text/json.js";
import { shown } from "../../../text/safe.js";
import { parseYaml } from "../../../text/yaml.js";
import { checkKeys, FieldError } from "../fields.js";
import type { Marks } from "../layout.js";
import { type MarkLegend, toLegend } from "../marks.js";
import {
  checkRoomCount,
  formatRoom,
  type Layout,
  MAX_ROOMS,
  ROOM_LISTS,
  type Room,
  SCENARIO_KEYS,
  type Scenario,
  type ScenarioInput,
  toScenario,
  toSize,
} from "../scenario.js";
import { draftOf, type Legend, WORLD_DRAWING } from "./drawing.js";
import type { ReadContext, WorldFormat } from "./format.js";
import { readTokensBody } from "./tokens-body.js";

function mapLegend(marks: MarkLegend): Legend {
  const symbols = Object.keys(marks);
  const own = symbols.map((symbol) => `${symbol} ${shown(marks[symbol])}, `).join("");
  return {
    name: "map",
    cell: new RegExp(`^([-._#]|[awgp${symbols.join("")}]{1,${4 + symbols.length}})$`, "i"),
    start: "A",
    own: symbols,
    fixes: (cell) => [
      /^[bs]+$/i.test(cell)
        ? "breeze and stench follow from the hazards: write . for an empty room, and A for the start"
        : `use A agent, W Wumpus, G treasure, P pit, ${own}# wall or . nothing (only letters combine, as in WG)`,
      'name a mark of your own, as in "legend: {K: key}"',
    ],
  };
}

/** Reads a drawing, top row first: one text, or a list of rows. In one column, no space shows that WG is one room. */
function readMapBody(
  map: unknown,
  document: DataDocument,
  isOneColumn: boolean,
  legend: MarkLegend,
): Omit<Layout, "start"> & { start?: Room } {
  const texts = textsOf(map, document).map((text) => text.trim());
  const gap = isOneColumn || texts.some((text) => /[ \t]/.test(text)) ? /[ \t]+/ : "";
  let rooms = 0;
  const rows = texts.flatMap((text, index) => {
    const cells = text ? text.split(gap, MAX_ROOMS + 1) : [];
    rooms += cells.length;
    if (rooms > MAX_ROOMS) checkRoomCount(cells.length, texts.filter(Boolean).length);
    return text ? { cells, line: index } : [];
  });
  if (rooms === 0) throw new FieldError("bad-value", 'The map has no rows. Indent them under "map: |".', ["map"]);
  try {
    const grid = gridOf(rows, WORLD_DRAWING);
    const marks = new Map(Object.values(legend).map((name): [string, Room[]] => [name, []]));
    const draft = draftOf(grid, mapLegend(legend), (symbol, room) => marks.get(legend[symbol])?.push(room));
    return { size: [grid.width, grid.height], start: draft.start, ...draft.rooms, marks: Object.fromEntries(marks) };
  } catch (error) {
    // Finding a row's line in the file is slow, so until here its index stands in.
    if (error instanceof NetoddsError) error.line = lineOfRow(map, error.line ?? 0, document);
    throw error;
  }
}

/** Refuses the ways of writing a map in which YAML would quietly turn it into another one. */
function textsOf(map: unknown, document: DataDocument): string[] {
  const fix = 'Write "map: |", with the rows indented under it.';
  const texts: unknown[] = Array.isArray(map) ? map : [map];
  for (const [index, text] of texts.entries()) {
    const path = Array.isArray(map) ? ["map", index] : ["map"];
    const style = document.scalarAt(path)?.style;
    if (style === "folded") throw new FieldError("bad-map", `YAML joins these rows into one line. ${fix}`, path);
    if (style === "cut") throw new FieldError("bad-map", `YAML takes the # here for a comment. ${fix}`, path);
    if (typeof text !== "string")
      throw new FieldError("bad-map", `A map is rows of text, not ${shown(text)}. ${fix}`, path);
  }
  return typeof map === "string" ? map.split("\n") : (texts as string[]);
}

function lineOfRow(map: unknown, index: number, document: DataDocument): number | undefined {
  if (Array.isArray(map)) return document.lineOf(["map", index]);
  const line = document.lineOf(["map"]);
  return line !== undefined && document.scalarAt(["map"])?.style === "literal" ? line + 1 + index : line;
}

type Fields = Record<string, unknown>;

const KEYS = [...SCENARIO_KEYS, "map", "tokens"];

/** The keys that a body replaces. Tokens can't express a wall, so `walls` may go with them. */
const REPLACED_KEYS = { map: ["tokens", ...ROOM_LISTS], tokens: ["wumpus", "treasure", "pits"] };

/** Our own YAML and JSON, with a body of coordinates, a map or tokens. */
export const netoddsFormat: WorldFormat = {
  name: "netodds",
  recognize: (text) => /^[ \t]*(\{|["']?\w{1,40}["']?[ \t]*:)/m.test(text),
  read(text, context) {
    const document = parse(text);
    try {
      return readScenario(document, context);
    } catch (error) {
      const isOverride = (fault: FieldError): boolean => fault.path[0] === "start" && context.start !== undefined;
      if (error instanceof FieldError && !isOverride(error)) error.line ??= document.lineOf(error.path);
      throw error;
    }
  },
};

function parse(text: string): DataDocument {
  // Editors let JSON have comments. No JSON string spans lines, so a line that starts with // is one.
  const json = text.replace(/^[ \t]*\/\/.*/gm, "");
  if (!json.trimStart().startsWith("{")) return parseYaml(text);
  try {
    return parseJson(json);
  } catch (jsonError) {
    if (!(jsonError instanceof InputError) || jsonError.code !== "bad-json") throw jsonError;
    // YAML in braces looks like JSON, and JSON with a trailing comma is good YAML.
    try {
      return parseYaml(text);
    } catch (yamlError) {
      if (!/^\s*\{\s*"/.test(json)) throw yamlError;
      if (yamlError instanceof InputError) jsonError.line ??= yamlError.line;
      throw jsonError;
    }
  }
}

function readScenario(document: DataDocument, context: ReadContext): Scenario {
  const fields = document.value;
  if (!isMapping(fields)) {
    const message = `The file holds ${shown(fields)}, not a world. Write "key: value" lines, such as "size: 4".`;
    throw new InputError("bad-value", message, { line: 1 });
  }
  checkKeys(fields, KEYS);
  const { map, tokens, ...coordinates } = fields;
  const body = map !== undefined ? "map" : tokens !== undefined ? "tokens" : undefined;
  const input: unknown = {
    ...coordinates,
    ...(body && readBody(body, fields, document, context)),
    name: textOf("name", fields, document) || context.defaultName,
    description: textOf("description", fields, document),
    ...(context.start && { start: context.start }),
  };
  try {
    return toScenario(input as ScenarioInput);
  } catch (error) {
    // The rooms came from the body, so that is where the fault is.
    if (body && error instanceof FieldError && !(error.path[0] in fields) && error.path[0] !== "start") {
      error.line = document.lineOf([body]);
    }
    throw error;
  }
}

/** YAML takes `name: 007` for the number 7; its author meant the text. */
function textOf(key: string, fields: Fields, document: DataDocument): unknown {
  const value = fields[key];
  if (typeof value !== "number" && typeof value !== "boolean") return value;
  return document.scalarAt([key])?.source ?? String(value);
}

function readBody(
  body: "map" | "tokens",
  fields: Fields,
  document: DataDocument,
  context: ReadContext,
): Partial<Layout> {
  const extra = REPLACED_KEYS[body].find((key) => key in fields);
  if (extra) {
    const message = `"${extra}" can't go with "${body}", which already says what is in every room. Remove one of them.`;
    throw new FieldError("mixed-bodies", message, [extra]);
  }
  const isOneColumn = fields.size != null && toSize(fields.size)[0] === 1;
  const { start, ...layout }: Partial<Layout> & Pick<Layout, "size"> =
    body === "map" ? readMapBody(fields.map, document, isOneColumn, toLegend(fields.legend)) : readTokensBody(fields);
  if (fields.marks != null) layout.marks = withListed(layout.marks ?? {}, fields.marks);
  if (fields.size != null && String(toSize(fields.size)) !== String(layout.size)) {
    const message = `The size is ${shown(fields.size)}, but the map is ${layout.size.join("x")}. Remove the size.`;
    throw new FieldError("size-mismatch", message, ["size"]);
  }
  if (start) {
    checkSameStart(fields.start, start, body);
    return { ...layout, start };
  }
  if (fields.start == null && !context.start) {
    const reason = "The map has no A, so the agent starts at (1,1), bottom left.";
    const fixes = ["add an A", fix`set the start with ${option("start")}`];
    context.warn(advisedWarning("default-start", { reason, fixes }, document.lineOf([body])));
  }
  return layout;
}

/** A map may go with marks that it doesn't show. `toScenario` checks them. */
function withListed(drawn: Marks, listed: unknown): Marks {
  if (!isMapping(listed)) return listed as Marks;
  const shownMarks = Object.entries(drawn).filter(([, rooms]) => rooms.length > 0);
  const [both] = shownMarks.find(([name]) => Object.hasOwn(listed, name)) ?? [];
  if (both === undefined) return { ...Object.fromEntries(shownMarks), ...(listed as Marks) };
  const message = `The mark ${shown(both)} is both on the map and in "marks". Keep it in one of them.`;
  throw new FieldError("mixed-bodies", message, ["marks", both]);
}

function checkSameStart(written: unknown, start: Room, body: string): void {
  if (written == null || shown(written) === shown(start)) return;
  const cause = `The start is ${shown(written)}, but "${body}" has the agent at ${formatRoom(start)}.`;
  throw new FieldError("two-starts", `${cause} Remove the start.`, ["start"]);
}
