/** The nets that this tab had open before, each as its link, so that opening another loses nothing. */

import { withStorage } from "../shell/fragment.js";
import { NETS_KEPT, type NetText } from "./setup.js";

const STORAGE_KEY = "netodds-earlier-nets";

export interface EarlierNet {
  readonly name: string;
  readonly fileName: string;
  /** Stands for its files, as in the link. */
  readonly word: string;
  readonly link: string;
  /** Until a reload, for a net that the tab has no room for. */
  readonly file?: NetText;
}

export function keptNets(): EarlierNet[] {
  return withStorage((storage) => JSON.parse(storage.getItem(STORAGE_KEY) ?? "[]")) ?? [];
}

/** Those that are left once the net of this word is open. The latest comes first. */
export function keepNets(nets: readonly EarlierNet[], openWord: string): EarlierNet[] {
  const others = nets.filter(({ word }) => word !== openWord).slice(0, NETS_KEPT - 1);
  const stored = others.map((net) => ({ ...net, file: undefined }));
  withStorage((storage) => storage.setItem(STORAGE_KEY, JSON.stringify(stored)));
  return others;
}
