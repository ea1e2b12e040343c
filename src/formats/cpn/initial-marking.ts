/** The tokens that a place starts with, and how long each is not ready. */

import type { Multisets } from "../../nets/multisets.js";
import type { Moment } from "../../nets/plan.js";
import { Compiler } from "../ml/compiler.js";
import { inEveryWay, inInstance } from "../ml/evaluation.js";
import type { Program } from "../ml/program.js";
import { timeIn, unstamped } from "../ml/time.js";
import type { Value } from "../ml/values.js";
import { arcIn } from "./delays.js";
import { type Inscription, within } from "./file.js";
import type { PlaceTokens } from "./place-tokens.js";

/** Nothing is drawn with it. */
const START = { time: 0, steps: 0 } as Moment;

type Token = [value: Value, wait: number];

export class InitialMarking {
  /** Whether each run has its own. It has no `texts` then. */
  isDrawn = false;
  texts: string[] = [];
  waits: number[] = [];
  private readonly place: PlaceTokens;
  private readonly guarded: <Result>(work: () => Result) => Result;
  private readonly evaluate: () => Token[];

  constructor(marking: Inscription, place: PlaceTokens, isTimed: boolean, program: Program, subject: () => string) {
    this.place = place;
    this.guarded = (work) => within(subject, marking.line, work);
    this.evaluate = this.guarded(() => {
      const { tokens, delay } = isTimed
        ? arcIn(marking, "()", program)
        : { tokens: program.expression(marking.text, marking.line) };
      const compiler = new Compiler(program.scope);
      const [items, later] = [compiler.code(tokens), delay && compiler.code(delay)];
      const isMultiset = place.isMultiset(tokens, program.scope);
      this.isDrawn = compiler.traits.has("draws");
      return (): Token[] => {
        const [given, wait] = [place.itemsIn(items([null]), isMultiset), later ? timeIn(later([null])) : 0];
        return given.map((item) => (isTimed ? [unstamped(item)[0], wait + unstamped(item)[1]] : [item, 0]));
      };
    });
    if (this.isDrawn) return;
    this.guarded(() => {
      const tokens = inInstance(undefined, this.evaluate, START);
      [this.texts, this.waits] = [tokens.map(([value]) => place.initialText(value)), tokens.map(([, wait]) => wait)];
    });
  }

  draw(moment: Moment, multisets: Multisets): { colour: number; wait: number }[] {
    return this.guarded(() => {
      let tokens: Token[] = [];
      const once = (): void => {
        tokens = this.evaluate();
      };
      inInstance(undefined, () => inEveryWay(once), moment);
      return tokens.map(([value, wait]) => ({ colour: this.place.colourOf(value, multisets), wait }));
    });
  }
}
