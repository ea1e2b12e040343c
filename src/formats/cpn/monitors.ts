/** CPN Tools' data collectors and breakpoints. */

import type { MonitoredRun, NetMonitors, RunMonitor } from "../../nets/monitors.js";
import { NetoddsError, type Notice } from "../../text/errors.js";
import { quoted } from "../../text/safe.js";
import { listed } from "../../text/suggest.js";
import { childrenNamed, elementsIn, lineOf, type XmlElement } from "../../text/xml.js";
import { Compiler, truth } from "../ml/compiler.js";
import { inInstance } from "../ml/evaluation.js";
import { globalConstructor, globalValue, type Names } from "../ml/scope.js";
import { asTime, stampedAt } from "../ml/time.js";
import { call, itemsOf, listOf, Tagged, type Value } from "../ml/values.js";
import type { Declarations } from "./declarations.js";
import { type CpnFile, labelOf, mlIn, netFault, within } from "./file.js";
import { type FlatNet, identifier, type NetNode } from "./hierarchy.js";
import type { PlaceTokens } from "./place-tokens.js";
import { FIGURES, Statistics } from "./statistics.js";

export interface MonitoredNet {
  readonly declarations: Declarations;
  readonly flat: FlatNet;
  readonly places: readonly PlaceTokens[];
  readonly areTimed: readonly boolean[];
}

/** `tag` is what ML calls it. */
type Node = NetNode & { readonly index: number; readonly tag: string };

/** A firing of one of a monitor's transitions. */
interface Occurrence {
  readonly transition: Node;
  readonly values: Value;
}

/** Each function gives an observation, if it makes one. For a breakpoint, any observation stops the run. */
interface Monitor {
  readonly name: string;
  readonly kind: "average" | "count" | "breakpoint";
  readonly transitions: readonly Node[];
  /** Whether each observation weighs as much as the time that it stands. */
  readonly isTimed?: boolean;
  /** The places whose stamps it reads. It then reads bindings too. */
  readonly reads?: readonly Node[];
  start?(run: MonitoredRun): Value | undefined;
  fired?(run: MonitoredRun, occurrence: Occurrence): Value | undefined;
  examined?(run: MonitoredRun): Value | undefined;
  finish?(run: MonitoredRun): Value | undefined;
}

const TYPES = ["size", "breakpoint", "user", "collector", "file", "length", "count", "content", "enabled"] as const;

