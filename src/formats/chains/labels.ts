import { fix, option } from "../../text/advice.js";
import type { InputError } from "../../text/errors.js";
import type { ChainFile } from "./chain-file.js";
import { type LineReader, nextData } from "./line-reader.js";
import { StateNumbers } from "./matrix-builder.js";

export type Labels = Pick<ChainFile, "initial" | "labels">;

/** Gathers labels, and finds the initial state among them. */
export class Labelling {
  private readonly labels = new Map<string, number[]>();
  private readonly lines: LineReader;
  private secondInitial?: InputError;

  constructor(lines: LineReader) {
    this.lines = lines;
  }

  has(label: string): boolean {
    return this.labels.has(label);
  }

  declare(label: string): number[] {
    const states = this.labels.get(label) ?? [];
    this.labels.set(label, states);
    return states;
  }

  add(label: string, state: number): void {
    const states = this.declare(label);
    if (label === "init" && states.length > 0 && states[0] !== state) {
      this.secondInitial ??= this.lines.error("several-initial-states", {
        reason: `States ${states[0]} and ${state} are both labelled init.`,
        fixes: [fix`choose one with ${option("start", states[0])}`, "keep the label on one initial state"],
      });
    }
    states.push(state);
  }

  /** `line` is blamed if no state is initial. */
  finish(line: number): Labels {
    const { labels, lines } = this;
    const advice = {
      reason: "No state is labelled init.",
      fixes: ["give the initial state that label", fix`name it with ${option("start")}`],
    };
    const initial = this.secondInitial ?? labels.get("init")?.[0] ?? lines.error("no-initial-state", advice, line);
    return { labels, initial };
  }
}

/** Reads PRISM's labels or Storm's, whichever they are. */
export function readLabels(lines: LineReader, count: number, inSection = false): Labels {
  const states = new StateNumbers(count, lines);
  let line = lines.next();
  for (; line?.startsWith("#"); line = lines.next()) {
    if (/^#\s*DECLARATION$/.test(line)) return readStormLabels(lines, states);
  }
  return readPrismLabels(line, lines, states, inSection);
}

function readPrismLabels(header: string | null, lines: LineReader, states: StateNumbers, inSection: boolean): Labels {
  const headerLine = lines.number;
  const declaration = /(?<!\d)(\d+)\s*=\s*"([^"]*)"/g;
  if (header === null || header.replace(declaration, "").trim() !== "") {
    throw lines.unexpected(header, `a list of labels, such as 0="init" 1="done", or #DECLARATION`);
  }
  const labelling = new Labelling(lines);
  const names = new Map<string, string>();
  for (const [declared, index, name] of header.matchAll(declaration)) {
    if ((names.get(index) ?? name) !== name) throw lines.unexpected(declared, "a number of its own for each label");
    names.set(index, name);
    labelling.declare(name);
  }
  for (let line = nextData(lines, inSection); line !== null; line = nextData(lines, inSection)) {
    const parts = /^(\d+)\s*:([\d\s]*)$/.exec(line);
    if (!parts) throw lines.unexpected(line, 'a state and the numbers of its labels, such as "7: 1 2"');
    const state = states.read(parts[1]);
    for (const index of parts[2].match(/\d+/g) ?? []) {
      const name = names.get(index);
      if (name === undefined) throw lines.unexpected(index, `the number of a label that line ${headerLine} declares`);
      labelling.add(name, state);
    }
  }
  return labelling.finish(headerLine);
}

function readStormLabels(lines: LineReader, states: StateNumbers): Labels {
  const headerLine = lines.number;
  const labelling = new Labelling(lines);
  for (let line = lines.next(); !/^#\s*END$/.test(line ?? ""); line = lines.next()) {
    if (line === null) throw lines.unexpected(line, "#END after the names of the labels");
    if (!line.startsWith("#")) for (const name of line.split(/\s+/)) labelling.declare(name);
  }
  for (let line = nextData(lines); line !== null; line = nextData(lines)) {
    const [number, ...names] = line.split(/\s+/);
    const state = states.read(number);
    for (const name of names) {
      if (!labelling.has(name)) throw lines.unexpected(name, "a label that stands between #DECLARATION and #END");
      labelling.add(name, state);
    }
  }
  return labelling.finish(headerLine);
}
