/** Games with an agent that netodds can't look into, such as another program. It is asked for each move in turn. */

import type { PlayableGame } from "../../analysis/game.js";
import { type GamePlayable, playableLike } from "../../analysis/game-model.js";
import { MAX_TRACED_STEPS, type Sampled } from "../../analysis/simulate.js";
import { GOES_ON } from "../../markov/model.js";
import { only, union } from "../../markov/outcome-set.js";
import { fix, option } from "../../text/advice.js";
import { advisedWarning, InputError, type Notice } from "../../text/errors.js";
import { counted, grouped } from "../../text/numbers.js";
import { quoted } from "../../text/safe.js";
import type { Direction } from "./agents/names.js";
import type { Agent } from "./agents/user-agent.js";
import { LOSSES } from "./game.js";
import type { Rulebook } from "./rulebook.js";
import type { Simulation } from "./views.js";

/** A contestant's fault, which loses it one game. */
export class Forfeit extends InputError {}

/** A contestant in one game. It knows nothing of any other. */
export interface Conversation {
  /** Rejects with a `Forfeit` if there is no answer. */
  ask(percept: object): Promise<string>;
  end(): Promise<void>;
}

export interface Contestant {
  name: string;
  begin(): Conversation;
}

/** On top of the points spent. It is the price of a death, so that giving up never pays. */
export const FORFEIT_POINTS = -1000;

function moveIn(answer: string, moves: readonly string[]): string {
  const move = answer.toLowerCase().replace(/^"(.*)"$/, "$1");
  if (moves.includes(move)) return move;
  const remedy = `Answer with one of ${moves.join(", ")}, and print all else on standard error.`;
  throw new Forfeit("agent-nonsense", `It answered ${quoted(answer)}. ${remedy}`);
}

function neverEnds(maxSteps: number): Forfeit {
  return new Forfeit("agent-never-ends", {
    reason: `The game had not ended after ${counted(maxSteps, "step")}.`,
    fixes: ["see that the agent doesn't go round in circles", fix`raise ${option("maxSteps")}`],
  });
}

/** The first forfeit of each kind, and how many there were. */
class ForfeitTally {
  private readonly kinds = new Map<string, { first: Forfeit; run: number; step: number; count: number }>();

  add(forfeit: Forfeit, run: number, step: number): void {
    const kind = this.kinds.get(forfeit.code) ?? { first: forfeit, run, step, count: 0 };
    kind.count++;
    this.kinds.set(forfeit.code, kind);
  }

  warnings(runs: number): Notice[] {
    return [...this.kinds.values()].map(({ first, run, step, count }) => {
      const games =
        runs === 1 ? "the game" : `${count > 1 ? `${grouped(count)} games, first ` : ""}game ${grouped(run)}`;
      const reason = `The agent forfeits ${games} at step ${grouped(step)}. ${first.reason}`;
      return advisedWarning(first.code, { reason, fixes: first.fixes });
    });
  }
}

/** The games of one contestant. The outcome "forfeit" is a loss. */
export class Contest {
  /** The net sees an ordinary agent, whose one candidate is the latest answer. */
  readonly agent: Agent;
  private readonly contestant: Contestant;
  private readonly forfeits = new ForfeitTally();
  private readonly firstGame: unknown[] = [];
  private move = "";
  private conversation?: Conversation;
  private closing: Promise<void> = Promise.resolve();

  constructor(contestant: Contestant) {
    this.contestant = contestant;
    this.agent = { name: contestant.name, memory: null, candidates: () => [this.move as Direction] };
  }

  /** The rulebook's agent must be this one's. */
  gameOf({ game, interview }: Rulebook, maxSteps = interview.maxSteps): PlayableGame {
    const forfeited = game.outcomes.length;
    const withForfeit = { ...LOSSES, outcomes: union(LOSSES.outcomes, only(forfeited)) };
    return {
      ...game,
      outcomes: [...game.outcomes, "forfeit"],
      lengthGroups: game.lengthGroups.map((group) => (group === LOSSES ? withForfeit : group)),
      scoring: undefined,
      maxSteps,
      createPlayable: () => this.playable(game.createPlayable({ traceSeed: 0 }), { ...interview, maxSteps }, forfeited),
    };
  }

  /** Waits for the last program to end, and adds what only the contest knows. */
  async finish({ trace, warnings, runs }: Sampled): Promise<void> {
    await this.hangUp();
    if (trace) trace.firings = this.firstGame;
    warnings.push(...this.forfeits.warnings(runs));
  }

  private playable(
    inner: GamePlayable,
    { answers, maxSteps, perceptIn }: Rulebook["interview"],
    forfeited: number,
  ): GamePlayable {
    let [run, steps, hasForfeited] = [0, 0, false];
    const forfeit = (fault: Forfeit): void => {
      this.forfeits.add(fault, run + 1, Math.min(steps + 1, maxSteps));
      hasForfeited = true;
      if (inner.earned) inner.earned[0] += FORFEIT_POINTS;
    };
    const ending = (): number => (hasForfeited ? forfeited : inner.ending());
    return playableLike(inner, {
      ending,
      restart: (seed, next) => {
        void this.hangUp();
        [run, steps, hasForfeited] = [next, 0, false];
        inner.restart(seed, next);
      },
      prepare: async () => {
        await this.closing;
        if (ending() !== GOES_ON) return;
        this.conversation ??= this.contestant.begin();
        try {
          this.move = moveIn(await this.conversation.ask(perceptIn(inner)), answers);
        } catch (error) {
          await this.hangUp();
          if (!(error instanceof Forfeit)) throw error;
          forfeit(error);
        }
      },
      step: (random) => {
        if (ending() !== GOES_ON) return ending();
        inner.step(random);
        if (++steps <= MAX_TRACED_STEPS && run === 0) this.firstGame.push(inner.latest?.());
        if (steps === maxSteps && ending() === GOES_ON) forfeit(neverEnds(maxSteps));
        return GOES_ON;
      },
    });
  }

  private hangUp(): Promise<void> {
    this.closing = this.conversation?.end() ?? this.closing;
    this.conversation = undefined;
    return this.closing;
  }
}

/** The errors for which an agent has itself to blame. */
const OWN_FAULTS = ["bad-agent", "impure-function", "bad-module"];

/** The score that counts: the exact mean if there is one, or else that of the games played. */
export function gradeOf({ simulation, error }: { simulation?: Simulation; error?: Notice }): number | undefined {
  if (!simulation) return error && OWN_FAULTS.includes(error.code) ? FORFEIT_POINTS : undefined;
  const exact = simulation.exact?.score;
  return exact ? Number(exact.decimal) : simulation.score?.mean;
}
