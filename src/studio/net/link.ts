/**
 * `net1=FILES.SETTINGS.STEP.FIRINGS`. FILES is a word of packing.ts. SETTINGS is `[parameters, outcomes, target]`,
 * and any questions, as JSON in base64url.
 * FIRINGS are joined by "_": each a transition, and "-" and its way unless that is 0, in base 36.
 */

import * as v from "valibot";
import { type Asked, askedOneByOne, isAsked, questionsOf } from "../../api/page-questions.js";
import type { Firing } from "../../nets/ways.js";
import { InputError } from "../../text/errors.js";
import { fromJsonCode, toJsonCode } from "../shell/base64.js";
import type { Run } from "../shell/use-play.js";
import { TEXT_PAIRS, unpack } from "./packing.js";
import { MAX_FIRINGS, type NetSetup, type NetText } from "./setup.js";

export const NET_KEY = "net1";
/** What the picture shows: an instance of a page by its index, and whether the graph is in front. */
export const PAGE_KEY = "net-page";
export const PICTURE_KEY = "net-picture";

const FORM = /^(\*?[\w-]+)\.([\w-]+)\.(\d+)\.([\da-z_-]*)$/;
const FIRING = /^([\da-z]{1,6})(?:-([\da-z]{1,6}))?$/;
const SETTINGS = v.tuple([
  v.record(v.string(), v.union([v.string(), v.number()])),
  TEXT_PAIRS,
  v.nullable(v.string()),
  v.optional(v.array(v.custom<Asked>(isAsked))),
]);

export function toLink(word: string, setup: NetSetup, { moves, step }: Run<Firing>): string {
  const { parameters, outcomes, target = null, questions = {} } = setup;
  const asked = askedOneByOne(questions);
  const settings = toJsonCode([parameters, outcomes, target, ...(asked.length > 0 ? [asked] : [])]);
  const codes = moves.map(([transition, way]) => transition.toString(36) + (way > 0 ? `-${way.toString(36)}` : ""));
  return [word, settings, step, codes.join("_")].join(".");
}

function damaged(): never {
  throw new InputError("bad-link", "The link to a net is damaged, perhaps cut short. Copy it again, or open the file.");
}

function runIn(step: number, codes: string): Run<Firing> {
  const firings = (codes ? codes.split("_") : []).map((code): Firing => {
    const [, transition, way = "0"] = FIRING.exec(code) ?? damaged();
    return [Number.parseInt(transition, 36), Number.parseInt(way, 36)];
  });
  return step <= firings.length && firings.length <= MAX_FIRINGS ? { moves: firings, step } : damaged();
}

const decoded = async (code: string): Promise<unknown> => fromJsonCode(code);

/** `own` is the net that the command put in the page. */
export async function fromLink(link: string, own?: NetText): Promise<{ setup: NetSetup; run: Run<Firing> }> {
  const [, word, code, step, firings] = FORM.exec(link) ?? damaged();
  const [settings, file] = await Promise.all([decoded(code), unpack(word, own)]).catch(damaged);
  if (!v.is(SETTINGS, settings)) damaged();
  const [parameters, outcomes, target, asked = []] = settings;
  const setup = { parameters, outcomes, target: target ?? undefined, questions: questionsOf(asked) };
  if (file) return { setup: { file, ...setup }, run: runIn(Number(step), firings) };
  throw new InputError(
    "net-not-in-link",
    "This link's net was too large for an address. Open its file, and the link's outcomes and firings come back.",
  );
}
