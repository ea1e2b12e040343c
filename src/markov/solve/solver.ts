import { type Enclosure, exactly, relativeWidth } from "../../math/enclosure.js";
import { ZERO } from "../../math/rational.js";
import { type Fix, fix, option } from "../../text/advice.js";
import { InputError, LimitError } from "../../text/errors.js";
import { roughBytes, roughDuration } from "../../text/numbers.js";
import type { Executor } from "../executor.js";
import { DEFAULT_MAX_SECONDS, isOutOfMemory } from "../limits.js";
import type { Monitor } from "../monitor.js";
import { longestRow } from "./bounded/block.js";
import { solveWithBounds } from "./bounded/solve.js";
import { hasNoBounds } from "./bounded/sweep.js";
import { type ExactPlan, ExactPlanner, exactBytes } from "./exact/plan.js";
import { solveExactly } from "./exact/solve.js";
import { METHODS, type Method, type SolvedBy } from "./methods.js";
import type { Measure, System } from "./system.js";
import { solveByTextbook } from "./textbook.js";

export interface SolveOptions {
  /** "auto", the default, gives fractions if they are predicted to take a couple of seconds, and else bounds. */
  method?: Method;
  /**
   * The job fails with a LimitError after this time, and a solve that is predicted to take longer fails at once. Without it
   * only the prediction counts, against an hour.
   */
  maxSeconds?: number;
  /** Bytes that the job may use. One that would need more fails with a LimitError. No limit by default. */
  maxMemory?: number;
  /** @internal What "auto" may spend on fractions, if not the usual. */
  quickSeconds?: number;
  /** @internal Where large components are solved. By default, on this thread. */
  executor?: Executor;
}

export interface Evaluation {
  readonly method: SolvedBy;
  readonly values: Enclosure[];
}

/** In predicted seconds: what `auto` spends on fractions, and what it spends when bounds come out wide. */
export const AUTO_SECONDS = 2;
export const RESCUE_SECONDS = 30;
export const WIDE = 1e-6;
/** With a component of more states, `auto` skips the prediction, which would itself take a noticeable time. */
const HUGE_BLOCK = 200_000;
/** Below this, fractions for everything are sooner done than the other solver is started. */
const NEGLIGIBLE_SECONDS = 0.01;

export function checkMethod({ method = "auto" }: SolveOptions): void {
  if (!METHODS.includes(method))
    throw new InputError("bad-option", `There is no method "${method}". Use one of ${METHODS.join(", ")}.`);
}

/** For fractions that are predicted to take too long, or else too much memory. */
export function exactRefusal(seconds: number, bytes: number, options: SolveOptions, ...fixes: Fix[]): LimitError {
  const { maxSeconds = DEFAULT_MAX_SECONDS, maxMemory = Number.POSITIVE_INFINITY } = options;
  if (seconds <= maxSeconds) {
    const reason = `Exact fractions are predicted to need ${roughBytes(bytes)} of memory, and there is ${roughBytes(maxMemory)}.`;
    return new LimitError("out-of-memory", { reason, fixes });
  }
  if (!Number.isFinite(seconds))
    return new LimitError("too-slow", { reason: "Exact fractions are predicted to take too long.", fixes });
  return new LimitError("too-slow", {
    reason: `Exact fractions are predicted to take ${roughDuration(seconds)} or more.`,
    fixes: [...fixes, fix`raise ${option("maxSeconds")} (now ${maxSeconds})`],
  });
}

/** Chooses a method for a system, and runs it. */
export class Solver {
  private readonly system: System;
  private readonly options: SolveOptions;
  private readonly monitor: Monitor;
  private lazyPlanner?: ExactPlanner;

  constructor(system: System, options: SolveOptions, monitor: Monitor) {
    checkMethod(options);
    this.system = system;
    this.options = options;
    this.monitor = monitor;
  }

  private get planner(): ExactPlanner {
    this.lazyPlanner ??= new ExactPlanner(this.system);
    return this.lazyPlanner;
  }

