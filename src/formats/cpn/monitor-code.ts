/** The ML of data collectors and breakpoints: what it can name, and what its functions are given. */

import type { MonitoredRun } from "../../nets/monitors.js";
import { quoted } from "../../text/safe.js";
import type { XmlElement } from "../../text/xml.js";
import { Compiler, truth } from "../ml/compiler.js";
import { inInstance } from "../ml/evaluation.js";
import { globalConstructor, globalValue, type Names } from "../ml/scope.js";
import { asTime, stampedAt } from "../ml/time.js";
import { call, listOf, Tagged, type Value } from "../ml/values.js";
import type { Declarations } from "./declarations.js";
import { functionsOf, labelOf, netFault, within } from "./file.js";
import { type FlatNet, identifier, type NetNode } from "./hierarchy.js";
import type { Firing, Monitor, Monitoring } from "./monitoring.js";
import type { PlaceTokens } from "./place-tokens.js";
import { FIGURES } from "./statistics.js";

export interface MonitoredNet {
  readonly declarations: Declarations;
  readonly flat: FlatNet;
  readonly places: readonly PlaceTokens[];
  readonly areTimed: readonly boolean[];
}

export type WatchedNode = NetNode & { readonly index: number };

/** A monitor as its file has it. */
export interface MonitorText {
  readonly name: string;
  readonly element: XmlElement;
  readonly places: readonly WatchedNode[];
  readonly transitions: readonly WatchedNode[];
}

/** It is given the binding element, if there is one, and then the markings. */
type MonitorFunction = (run: MonitoredRun, bindingElement?: Value) => Value;

/** As ML knows it: up to the first character that no name can have. */
function mlName(text: string): string {
  return /^[\w']*/.exec(identifier(text))?.[0] ?? "";
}

function nodeName({ page, element }: NetNode): string {
  return `${mlName(page)}'${mlName(labelOf(element))}`;
}

/** In the order in which the functions name their markings, or else in that of the places' names. */
function placesInOrder(monitor: MonitorText): WatchedNode[] {
  const code = functionsOf(monitor.element)
    .map(({ text }) => text)
    .join();
  const positionOf = (place: WatchedNode): number => code.indexOf(`${nodeName(place)}_${place.instance}_mark`);
  return monitor.places.every((place) => positionOf(place) >= 0)
    ? monitor.places.toSorted((a, b) => positionOf(a) - positionOf(b))
    : monitor.places.toSorted((a, b) => (a.name < b.name ? -1 : 1));
}

export class MonitorCode {
  /** The run for which functions are being called. */
  current?: Monitoring;
  private readonly net: MonitoredNet;
  /** The binding elements, and the figures of the collectors so far. */
  private readonly names: Names;

  constructor(net: MonitoredNet) {
    this.net = net;
    this.names = new Map(net.flat.transitions.map(nodeName).map((name) => [name, globalConstructor(name, () => ({}))]));
  }

  /** Lets later monitors ask a collector what it has observed. */
  declare(collector: Monitor): void {
    for (const figure of FIGURES) {
      const value = (): Value => {
        const monitoring = this.current as Monitoring;
        return monitoring.statisticsOf(collector).figure(figure, monitoring.run.time);
      };
      this.names.set(`${mlName(collector.name)}.${figure}`, globalValue(value));
    }
  }

  breakpoint(text: MonitorText): Monitor {
    return { name: text.name, kind: "breakpoint", ...this.observing(text, this.compiled(text, "pred"), () => true) };
  }

  collector(text: MonitorText, isTimed: boolean): Monitor {
    const [pred, obs, init, stop] = ["pred", "obs", "init", "stop"].map((name) => this.compiled(text, name));
    return {
      name: text.name,
      kind: "average",
      isTimed,
      ...this.observing(text, pred, obs),
      // These two give an option.
      start: (run) => (init(run) as Tagged).argument,
      finish: (run) => (stop(run) as Tagged).argument,
    };
  }

  /** After each firing of its transitions, or of any if it names none, it observes `obs` if `pred` holds. */
  private observing(
    { places, transitions }: MonitorText,
    pred: MonitorFunction,
    obs: MonitorFunction,
  ): Pick<Monitor, "reads" | "fired"> {
    const byIndex = new Map(transitions.map((node) => [node.index, { ...node, tag: nodeName(node) }]));
    return {
      reads: { transitions: [...byIndex.keys()], places: places.map(({ index }) => index) },
      fired(run, { transition, values }: Firing) {
        const node = byIndex.get(transition);
        if (!node && byIndex.size > 0) return undefined;
        const bindingElement = node && new Tagged(node.tag, [node.instance, values]);
        return truth(pred(run, bindingElement)) ? obs(run, bindingElement) : undefined;
      },
    };
  }

  private compiled(monitor: MonitorText, name: string): MonitorFunction {
    const subject = (): string => `The monitor ${quoted(monitor.name)}`;
    const declared = functionsOf(monitor.element).find(({ text }) =>
      new RegExp(`\\b(fun|val)\\s+${name}\\b`).test(text),
    );
    if (!declared)
      throw netFault(`${subject()} lacks its function "${name}". Make it again in CPN Tools.`, monitor.element);
    const code = within(subject, declared.line, () =>
      new Compiler(this.net.declarations.readApart(declared, new Map(this.names))).nameCode(name),
    );
    const places = placesInOrder(monitor);
    return (run, bindingElement) => {
      const markings = places.map(({ index }) => this.markingOf(run, index));
      const given = bindingElement ? [bindingElement, ...markings] : markings;
      const evaluate = (): Value => call(code([null]), given.length === 1 ? given[0] : given);
      return within(subject, declared.line, () => inInstance(undefined, evaluate, run));
    };
  }

  private markingOf({ piles, multisets }: MonitoredRun, place: number): Value {
    const { places, areTimed, declarations } = this.net;
    return listOf(
      piles[place].stampedTokens().map(({ colour, readyAt }) => {
        const token = places[place].valueFor(colour, multisets);
        return areTimed[place] ? stampedAt(token, asTime(readyAt, declarations.hasRealTime)) : token;
      }),
    );
  }
}
