/**
 * A draft as text for the URL's fragment. People keep links, so every version must stay readable.
 *
 * Version 1 is `1.WIDTH.HEIGHT.STARTX.STARTY.AGENT.TEXTS.ROOMS`. TEXTS is `[name, description, weights]` as JSON in
 * base64url. ROOMS goes row by row from (1,1): a letter for a room's bits, "a" being 0, then how many times it
 * repeats, if more than once. The rooms come last, so that a link that was cut short never adds up.
 *
 * Version 2 has `[name, description, weights, rules, pitChance]` in TEXTS, and any agent.
 *
 * Version 3 adds an object to TEXTS, with any of `require`, `marks` as `[symbol, name, ROOMS]`, `asked` as
 * `[question, text]`, and `size`. With a size, the other fields are of the world before it was cut to that. Its rules
 * may be `{module, parameters}`.
 */

import * as v from "valibot";
import {
  AGENT_NAMES,
  type AgentName,
  type BuiltInAgent,
  DIRECTIONS,
  RULE_PRESETS,
  toRuleSettings,
} from "../../api/names.js";
import { toStudioSize } from "../../api/page.js";
import { askedOneByOne, isAsked, questionsOf } from "../../api/page-questions.js";
import { toScenario } from "../../api/world-parts.js";
import { InputError } from "../../text/errors.js";
import { fromJsonCode, toJsonCode } from "../shell/base64.js";
import { type Draft, resized } from "./draft.js";
import { agentsUnder, TYPED_SETTINGS } from "./player.js";

const VERSION = 3;
const LETTERS = "abcdefghijklmnop";
const FIELDS = /^[123]\.(\d+)\.(\d+)\.(\d+)\.(\d+)\.([a-z-]+)\.([\w-]+)\.([a-p][a-p\d]*)$/;

const TYPED = v.optional(v.string());
const BUILT_IN_RULES = v.strictObject({
  preset: v.optional(v.picklist(RULE_PRESETS)),
  return: v.optional(v.boolean()),
  ...v.entriesFromList(TYPED_SETTINGS, TYPED),
});
const TEXTS = v.tuple([
  v.string(),
  v.string(),
  v.nullable(v.record(v.picklist(DIRECTIONS), v.string())),
  v.nullish(v.union([BUILT_IN_RULES, v.looseObject({ module: v.string() })])),
  v.nullish(v.string()),
]);

export function toLink({
  name,
  description,
  require,
  plan,
  agent,
  weights,
  rules,
  pitChance,
  questions = {},
}: Draft): string {
  const { size, start, rooms, marks } = plan.uncut ?? plan;
  const asked = askedOneByOne(questions);
  const further = {
    require,
    marks: marks.length > 0 ? marks.map((mark) => [mark.sign, mark.name, toRuns(mark.rooms)]) : undefined,
    asked: asked.length > 0 ? asked : undefined,
    size: plan.uncut && plan.size,
  };
  const needs3 = rules?.module || Object.values(further).some(Boolean);
  const version = needs3 ? 3 : rules || pitChance || !AGENT_NAMES.includes(agent as AgentName) ? 2 : 1;
  const texts = [name, description ?? "", weights, rules, pitChance, further].slice(0, [3, 5, 6][version - 1]);
  return [version, ...size, ...start, agent, toJsonCode(texts), toRuns(rooms)].join(".");
}

/** The draft may be an invalid world, as it was when the link was made. */
export function fromLink(link: string): Draft {
  if (Number(/^(\d+)\./.exec(link)?.[1]) > VERSION) {
    throw new InputError("newer-link", "This link was made by a newer netodds. Update netodds to read it.");
  }
  try {
    return draftIn(link);
  } catch {
    throw new InputError(
      "bad-link",
      "The world in this link is damaged, perhaps cut short. Copy the whole link again.",
    );
  }
}

function expect(condition: unknown): asserts condition {
  if (!condition) throw new SyntaxError("Not a link to a world.");
}

function draftIn(link: string): Draft {
  const fields = FIELDS.exec(link);
  expect(fields);
  const [width, height, x, y] = fields.slice(1, 5).map(Number);
  const size = toStudioSize([width, height]);
  expect(x >= 1 && x <= width && y >= 1 && y <= height);
  const texts = fromJsonCode(fields[6]);
  const [name, description, weights, rules, pitChance, further = {}] = texts;
  v.assert(TEXTS, texts);
  if (rules?.module) toRuleSettings(rules);
  const agent = fields[5] as BuiltInAgent;
  expect(agentsUnder(rules ?? undefined).includes(agent));
  const marks = ((further.marks ?? []) as string[][]).map(([sign, name, runs]) => ({
    sign,
    name,
    rooms: fromRuns(runs, width * height),
  }));
  expect(marks.every(({ rooms }) => rooms.every((bit) => bit <= 1)));
  const legend = Object.fromEntries(marks.map((mark) => [mark.sign, mark.name]));
  expect(new Set(Object.values(legend)).size === marks.length);
  const { require } = toScenario({ size: 2, legend, require: further.require });
  expect((further.asked ?? []).every(isAsked));
  const rooms = fromRuns(fields[7], width * height);
  return {
    name,
    description: description || undefined,
    require,
    plan: resized({ size, start: [x, y], rooms, marks }, toStudioSize(further.size ?? size)),
    questions: further.asked && questionsOf(further.asked),
    agent,
    weights,
    rules: rules ?? undefined,
    pitChance: pitChance || undefined,
  };
}

function toRuns(rooms: Uint8Array): string {
  let runs = "";
  for (let from = 0, to = 0; from < rooms.length; from = to) {
    while (rooms[to] === rooms[from]) to++;
    runs += LETTERS[rooms[from]] + (to - from > 1 ? to - from : "");
  }
  return runs;
}

function fromRuns(runs: string, count: number): Uint8Array {
  const rooms = new Uint8Array(count);
  let filled = 0;
  for (const [, letter, repeats] of runs.matchAll(/([a-p])(\d*)/g)) {
    const end = filled + Number(repeats || 1);
    rooms.fill(LETTERS.indexOf(letter), filled, end);
    filled = end;
  }
  expect(filled === count);
  return rooms;
}
