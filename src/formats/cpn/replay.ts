/** Plays the firings of a simulation report on a net, and keeps the first that it does not allow. */

import type { Check } from "../../markov/estimates/observations.js";
import { GOES_ON } from "../../markov/model.js";
import type { ColouredNet } from "../../nets/coloured-net.js";
import { Enabling } from "../../nets/enabling.js";
import { endingOf, type NetWithOutcomes } from "../../nets/net-model.js";
import type { Binding } from "../../nets/plan.js";
import { TokenGame } from "../../nets/token-game.js";
import { placesOf } from "../../nets/ways.js";
import { InputError, LimitError } from "../../text/errors.js";
import { counted, grouped } from "../../text/numbers.js";
import { printable, quoted } from "../../text/safe.js";
import type { ReportedFiring } from "../results/cpn-reports.js";
import { identifier } from "./hierarchy.js";

/** A report without bindings leaves open which marking the net is in. */
const MAX_CANDIDATES = 100_000;

function compact(text: string): string {
  return text.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
}

/** How a report speaks of a net. A fault continues a sentence about the transition. */
export interface Notation {
  /** The net's own name for the transition. */
  transitionIn(firing: ReportedFiring): { name: string } | { fault: string };
  /** Undefined if the reported values fit this way of firing. */
  bindingFault(firing: ReportedFiring, variables: Binding, places: readonly number[]): string | undefined;
  whyDisabled?(game: TokenGame, isDead: boolean): string;
  /** Ends the sentence that all firings are legal. */
  remark?(): string;
}

function cpnNotation(net: ColouredNet): Notation {
  const names = new Set(Array.from(net.ruleOf.keys(), net.transitionName));
  return {
    transitionIn({ page, transition, instance }) {
      const name = `${identifier(page)}'${identifier(transition)} ${instance}`;
      return names.has(name)
        ? { name }
        : { fault: `is no transition of instance ${instance} of the page ${quoted(page)}` };
    },
    bindingFault({ bindings }, variables) {
      if (bindings.every(({ variable, value }) => compact(`${variables[variable] ?? value}`) === compact(value)))
        return undefined;
      return `is not enabled with ${printable(bindings.map(({ variable, value }) => `${variable} = ${value}`).join(", "))}`;
    },
  };
}

export class NetReplayer {
  private readonly definition: NetWithOutcomes;
  private readonly game: TokenGame;
  private readonly enabling: Enabling;
  private readonly notation: Notation;
  private simulations = 0;
  private firings = 0;
  private illegal = 0;
  private firstFault?: string;

  constructor(definition: NetWithOutcomes, notation: Notation = cpnNotation(definition.net)) {
    this.definition = definition;
    this.game = new TokenGame(definition.net);
    this.enabling = new Enabling(this.game);
    this.notation = notation;
  }

  /** How the game ended, or undefined if it has an illegal firing. */
  replay(firings: readonly ReportedFiring[], source: string): string | undefined {
    this.simulations++;
    let candidates: Int32Array[] = [new Int32Array(0)];
    for (const firing of firings) {
      const next = this.successors(candidates, firing);
      if (typeof next === "string") {
        this.illegal++;
        this.firstFault ??= `${printable(source)}, line ${firing.line}, step ${grouped(firing.step)}: ${quoted(firing.transition)} ${next}.`;
        return undefined;
      }
      candidates = next;
      this.firings++;
    }
    const [outcome, other] = new Set(candidates.map((words) => this.outcomeIn(words)));
    if (other === undefined) return outcome;
    throw new InputError("unknown-results", "The report leaves open how the game ended. Save it with its bindings.", {
      source,
    });
  }

  verdict(): Check {
    const simulations = counted(this.simulations, "simulation");
    const passed = this.firstFault === undefined;
    const message = passed
      ? `Every firing is legal (${grouped(this.firings)} in ${simulations})${this.notation.remark?.() ?? ""}.`
      : `${this.firstFault} Left out for an illegal firing: ${grouped(this.illegal)} of ${simulations}.`;
    return { name: "firings", passed, message };
  }

  private outcomeIn(words: Int32Array): string {
    const { game, definition } = this;
    game.load(words, words.length);
    return definition.outcomes[endingOf(definition, game, this.enabling)] ?? "unfinished";
  }

  /** The markings that a firing can lead to, or why there is none. */
  private successors(candidates: readonly Int32Array[], firing: ReportedFiring): Int32Array[] | string {
    const { game, notation } = this;
    const { net } = game;
    const named = notation.transitionIn(firing);
    if ("fault" in named) return named.fault;
    const found = new Map<string, Int32Array>();
    let fault: string | undefined;
    for (const words of candidates) {
      game.load(words, words.length);
      // A game that a condition has ended is over, whatever the simulator did next.
      if ((this.definition.stopOf?.(game) ?? GOES_ON) !== GOES_ON) {
        found.set(`${words}`, words);
        continue;
      }
      this.enabling.wait();
      const { transitions, count } = this.enabling.competing();
      const transition = transitions.subarray(0, count).find((enabled) => net.transitionName(enabled) === named.name);
      if (transition === undefined) continue;
      const places = placesOf(net, transition);
      const reached: number[][] = [];
      net.inscriptions.search(net, transition, game.marking, {
        binding() {},
        firing(variables, contents) {
          fault = notation.bindingFault(firing, variables, places);
          if (fault === undefined) reached.push([...contents]);
        },
      });
      for (const contents of reached) {
        game.put(places, contents);
        const next = game.words.slice(0, game.encode());
        found.set(`${next}`, next);
      }
      if (found.size > MAX_CANDIDATES)
        throw new LimitError(
          "too-many-states",
          "The report leaves too many markings possible. Save it with its bindings.",
        );
    }
    if (found.size > 0) return [...found.values()];
    return fault ?? `is not enabled${notation.whyDisabled?.(game, this.enabling.competing().count === 0) ?? ""}`;
  }
}
