/** The variables of a transition from CPN Tools, during a search for its bindings. */

import type { Multisets } from "../../nets/multisets.js";
import type { Binding, FiringSink, Scope, Site } from "../../nets/plan.js";
import { recordMaker } from "../colour-sets.js";
import { chanceSoFar, inInstance, renewBudget } from "../ml/evaluation.js";
import type { Frame } from "../ml/patterns.js";
import { Uniform } from "../ml/uniform.js";
import { Raised, show, type Value } from "../ml/values.js";
import type { Variable } from "./declarations.js";
import { located } from "./file.js";

/** Where a part of a transition is written. */
export interface Written {
  readonly what: string;
  readonly line: number;
}

export interface Slot {
  readonly name: string;
  readonly index: number;
  readonly variable: Variable;
}

const NO_AMOUNTS: readonly never[] = [];

/** Their texts are made only for one who looks, as a trace does. A uniform draw has no value to show. */
function textsOf(slots: readonly Slot[], frame: Frame): Binding {
  const texts = (): Record<string, string> =>
    Object.fromEntries(
      slots
        .filter(({ index }) => !(frame[index] instanceof Uniform))
        .map(({ name, index, variable }) => [name, variable.setOf().text(frame[index]) ?? show(frame[index])]),
    );
  return new Proxy(
    {},
    {
      get: (_, name) => texts()[name as string],
      ownKeys: () => Object.keys(texts()),
      getOwnPropertyDescriptor: (_, name) => Object.getOwnPropertyDescriptor(texts(), name),
    },
  );
}

export class CpnVariables implements Scope {
  readonly frame: Frame = [null];
  readonly binding: Binding;
  readonly multisets: Multisets;
  /** While tokens are given: the transition's delay, and that plus the arc's. */
  delay = 0;
  arcDelay = 0;
  private readonly slots: readonly Slot[];
  private readonly withResults: Binding;
  private readonly instance: number;
  private readonly describe: (transition: string) => string;
  private current: Written = { what: "", line: 0 };

  /** `results` are those that the code segment gives. */
  constructor(
    bound: readonly Slot[],
    results: readonly Slot[],
    instance: number,
    describe: CpnVariables["describe"],
    multisets: Multisets,
  ) {
    this.multisets = multisets;
    this.slots = [...bound, ...results];
    this.binding = textsOf(bound, this.frame);
    this.withResults = textsOf(this.slots, this.frame);
    this.instance = instance;
    this.describe = describe;
  }

  /** Begins to evaluate an inscription. */
  enter(inscription: Written): Frame {
    this.current = inscription;
    renewBudget();
    return this.frame;
  }

  run(search: () => void, site: Site): void {
    try {
      inInstance(this.instance, search, site.moment);
    } catch (thrown) {
      throw located(thrown, `${this.describe(site.transition())}, in ${this.current.what}`, this.current.line);
    }
  }

  fire(contents: readonly number[], sink: FiringSink): void {
    const { weight, total } = chanceSoFar();
    sink.firing(this.withResults, contents, NO_AMOUNTS, weight, total);
  }

  /** As the record of a binding element. */
  values(): Value {
    const { slots, frame } = this;
    return recordMaker(slots.length > 0 ? slots.map(({ name }) => name) : undefined)(
      slots.map(({ index }) => frame[index]),
    );
  }

  snapshot(): () => void {
    const { frame, delay } = this;
    const saved = frame.slice();
    return () => {
      this.delay = delay;
      for (let slot = 0; slot < saved.length; slot++) frame[slot] = saved[slot];
    };
  }

  /** So that the order of a guard's tests doesn't matter. */
  postpone(thrown: unknown): (() => never) | undefined {
    if (!(thrown instanceof Raised)) return undefined;
    const { current } = this;
    return () => {
      this.current = current;
      throw thrown;
    };
  }
}
