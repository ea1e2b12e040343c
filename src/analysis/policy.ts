/** A policy as a table from states to choices, and a game that is played by one. */

import type { ExploreOptions } from "../markov/explore.js";
import { NO_SINK, type StepSink } from "../markov/model.js";
import type { Monitor } from "../markov/monitor.js";
import type { Amount } from "../math/rational.js";
import type { Weight } from "../math/weights.js";
import { asRead, CsvTable, csvText } from "../text/csv.js";
import { InputError } from "../text/errors.js";
import { printable, quoted, quotedState } from "../text/safe.js";
import { listed, suggestion } from "../text/suggest.js";
import type { Chooser, Game, PlayableGame, PlayableSettings } from "./game.js";
import { type GameModel, identify, modelLike, ONLY_SEAT } from "./game-model.js";
import { StateGraph } from "./state-graph.js";

export interface PolicyRow {
  state: string;
  choice: string;
  /** In the file that it was read from. */
  line?: number;
}

/** @internal A policy as plain data, for another thread. */
export type PolicyTable = Pick<Policy, "rows" | "source">;

/** What to choose in each state. */
export class Policy {
  /** @internal The file that it was read from. */
  readonly source?: string;
  private given: readonly PolicyRow[] | (() => PolicyRow[]);
  private byState?: Map<string, PolicyRow>;

  /** @internal A large table is put in words only if somebody looks at it. */
  constructor(rows: readonly PolicyRow[] | (() => PolicyRow[]), source?: string) {
    this.given = rows;
    this.source = source;
  }

  get rows(): readonly PolicyRow[] {
    if (typeof this.given === "function") this.given = this.given();
    return this.given;
  }

  /** The text of a policy file. */
  toCsv(): string {
    const records = this.rows.map(({ state, choice }) => ({ state: csvText(state), choice: csvText(choice) }));
    return [...CsvTable.lines(records, ["state", "choice"])].join("");
  }

  toJSON(): readonly PolicyRow[] {
    return this.rows;
  }

  /** @internal */
  static fromTable({ rows, source }: PolicyTable): Policy {
    return new Policy(rows, source);
  }

  /** @internal */
  toTable(): PolicyTable {
    return { rows: this.rows, source: this.source };
  }

  /** @internal */
  rowFor(state: string): PolicyRow | undefined {
    if (!this.byState) {
      const byState = new Map<string, PolicyRow>();
      for (const row of this.rows) {
        const earlier = byState.get(asRead(row.state));
        if (earlier && earlier.choice !== row.choice) {
          throw this.fault(
            `The state ${quotedState(row.state)} already has another choice${earlier.line ? `, on line ${earlier.line}` : ""}. Keep one.`,
            row,
          );
        }
        byState.set(asRead(row.state), earlier ?? row);
      }
      this.byState = byState;
    }
    return this.byState.get(asRead(state));
  }

  /** @internal */
  readonly choose = (state: string, choices: readonly string[]): number => {
    const row = this.rowFor(state);
    if (!row) {
      const fix = `Add a row for it after this line, with one of ${listed(choices)}.`;
      throw this.fault(
        `The policy has no row for the state ${quotedState(state)}, which it reaches. ${fix}`,
        this.rows.at(-1),
      );
    }
    const index = choices.findIndex((choice) => printable(choice) === printable(row.choice));
    if (index >= 0) return index;
    const alike = choices.filter((choice) => asRead(choice) === asRead(row.choice));
    if (alike.length === 1) return choices.indexOf(alike[0]);
    const fix = choices.length > 0 ? suggestion(row.choice, choices) : "Nobody chooses there, so remove the row.";
    throw this.fault(`${quoted(row.choice)} is not possible in the state ${quotedState(state)}. ${fix}`, row);
  };

  /** @internal */
  fault(message: string, row?: PolicyRow): InputError {
    return new InputError("bad-policy", message, { source: this.source, line: row?.line });
  }
}

/** What a pick can be besides a choice's index: left to chance, or left open. */
export const [AT_RANDOM, OPEN] = [-1, -2];

/** Passes on the branches of one choice, or of all as one. */
class ChoiceFilter implements StepSink {
  wanted = 0;
  current = -1;
  /** The steps of the choices before the wanted one. */
  skipped = 0;
  sink!: StepSink;

  choice(label: number): void {
    this.current++;
    if (this.wanted === OPEN) this.sink.choice(label);
  }

