/** Reading a net's files, and what the page shows of the net whatever its marking. */

import { type NetDiagram, type NetFile, ownGame, type PageInstance, readNetFile } from "../../../api/net-parts.js";
import { type PlacedPage, placePage } from "../../../draw/page-layout.js";
import type { NetGame } from "../../../nets/game.js";
import { InputError, type Notice } from "../../../text/errors.js";
import { grouped } from "../../../text/numbers.js";
import { inPageTerms } from "../../vocabulary.js";
import type { NetSetup } from "../setup.js";
import { shortNames } from "./wording.js";

/** A worker is asked about the same net again and again. */
let latest: { key: string; text: string; read: NetFile } | undefined;

export async function loadNet({ file: { name, text, beside }, parameters }: NetSetup): Promise<NetFile> {
  const key = JSON.stringify([name, beside, parameters]);
  if (latest?.key !== key || latest.text !== text) {
    const readBeside = (used: string): string | undefined => beside.find(([other]) => other === used)?.[1];
    latest = { key, text, read: await readNetFile(text, { source: name, parameters, readBeside }) };
  }
  return latest.read;
}

export async function loadGame(setup: NetSetup): Promise<NetGame> {
  return ownGame((await loadNet(setup)).net, setup);
}

export interface NetDescription {
  name: string;
  /** The short ones. */
  placeNames: readonly string[];
  transitionNames: readonly string[];
  /** In place of a page that is too large, the reason. */
  pages: (PlacedPage | string)[];
  instances: readonly PageInstance[];
  hasColours: boolean;
  hasTime: boolean;
  constants: [name: string, value: string][];
  warnings: Notice[];
}

/** Places, transitions and arcs together. A browser is slow to move more. */
const MAX_PAGE_PARTS = 20_000;

function placedPages({ pages }: NetDiagram): NetDescription["pages"] {
  return pages.map((page) => {
    const parts = page.places.length + page.transitions.length + page.arcs.length;
    if (parts > MAX_PAGE_PARTS) {
      const size = `This page has ${grouped(parts)} places, transitions and arcs`;
      return `${size}, and the studio draws up to ${grouped(MAX_PAGE_PARTS)}. Its transitions can still be fired from the list.`;
    }
    return placePage(page);
  });
}

export async function describeNet(setup: NetSetup): Promise<NetDescription> {
  await checkNet(setup);
  const read = await loadNet(setup);
  const { net, warnings, constants = [] } = read;
  const { places: placeNames, transitions: transitionNames } = shortNames(net.compiled);
  const isPlain = (token: unknown): boolean => token === null || token === "()";
  return {
    name: net.name,
    placeNames,
    transitionNames,
    pages: placedPages(read),
    instances: read.instances,
    hasColours:
      net.compiled.tokensAreText || !Object.values(net.compiled.definition.places).every((held) => held.every(isPlain)),
    hasTime: (await loadGame(setup)).timing !== undefined,
    constants: [...constants],
    warnings: warnings.map(inPageTerms),
  };
}

/** The parameters that the file can't be read without. Its reader names one at a time, with a value to try. */
export async function missingParameters(setup: NetSetup): Promise<string[]> {
  const error = await loadNet(setup).catch((thrown) => thrown);
  if (!(error instanceof InputError)) return [];
  if (error.code === "unknown-page") return ["page"];
  const offer = error.fixes.flat().find((part) => typeof part === "object" && "option" in part);
  if (error.code !== "missing-parameter" || !offer) return [];
  const [name, value] = `${offer.value}`.split("=");
  if (Object.hasOwn(setup.parameters, name)) return [];
  return [name, ...(await missingParameters({ ...setup, parameters: { ...setup.parameters, [name]: value } }))];
}

/** Fails as the other jobs would at their start. */
export async function checkNet(setup: NetSetup): Promise<void> {
  (await loadGame(setup)).createNet();
}
