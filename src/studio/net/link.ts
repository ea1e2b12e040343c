/**
 * `net1=FILES.SETTINGS.STEP.FIRINGS`. FILES is a word of packing.ts. SETTINGS is `[parameters, outcomes, target]`,
 * and any questions, as JSON in base64url.
 * FIRINGS are joined by "_": each a transition, and "-" and its way unless that is 0, in base 36.
 */

import { askedOneByOne, isAsked, questionsOf } from "../../api/page-questions.js";
import type { Firing } from "../../nets/ways.js";
import { isMapping } from "../../text/document.js";
import { InputError } from "../../text/errors.js";
import { fromJsonCode, toJsonCode } from "../shell/base64.js";
import type { Run } from "../shell/use-play.js";
import { isTextPairs, unpack } from "./packing.js";
import { MAX_FIRINGS, type NetSetup, type NetText } from "./setup.js";

export const NET_KEY = "net1";
/** What the picture shows: an instance of a page by its index, and whether the graph is in front. */
export const PAGE_KEY = "net-page";
export const PICTURE_KEY = "net-picture";

const FORM = /^(\*?[\w-]+)\.([\w-]+)\.(\d+)\.([\da-z_-]*)$/;
const FIRING = /^([\da-z]{1,6})(?:-([\da-z]{1,6}))?$/;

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

function settingsIn(code: string): Omit<NetSetup, "file"> {
  const [parameters, outcomes, target, asked = []] = fromJsonCode(code);
  const isValue = (value: unknown): boolean => typeof value === "string" || typeof value === "number";
  const hasParameters = isMapping(parameters) && Object.values(parameters).every(isValue);
  if (!hasParameters || !isTextPairs(outcomes) || !(target === null || typeof target === "string")) damaged();
  if (!Array.isArray(asked) || !asked.every(isAsked)) damaged();
  return {
    parameters: parameters as NetSetup["parameters"],
    outcomes,
    target: target ?? undefined,
    questions: questionsOf(asked),
  };
}

function runIn(step: number, codes: string): Run<Firing> {
  const firings = (codes ? codes.split("_") : []).map((code): Firing => {
    const [, transition, way = "0"] = FIRING.exec(code) ?? damaged();
    return [Number.parseInt(transition, 36), Number.parseInt(way, 36)];
  });
  return step <= firings.length && firings.length <= MAX_FIRINGS ? { moves: firings, step } : damaged();
}

/** `own` is the net that the command put in the page. */
export async function fromLink(link: string, own?: NetText): Promise<{ setup: NetSetup; run: Run<Firing> }> {
  const [, word, code, step, firings] = FORM.exec(link) ?? damaged();
  const read = async (): Promise<[Omit<NetSetup, "file">, NetText | undefined]> => [
    settingsIn(code),
    await unpack(word, own),
  ];
  const [settings, file] = await read().catch(damaged);
  if (file) return { setup: { file, ...settings }, run: runIn(Number(step), firings) };
  throw new InputError(
    "net-not-in-link",
    "This link's net was too large for an address. Open its file, and the link's outcomes and firings come back.",
  );
}