/** As ML knows it: up to the first character that no name can have. */
function mlName(text: string): string {
  return /^[\w']*/.exec(identifier(text))?.[0] ?? "";
}

function nodeName({ page, element }: NetNode): string {
  return `${mlName(page)}'${mlName(labelOf(element))}`;
}

function monitorsIn(block: XmlElement): XmlElement[] {
  if (block.attributes.disabled === "true") return [];
  return block.name === "monitor" ? [block] : elementsIn(block).flatMap(monitorsIn);
}

class MonitorReader {
  /** Of the run that is being followed: all that each collector has observed, by name. */
  current?: { run: MonitoredRun; statistics: ReadonlyMap<string, Statistics> };
  private readonly net: MonitoredNet;
  /** The binding elements, and the functions of the collectors so far. */
  private readonly names: Names;

  constructor(net: MonitoredNet) {
    this.net = net;
    this.names = new Map(net.flat.transitions.map(nodeName).map((name) => [name, globalConstructor(name, () => ({}))]));
  }

  /** Undefined if it only has side effects. */
  read(element: XmlElement): Monitor | undefined {
    const { name = "", type } = element.attributes;
    const kind = TYPES[Number(type)];
    if (kind === "user" || kind === "file") return undefined;
    const nodes = childrenNamed(element, "node").map((node) => {
      const found = this.net.flat.nodesById.get(`${node.attributes.pageinstanceidref} ${node.attributes.idref}`);
      if (found) return { ...found, tag: nodeName(found) };
      throw netFault(
        `The monitor ${quoted(name)} watches a node that the net lacks. Make it again in CPN Tools.`,
        node,
      );
    });
    const [places, transitions] = ["place", "trans"].map((tag) => nodes.filter((node) => node.element.name === tag));
    const isSet = (option: RegExp): boolean =>
      childrenNamed(element, "option").some(
        ({ attributes }) => option.test(attributes.name) && attributes.value === "true",
      );
    const [watched] =
      kind === "enabled"
        ? transitions
        : kind === "collector" || kind === "breakpoint"
          ? [element]
          : kind === "count"
            ? transitions
            : places;
    if (!kind || !watched)
      throw netFault(
        `The monitor ${quoted(name)} is of no known kind, or watches nothing. Make it again in CPN Tools.`,
        element,
      );
    const { index } = watched as Node;
    const always = (look: (run: MonitoredRun) => Value | undefined): Partial<Monitor> => ({ start: look, fired: look });
    const collector = { name, kind: "average", transitions, isTimed: true } as const;
    const breakpoint = { name, kind: "breakpoint", transitions } as const;
    switch (kind) {
      case "size":
        return { ...collector, ...always(({ piles }) => piles[index].size) };
      case "length":
        return { ...collector, ...always((run) => this.listLength(run, index)) };
      case "count":
        return { name, kind, transitions, fired: () => 1 };
      case "content": {
        const ifEmpty = isSet(/empty/i);
        return { ...breakpoint, ...always(({ piles }) => (piles[index].size === 0) === ifEmpty || undefined) };
      }
      case "enabled": {
        const ifEnabled = isSet(/enabled/i);
        return { ...breakpoint, examined: (run) => run.isEnabled(index) === ifEnabled || undefined };
      }
      default:
        return {
          ...(kind === "collector" ? { ...collector, isTimed: isSet(/^Timed$/) } : breakpoint),
          ...this.functionsOf(element, places, kind === "collector"),
        };
    }
  }

  /** Later monitors may ask a collector what it has observed. */
  declare({ name }: Monitor): void {
    for (const figure of FIGURES) {
      const value = (): Value => {
        const { run, statistics } = this.current as NonNullable<MonitorReader["current"]>;
        return (statistics.get(name) as Statistics).figure(figure, run.time);
      };
      this.names.set(`${mlName(name)}.${figure}`, globalValue(value));
    }
  }

  private listLength({ piles, multisets }: MonitoredRun, place: number): number {
    let length = 0;
    piles[place].visitAll((colour, count) => {
      length += count * itemsOf(this.net.places[place].valueFor(colour, multisets)).length;
    });
    return length;
  }

  private markingOf({ piles, multisets }: MonitoredRun, { index }: Node): Value {
    const { places, areTimed, declarations } = this.net;
    return listOf(
      piles[index].stampedTokens().map(({ colour, readyAt }) => {
        const token = places[index].valueFor(colour, multisets);
        return areTimed[index] ? stampedAt(token, asTime(readyAt, declarations.hasRealTime)) : token;
      }),
    );
  }

  private functionsOf(element: XmlElement, places: readonly Node[], collects: boolean): Partial<Monitor> {
    const texts = childrenNamed(element, "declaration").flatMap((part) => childrenNamed(part, "ml").map(mlIn));
    const subject = (): string => `The monitor ${quoted(element.attributes.name)}`;
    // The functions name the markings in the order in which they get them, which is otherwise that of the names.
    const all = texts.map(({ text }) => text).join();
    const positionOf = (place: Node): number => all.indexOf(`${place.tag}_${place.instance}_mark`);
    const reads = places.toSorted((a, b) =>
      places.every((place) => positionOf(place) >= 0) ? positionOf(a) - positionOf(b) : a.name < b.name ? -1 : 1,
    );
    const named = (name: string): ((run: MonitoredRun, occurrence?: Occurrence) => Value) => {
      const declared = texts.find(({ text }) => new RegExp(`\\b(fun|val)\\s+${name}\\b`).test(text));
      if (!declared) throw netFault(`${subject()} lacks its function "${name}". Make it again in CPN Tools.`, element);
      const value = within(subject, declared.line, () =>
        new Compiler(this.net.declarations.readApart(declared, new Map(this.names))).nameCode(name),
      );
      return (run, occurrence) => {
        const { transition, values } = occurrence ?? {};
        const bound = transition ? [new Tagged(transition.tag, [transition.instance, values as Value])] : [];
        const given = [...bound, ...reads.map((place) => this.markingOf(run, place))];
        const evaluate = (): Value => call(value([null]), given.length === 1 ? given[0] : given);
        return within(subject, declared.line, () => inInstance(undefined, evaluate, run));
      };
    };
    const [pred, obs] = [named("pred"), collects ? named("obs") : () => true];
    const [start, finish] = (collects ? ["init", "stop"] : []).map(named);
    const watchesTransitions = childrenNamed(element, "node").length > places.length;
    const optional = (look: typeof pred) => (run: MonitoredRun) => (look(run) as Tagged).argument;
    return {
      reads,
      start: start && optional(start),
      finish: finish && optional(finish),
      fired(run, occurrence) {
        const given = watchesTransitions ? occurrence : undefined;
        return truth(pred(run, given)) ? obs(run, given) : undefined;
      },
    };
  }
}

function follow(monitors: readonly Monitor[], reader: MonitorReader, run: MonitoredRun): RunMonitor {
  const keeping = (since: number): Statistics[] =>
    monitors.map(({ isTimed = false }) => new Statistics(isTimed && run.clock !== undefined, since));
  // Its own functions see all that a collector has observed, since they compare that with the clock.
  const [whole, counted] = [keeping(0), keeping(run.clock?.warmUp ?? 0)];
  const current = { run, statistics: new Map(monitors.map(({ name }, index) => [name, whole[index]])) };
  for (const { index } of monitors.flatMap(({ reads = [] }) => reads)) run.piles[index].keepStamps();

  /** Whether a breakpoint was met. */
  function observe(look: (monitor: Monitor) => Value | undefined): boolean {
    let isBroken = false;
    reader.current = current;
    for (let index = 0; index < monitors.length; index++) {
      const value = look(monitors[index]);
      if (value === undefined) continue;
      if (monitors[index].kind === "breakpoint") isBroken = true;
      else for (const statistics of [whole[index], counted[index]]) statistics.observe(value, run.time);
    }
    return isBroken;
  }

  return {
    start: () => observe((monitor) => monitor.start?.(run)),
    examined: () => observe((monitor) => monitor.examined?.(run)),
    fired: (number, values) =>
      observe(({ transitions, fired, reads, kind }) => {
        const transition = transitions.find(({ index }) => index === number);
        // One that only looks at a place is right whichever transitions its file lists.
        const looksAlways = transitions.length === 0 || (!reads && kind !== "count" && run.clock);
        return transition || looksAlways ? fired?.(run, { transition, values } as Occurrence) : undefined;
      }),
    finish() {
      observe((monitor) => monitor.finish?.(run));
      return monitors.flatMap(({ kind }, index) =>
        kind === "breakpoint" ? [] : kind === "count" ? counted[index].count : counted[index].average(run.time),
      );
    },
  };
}

/** A collector that can't be run is left out. A breakpoint that can't be would change the runs, and so fails them. */
export function readMonitors(file: CpnFile, net: MonitoredNet): NetMonitors | undefined {
  const elements = childrenNamed(file.net, "monitorblock").flatMap(monitorsIn);
  if (elements.length === 0) return undefined;
  const [reader, monitors, skipped, warnings] = [
    new MonitorReader(net),
    [] as Monitor[],
    [] as XmlElement[],
    [] as Notice[],
  ];
  for (const element of elements) {
    const { name, type } = element.attributes;
    try {
      const monitor = reader.read(element);
      if (monitor) monitors.push(monitor);
      else skipped.push(element);
      if (monitor && monitor.kind !== "breakpoint") reader.declare(monitor);
    } catch (error) {
      if (!(error instanceof NetoddsError)) throw error;
      const start = (): never => {
        throw error;
      };
      if (["breakpoint", "content", "enabled"].includes(TYPES[Number(type)]))
        monitors.push({ name, kind: "breakpoint", transitions: [], start });
      else warnings.push({ code: "skipped-monitor", message: `${error.message} It is skipped.`, line: error.line });
    }
  }
  if (skipped.length > 0) {
    const names = listed(skipped.map(({ attributes }) => attributes.name));
    const message = `Monitors that only write files or run the user's own code are skipped: ${names}.`;
    warnings.push({ code: "skipped-monitor", message, line: lineOf(skipped[0]) });
  }
  const namesOf = (breaks: boolean): string[] =>
    monitors.filter(({ kind }) => (kind === "breakpoint") === breaks).map(({ name }) => name);
  return {
    collectors: namesOf(false),
    breakpoints: namesOf(true),
    warnings,
    readsBindings: new Set(
      monitors.flatMap(({ reads, transitions }) => (reads ? transitions.map(({ index }) => index) : [])),
    ),
    follow: (run) => follow(monitors, reader, run),
  };
}