  step(next: Int32Array, length: number, weight: Weight, label: number): void {
    if (this.passes()) this.sink.step(next, length, weight, label);
    else if (this.current < this.wanted) this.skipped++;
  }

  earn(reward: number, amount: Amount, weight: Weight): void {
    if (this.passes()) this.sink.earn(reward, amount, weight);
  }

  private passes(): boolean {
    return this.wanted < 0 || Math.max(0, this.current) === this.wanted;
  }
}

/** A model that in each state takes the choice that `pick` gives. */
export function deciding(model: GameModel, pick: (state: Int32Array) => number): GameModel {
  const filter = new ChoiceFilter();
  const expand: GameModel["expand"] = (state, length, sink) => {
    Object.assign(filter, { wanted: pick(state.subarray(0, length)), current: -1, skipped: 0, sink });
    return model.expand(state, length, filter);
  };
  const { observe, drawOf } = model;
  const ownStep = (state: Int32Array, step: number): number => {
    expand(state, state.length, NO_SINK);
    return filter.skipped + step;
  };
  return modelLike(model, {
    expand,
    choiceNames: (state) => (pick(state) === OPEN ? (model.choiceNames?.(state) ?? []) : []),
    observe: observe && ((state) => ({ ...observe.call(model, state), ...(pick(state) !== OPEN && { choices: [] }) })),
    bindingTerms: (state, step) => model.bindingTerms?.(state, ownStep(state, step)) ?? [],
    bindingOf: (state, step) => model.bindingOf?.(state, ownStep(state, step)) ?? {},
    drawOf: drawOf && ((state, step, random) => drawOf.call(model, state, ownStep(state, step), random)),
  });
}

/** How each seat that has no say in the aim plays. */
export type Seats = Readonly<Record<string, Policy | "random">>;

/** The same game, with some seats bound to their own ways, and any others to `policy`. */
export function playedBy<Played extends Game & Partial<PlayableGame>>(
  game: Played,
  policy?: Policy,
  seats: Seats = {},
): Played {
  if (!policy && Object.keys(seats).length === 0) return game;
  const wayOf = (seat = ONLY_SEAT): Seats[string] | undefined => (Object.hasOwn(seats, seat) ? seats[seat] : policy);
  return {
    ...game,
    hasChoices: game.hasChoices && !policy,
    createModel() {
      const model = game.createModel();
      return deciding(model, (state) => {
        const way = wayOf(model.seatIn?.(state, state.length));
        if (typeof way !== "object") return way ? AT_RANDOM : OPEN;
        const choices = model.choiceNames?.(state) ?? [];
        return choices.length < 2 ? 0 : way.choose(identify(model, state), choices);
      });
    },
    createPlayable(settings: PlayableSettings = {}) {
      const choose: Chooser = (state, choices, seat) => {
        const way = wayOf(seat);
        return way === "random"
          ? undefined
          : way
            ? way.choose(state, choices)
            : settings.choose?.(state, choices, seat);
      };
      return game.createPlayable?.({ ...settings, choose });
    },
  };
}

/** The choices in each state that the game reaches, and that the policy has a row for. */
async function exploredChoices(
  graph: StateGraph,
  policy: Policy,
  monitor: Monitor,
): Promise<(state: string) => string[] | undefined> {
  const numbers = new Map<string, number>();
  for (let state = 0; state < graph.chain.states; state++) {
    if (state % 4096 === 0) await monitor.report("checking the policy", state, graph.chain.states);
    const text = graph.identify(state);
    if (policy.rowFor(text)) numbers.set(asRead(text), state);
  }
  return (text) => {
    const state = numbers.get(asRead(text));
    return state === undefined ? undefined : graph.choiceNames(state);
  };
}

/** Refuses a row that names no state of the game, or a choice that its state lacks, whether or not the policy gets there. */
export async function checkPolicy(
  game: Game,
  policy: Policy,
  options: ExploreOptions,
  monitor: Monitor,
  explored?: StateGraph,
): Promise<void> {
  const choicesAt =
    game.choicesAt ??
    (await exploredChoices(explored ?? (await StateGraph.explore(game, options, monitor)), policy, monitor));
  for (const [index, row] of policy.rows.entries()) {
    if (index % 4096 === 0) await monitor.report("checking the policy", index, policy.rows.length);
    const choices = choicesAt(row.state);
    if (!choices) {
      const fix = "Correct it, or play with the settings that the policy was made for.";
      throw policy.fault(`The game has no state ${quotedState(row.state)}. ${fix}`, row);
    }
    policy.choose(row.state, choices);
  }
}
