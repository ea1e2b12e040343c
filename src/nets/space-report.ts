import type { Game } from "../analysis/game.js";
import { type SpaceProperties, spaceOf } from "../analysis/space.js";
import { StateGraph } from "../analysis/state-graph.js";
import type { ExploreOptions } from "../markov/explore.js";
import { Monitor, type RunOptions } from "../markov/monitor.js";
import { LimitError } from "../text/errors.js";
import { grouped } from "../text/numbers.js";
import type { ColouredNet } from "./coloured-net.js";
import type { Multiset } from "./multisets.js";
import type { NetModel } from "./net-model.js";
import { showsChanges } from "./token-game.js";
import { formatMultiset } from "./token-text.js";

/** The best bounds on what a place holds, over all reachable markings. */
export interface PlaceBounds {
  /** The most and the fewest tokens. */
  upper: number;
  lower: number;
  /** For each colour, the most and the fewest tokens of it, as "1`a ++ 2`b". */
  upperMultiset: string;
  lowerMultiset: string;
}

/** What the state-space report of CPN Tools gives, except fairness. */
export interface SpaceReport extends SpaceProperties {
  bounds: Record<string, PlaceBounds>;
  /** In a large net: its markings list only the places that have changed. */
  showsChanges?: true;
}

/** The report has an object for every place. */
const MAX_REPORT_PLACES = 512 * 512;
const STATES_PER_REPORT = 8192;
const RECENT_PER_PLACE = 16;
const RECENT_WORD_BITS = 15;

function checkReportSize(net: ColouredNet): void {
  if (net.initial.length <= MAX_REPORT_PLACES) return;
  const message = `The report lists every place, so it stops at ${grouped(MAX_REPORT_PLACES)} places. Use a smaller net.`;
  throw new LimitError("too-many-places", message);
}

function boundsOver(contents: ReadonlySet<number>, { inscriptions: { multisets } }: ColouredNet): PlaceBounds {
  const ranges = new Map<number, { most: number; fewest: number; holders: number }>();
  let [lower, upper] = [Number.POSITIVE_INFINITY, 0];
  for (const content of contents) {
    let size = 0;
    multisets.forEachIn(content, (colour, count) => {
      const range = ranges.get(colour);
      size += count;
      if (range) {
        range.most = Math.max(range.most, count);
        range.fewest = Math.min(range.fewest, count);
        range.holders++;
      } else ranges.set(colour, { most: count, fewest: count, holders: 1 });
    });
    lower = Math.min(lower, size);
    upper = Math.max(upper, size);
  }
  const mostOf: Multiset = new Map();
  const fewestOf: Multiset = new Map();
  for (const [colour, { most, fewest, holders }] of ranges) {
    mostOf.set(colour, most);
    if (holders === contents.size) fewestOf.set(colour, fewest);
  }
  return {
    upper,
    lower,
    upperMultiset: formatMultiset(mostOf, multisets),
    lowerMultiset: formatMultiset(fewestOf, multisets),
  };
}

/** Gathers what each place holds in some marking. */
class ContentsSeen {
  readonly byPlace: Set<number>[];
  private readonly graph: StateGraph<NetModel>;
  private readonly words: Int32Array;
  /** A few contents for each place that its set is known to have, as most places hold few. */
  private readonly recent: Int32Array;
  /** Pairs of a word and its position. */
  private readonly recentWords = new Int32Array(2 << RECENT_WORD_BITS);

  constructor(graph: StateGraph<NetModel>) {
    const { initial } = graph.model.game.net;
    this.graph = graph;
    this.byPlace = Array.from(initial, (content) => new Set([content]));
    this.words = new Int32Array(graph.longestState);
    this.recent = new Int32Array(RECENT_PER_PLACE * initial.length).fill(-1);
  }

  /** A word of a packed marking holds whole places, so one that was seen in the same position shows nothing new. */
  private hasNewWord(length: number): boolean {
    const { words, recentWords } = this;
    let isNew = false;
    for (let index = 0; index < length; index++) {
      const position = length * length + index;
      const slot =
        2 * ((Math.imul(words[index], 0x9e3779b1) + Math.imul(position, 0x85ebca6b)) >>> (32 - RECENT_WORD_BITS));
      if (recentWords[slot] === words[index] && recentWords[slot + 1] === position) continue;
      recentWords[slot] = words[index];
      recentWords[slot + 1] = position;
      isNew = true;
    }
    return isNew;
  }

  addStates(first: number, end: number): void {
    const { graph, words, recent, byPlace } = this;
    const { model } = graph;
    for (let state = first; state < end; state++) {
      const length = graph.read(state, words);
      if (model.game.isDense && !this.hasNewWord(length)) continue;
      model.load(words, length);
      model.game.orderChanged();
      const { changed, changedCount, marking } = model.game;
      for (let index = 0; index < changedCount; index++) {
        const place = changed[index];
        const slot = RECENT_PER_PLACE * place + (marking[place] % RECENT_PER_PLACE);
        if (recent[slot] === marking[place]) continue;
        recent[slot] = marking[place];
        byPlace[place].add(marking[place]);
      }
    }
  }
}

async function placeBounds(graph: StateGraph<NetModel>, monitor: Monitor): Promise<Record<string, PlaceBounds>> {
  const { net } = graph.model.game;
  const { states } = graph.chain;
  const seen = new ContentsSeen(graph);
  for (let state = 0; state < states; state += STATES_PER_REPORT) {
    await monitor.report("bounding places", state, states);
    seen.addStates(state, Math.min(states, state + STATES_PER_REPORT));
  }
  return Object.fromEntries(seen.byPlace.map((contents, place) => [net.placeName(place), boundsOver(contents, net)]));
}

/** The state-space report of any game that is a net. */
export async function stateSpaceOf(game: Game<NetModel>, options: ExploreOptions & RunOptions): Promise<SpaceReport> {
  return (await exploreSpace(game, options)).report;
}

/** The report, with the graph whose markings it numbers. */
export async function exploreSpace(
  game: Game<NetModel>,
  options: ExploreOptions & RunOptions,
): Promise<{ report: SpaceReport; graph: StateGraph<NetModel> }> {
  const monitor = new Monitor(options);
  const model = game.createModel();
  const { net } = model.game;
  checkReportSize(net);
  const lastStateWith = new Int32Array(net.ruleOf.length).fill(-1);
  const graph = await StateGraph.explore({ ...game, createModel: () => model }, options, monitor, { lastStateWith });
  const { shortestFirings, firstDeadMarkings, ...properties } = await spaceOf(graph, lastStateWith, monitor);
  const bounds = await placeBounds(graph, monitor);
  const brevity = showsChanges(net.initial.length) && ({ showsChanges: true } as const);
  return { report: { ...properties, ...brevity, bounds, shortestFirings, firstDeadMarkings }, graph };
}
