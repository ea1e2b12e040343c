/** Follows a run with a file's monitors. */

import type { MonitoredRun, RunMonitor } from "../../nets/monitors.js";
import type { Value } from "../ml/values.js";
import { Statistics } from "./statistics.js";

export interface Firing {
  readonly transition: number;
  /** Of its variables, if some monitor reads them. */
  readonly values: Value;
}

/** Each function gives an observation, if it makes one. For a breakpoint, any observation stops the run. */
export interface Monitor {
  readonly name: string;
  readonly kind: "average" | "count" | "breakpoint";
  /** Whether each observation weighs as much as the time that it stands. */
  readonly isTimed?: boolean;
  /** The transitions whose variables it reads, and the places whose stamps it does. */
  readonly reads?: { readonly transitions: readonly number[]; readonly places: readonly number[] };
  start?(run: MonitoredRun): Value | undefined;
  fired?(run: MonitoredRun, firing: Firing): Value | undefined;
  examined?(run: MonitoredRun): Value | undefined;
  finish?(run: MonitoredRun): Value | undefined;
}

interface Observer {
  readonly monitor: Monitor;
  /** Monitors' functions see all that was observed, since they compare that with the clock. */
  readonly whole: Statistics;
  readonly afterWarmUp: Statistics;
}

export class Monitoring implements RunMonitor {
  readonly run: MonitoredRun;
  private readonly observers: readonly Observer[];
  private readonly shared: { current?: Monitoring };

  /** `shared` is where the monitors' functions find the run that they are called for. */
  constructor(monitors: readonly Monitor[], run: MonitoredRun, shared: { current?: Monitoring }) {
    this.run = run;
    this.shared = shared;
    this.observers = monitors.map((monitor) => {
      const isTimed = monitor.isTimed === true && run.clock !== undefined;
      return { monitor, whole: new Statistics(isTimed), afterWarmUp: new Statistics(isTimed, run.clock?.warmUp) };
    });
    for (const place of monitors.flatMap(({ reads }) => reads?.places ?? [])) run.piles[place].keepStamps();
  }

  statisticsOf(collector: Monitor): Statistics {
    return (this.observers.find(({ monitor }) => monitor === collector) as Observer).whole;
  }

  start(): boolean {
    return this.observe((monitor) => monitor.start?.(this.run));
  }

  examined(): boolean {
    return this.observe((monitor) => monitor.examined?.(this.run));
  }

  fired(transition: number, values: unknown): boolean {
    const firing = { transition, values: values as Value };
    return this.observe((monitor) => monitor.fired?.(this.run, firing));
  }

  finish(): number[] {
    this.observe((monitor) => monitor.finish?.(this.run));
    return this.observers
      .filter(({ monitor }) => monitor.kind !== "breakpoint")
      .map(({ monitor, afterWarmUp }) =>
        monitor.kind === "count" ? afterWarmUp.count : afterWarmUp.average(this.run.time),
      );
  }

  /** Tells whether a breakpoint was met. */
  private observe(look: (monitor: Monitor) => Value | undefined): boolean {
    let isBroken = false;
    this.shared.current = this;
    for (const { monitor, whole, afterWarmUp } of this.observers) {
      const value = look(monitor);
      if (value === undefined) continue;
      if (monitor.kind === "breakpoint") isBroken = true;
      else {
        whole.observe(value, this.run.time);
        afterWarmUp.observe(value, this.run.time);
      }
    }
    return isBroken;
  }
}
