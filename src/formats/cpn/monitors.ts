/** Reads CPN Tools' data collectors and breakpoints. */

import type { MonitoredRun, NetMonitors } from "../../nets/monitors.js";
import { NetoddsError, type Notice } from "../../text/errors.js";
import { quoted } from "../../text/safe.js";
import { listed } from "../../text/suggest.js";
import { childrenNamed, lineOf, type XmlElement } from "../../text/xml.js";
import { itemsOf, type Value } from "../ml/values.js";
import { type CpnFile, netFault } from "./file.js";
import type { FlatNet } from "./hierarchy.js";
import { MonitorCode, type MonitoredNet, type MonitorText, type WatchedNode } from "./monitor-code.js";
import { type Monitor, Monitoring } from "./monitoring.js";

/** By their numbers in a file. */
const TYPES = ["size", "breakpoint", "user", "collector", "file", "length", "count", "content", "enabled"] as const;
type MonitorType = (typeof TYPES)[number] | undefined;

const BREAKPOINTS: readonly MonitorType[] = ["breakpoint", "content", "enabled"];
const SIDE_EFFECTS: readonly MonitorType[] = ["user", "file"];

function typeOf({ attributes }: XmlElement): MonitorType {
  return TYPES[Number(attributes.type)];
}

function isSet({ element }: MonitorText, option: RegExp): boolean {
  return childrenNamed(element, "option").some(
    ({ attributes }) => option.test(attributes.name) && attributes.value === "true",
  );
}

function damaged(name: string, fault: string, where: XmlElement): NetoddsError {
  return netFault(`The monitor ${quoted(name)} ${fault}. Make it again in CPN Tools.`, where);
}

function textOf(element: XmlElement, { nodesById }: FlatNet): MonitorText {
  const { name = "" } = element.attributes;
  const nodes = childrenNamed(element, "node").map((node) => {
    const found = nodesById.get(`${node.attributes.pageinstanceidref} ${node.attributes.idref}`);
    if (!found) throw damaged(name, "watches a node that the net lacks", node);
    return found;
  });
  const tagged = (tag: string): WatchedNode[] => nodes.filter((node) => node.element.name === tag);
  return { name, element, places: tagged("place"), transitions: tagged("trans") };
}

/** The one node that a standard monitor is about. */
function subjectOf({ name, element }: MonitorText, nodes: readonly WatchedNode[]): number {
  if (nodes.length === 0) throw damaged(name, "watches nothing", element);
  return nodes[0].index;
}

/** Looks at its place at the start, and after each firing of its transitions. */
function watchingPlace(
  text: MonitorText,
  look: (run: MonitoredRun, place: number) => Value | undefined,
): Pick<Monitor, "start" | "fired"> {
  const place = subjectOf(text, text.places);
  const watched = new Set(text.transitions.map(({ index }) => index));
  return {
    start: (run) => look(run, place),
    // With time, a further look does no harm, so it is right whichever transitions the file lists.
    fired: (run, { transition }) =>
      run.clock || watched.size === 0 || watched.has(transition) ? look(run, place) : undefined,
  };
}

function listLength({ places }: MonitoredNet, { piles, multisets }: MonitoredRun, place: number): number {
  let length = 0;
  piles[place].visitAll((colour, count) => {
    length += count * itemsOf(places[place].valueFor(colour, multisets)).length;
  });
  return length;
}

function readMonitor(element: XmlElement, net: MonitoredNet, code: MonitorCode): Monitor {
  const text = textOf(element, net.flat);
  const { name, transitions } = text;
  const overTime = { name, kind: "average", isTimed: true } as const;
  switch (typeOf(element)) {
    case "size":
      return { ...overTime, ...watchingPlace(text, ({ piles }, place) => piles[place].size) };
    case "length":
      return { ...overTime, ...watchingPlace(text, (run, place) => listLength(net, run, place)) };
    case "count": {
      const counted = new Set([subjectOf(text, transitions), ...transitions.map(({ index }) => index)]);
      return { name, kind: "count", fired: (_, { transition }) => (counted.has(transition) ? 1 : undefined) };
    }
    case "collector":
      return code.collector(text, isSet(text, /^Timed$/));
    case "breakpoint":
      return code.breakpoint(text);
    case "content": {
      // It is asked after every step, and so not of the initial marking.
      const [place, ifEmpty] = [subjectOf(text, text.places), isSet(text, /empty/i)];
      return { name, kind: "breakpoint", fired: ({ piles }) => (piles[place].size === 0) === ifEmpty || undefined };
    }
    case "enabled": {
      const [transition, ifEnabled] = [subjectOf(text, transitions), isSet(text, /enabled/i)];
      return { name, kind: "breakpoint", examined: (run) => run.isEnabled(transition) === ifEnabled || undefined };
    }
    default:
      throw damaged(name, "is of no known kind", element);
  }
}

/** Its fault shows only in a simulation, since an exact analysis has no need of it. */
function failingBreakpoint({ attributes }: XmlElement, fault: NetoddsError): Monitor {
  const start = (): never => {
    throw fault;
  };
  return { name: attributes.name, kind: "breakpoint", start };
}

function sideEffectWarnings(elements: readonly XmlElement[]): Notice[] {
  if (elements.length === 0) return [];
  const names = listed(elements.map(({ attributes }) => attributes.name));
  const message = `Monitors that only write files or run the user's own code are skipped: ${names}.`;
  return [{ code: "skipped-monitor", message, line: lineOf(elements[0]) }];
}

/** A collector that can't be run is left out. A breakpoint that can't be would change the runs, and so fails them. */
export function readMonitors({ monitors: elements }: CpnFile, net: MonitoredNet): NetMonitors | undefined {
  if (elements.length === 0) return undefined;
  const isSkipped = (element: XmlElement): boolean => SIDE_EFFECTS.includes(typeOf(element));
  const code = new MonitorCode(net);
  const monitors: Monitor[] = [];
  const warnings: Notice[] = [];
  for (const element of elements) {
    if (isSkipped(element)) continue;
    try {
      const monitor = readMonitor(element, net, code);
      monitors.push(monitor);
      if (monitor.kind !== "breakpoint") code.declare(monitor);
    } catch (error) {
      if (!(error instanceof NetoddsError)) throw error;
      if (BREAKPOINTS.includes(typeOf(element))) monitors.push(failingBreakpoint(element, error));
      else warnings.push({ code: "skipped-monitor", message: `${error.message} It is skipped.`, line: error.line });
    }
  }
  return {
    collectors: monitors.filter(({ kind }) => kind !== "breakpoint").map(({ name }) => name),
    breakpoints: monitors.filter(({ kind }) => kind === "breakpoint").map(({ name }) => name),
    warnings: [...warnings, ...sideEffectWarnings(elements.filter(isSkipped))],
    readsBindings: new Set(monitors.flatMap(({ reads }) => reads?.transitions ?? [])),
    follow: (run) => new Monitoring(monitors, run, code),
  };
}