  /** `derived` gives the numbers that will be made of the values, whose bounds must be narrow too. */
  async evaluate(
    measures: readonly Measure[],
    derived: (values: Enclosure[]) => Enclosure[] = () => [],
  ): Promise<Evaluation> {
    const { system, monitor } = this;
    const { method = "auto", quickSeconds = AUTO_SECONDS } = this.options;
    if (system.states.length === 0) {
      return { method: method === "auto" ? "exact" : method, values: measures.map(() => exactly(ZERO)) };
    }
    if (method === "textbook")
      return { method, values: (await solveByTextbook(system, measures, monitor)).map(exactly) };
    const essential = measures.filter((measure) => !measure.boundsSuffice);
    const takesAtMost = (seconds: number): boolean =>
      this.planner.seconds(essential, seconds) <= Math.min(seconds, this.options.maxSeconds ?? seconds) &&
      this.assessExact(essential).plan !== null;
    if (method !== "bounded") await monitor.report("predicting the cost");
    const huge = longestRow({ rowStart: system.blockStart }) > HUGE_BLOCK;
    if (method === "bounded" || (method === "auto" && (huge || !takesAtMost(quickSeconds)))) {
      try {
        const values = await this.evaluateWithBounds(measures);
        const narrow = [...values, ...derived(values)].every((value) => relativeWidth(value) <= WIDE);
        if (method === "bounded" || narrow || !takesAtMost(RESCUE_SECONDS)) return { method: "bounded", values };
      } catch (error) {
        if (!hasNoBounds(error) && !isOutOfMemory(error)) throw error;
        if (method === "bounded" || !takesAtMost(RESCUE_SECONDS))
          throw hasNoBounds(error) ? this.withWayOn(error, measures) : error;
      }
    }
    return { method: "exact", values: await this.evaluateEssentialsExactly(measures, essential) };
  }

  /** The predicted time and memory of fractions, and their plan unless those are too much. */
  private assessExact(measures: readonly Measure[]): { seconds: number; bytes: number; plan: ExactPlan | null } {
    const { maxSeconds = DEFAULT_MAX_SECONDS, maxMemory = Number.POSITIVE_INFINITY } = this.options;
    const seconds = this.planner.seconds(measures, maxSeconds);
    const plan = seconds <= maxSeconds ? this.planner.plan(maxSeconds) : null;
    const bytes = plan ? exactBytes(plan) : 0;
    return { seconds, bytes, plan: bytes <= maxMemory ? plan : null };
  }

  /** Points to fractions only if they would not be refused in turn. */
  private withWayOn({ code, reason }: LimitError, measures: readonly Measure[]): LimitError {
    const { seconds, bytes, plan } = this.assessExact(measures);
    if (!plan)
      return new LimitError(code, {
        reason: `${reason} ${exactRefusal(seconds, bytes, this.options).reason}`,
        fixes: ["use a smaller game"],
      });
    return new LimitError(code, {
      reason,
      fixes: [fix`use ${option("method", "exact")}, which is predicted to take ${roughDuration(seconds)}`],
    });
  }

  async evaluateExactly(measures: readonly Measure[]): Promise<Enclosure[]> {
    const { seconds, bytes, plan } = this.assessExact(measures);
    if (!plan) {
      // What can be factored can be bounded. Iterating on the rest may or may not prove anything.
      const bounds = fix`${this.planner.isFactorable() ? "use" : "try"} ${option("method", "bounded")} for proven bounds`;
      throw exactRefusal(seconds, bytes, this.options, bounds);
    }
    return (await solveExactly(plan, this.planner.bound, measures, this.monitor)).map(exactly);
  }

  private evaluateWithBounds(measures: readonly Measure[]): Promise<Enclosure[]> {
    return solveWithBounds(this.system, measures, this.options, this.monitor);
  }

  private async evaluateEssentialsExactly(
    measures: readonly Measure[],
    essential: readonly Measure[],
  ): Promise<Enclosure[]> {
    if (
      essential.length === measures.length ||
      this.planner.seconds(measures, NEGLIGIBLE_SECONDS) <= NEGLIGIBLE_SECONDS
    ) {
      return this.evaluateExactly(measures);
    }
    const fractions = await this.evaluateExactly(essential);
    try {
      const bounds = await this.evaluateWithBounds(measures.filter((measure) => measure.boundsSuffice));
      return measures.map((measure) => (measure.boundsSuffice ? bounds : fractions).shift() as Enclosure);
    } catch (error) {
      if (!hasNoBounds(error) && !isOutOfMemory(error)) throw error;
      return this.evaluateExactly(measures);
    }
  }
}
