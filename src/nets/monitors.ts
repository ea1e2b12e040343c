/** Figures that a net's own file asks of each run, and conditions on which it stops one. */

import type { Clock } from "../markov/model.js";
import type { Notice } from "../text/errors.js";
import type { Multisets } from "./multisets.js";
import type { Run } from "./piled-transition.js";

export interface MonitoredRun extends Run {
  readonly multisets: Multisets;
  readonly clock?: Clock;
  isEnabled(transition: number): boolean;
}

/** Follows one run. Those methods that give a boolean tell whether the run is to stop. */
export interface RunMonitor {
  /** Once the piles are filled. */
  start(): boolean;
  /** `values` are those of its scope, if it is one of those whose bindings are read. */
  fired(transition: number, values: unknown): boolean;
  /** Whenever it is known anew what is enabled. */
  examined(): boolean;
  /** Gives what each collector found, or NaN. */
  finish(): number[];
}

export interface NetMonitors {
  readonly collectors: readonly string[];
  readonly breakpoints: readonly string[];
  /** About those that are not run. */
  readonly warnings: readonly Notice[];
  /** The transitions whose variables are read. */
  readonly readsBindings: ReadonlySet<number>;
  /** Before the piles are filled. */
  follow(run: MonitoredRun): RunMonitor;
}
