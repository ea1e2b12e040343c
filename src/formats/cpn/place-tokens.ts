/** The tokens of a colour set. To the rest of netodds, a token is its text. */

import type { Multisets } from "../../nets/multisets.js";
import type { ColourSet } from "../colour-sets.js";
import { Inference } from "../ml/inference.js";
import type { Scope } from "../ml/scope.js";
import { listDepth } from "../ml/shapes.js";
import type { Expression } from "../ml/syntax.js";
import { isList, itemsOf, LONG_LIST, type Value } from "../ml/values.js";
import { textIn } from "./colour-functions.js";
import { LongTokens } from "./long-tokens.js";

export class PlaceTokens {
  readonly name: string;
  readonly set: ColourSet;
  private readonly initial = new Map<string, Value>();
  /** Most arcs pass a token on unchanged, and it then needs no new text. */
  private readonly texts = new WeakMap<object, string>();
  private readonly longTokens = new WeakMap<Multisets, LongTokens>();

  constructor(name: string, set: ColourSet) {
    this.name = name;
    this.set = set;
  }

  /** Of a colour that `colourOf` has given, or of an initial token. */
  valueFor(colour: number, multisets: Multisets): Value {
    const value = multisets.meaningsFor<Value>(this)[colour];
    return value === undefined ? (this.initial.get(multisets.colourAt(colour) as string) as Value) : value;
  }

  /** Undefined if it is not in the set. */
  textOf(value: Value): string | undefined {
    return this.texts.get(value as object) ?? this.set.text(value);
  }

  initialText(value: Value): string {
    const text = textIn(this.set, value, this.name);
    if (!this.initial.has(text)) this.initial.set(text, this.kept(this.widened(value), text));
    return text;
  }

  colourOf(
    value: Value,
    multisets: Multisets,
    text: string = this.textOf(value) ?? textIn(this.set, value, this.name),
  ): number {
    const values = multisets.meaningsFor<Value>(this);
    const long = text.length > 2 * LONG_LIST ? this.widened(value) : undefined;
    const colour =
      long === undefined ? multisets.colourNumber(text) : this.longTokensOf(multisets).colourOf(long, text);
    // The text that was kept has its hash worked out already.
    if (values[colour] === undefined)
      values[colour] = this.kept(long ?? this.widened(value), multisets.colourAt(colour) as string);
    return colour;
  }

  private longTokensOf(multisets: Multisets): LongTokens {
    const tokens =
      this.longTokens.get(multisets) ?? new LongTokens(multisets, multisets.meaningsFor<Value>(this), this.initial);
    this.longTokens.set(multisets, tokens);
    return tokens;
  }

  private widened(value: Value): Value {
    return this.set.widen ? this.set.widen(value) : value;
  }

  private kept(token: Value, text: string): Value {
    if (typeof token === "object" && token !== null) this.texts.set(token, text);
    return token;
  }

  /** Whether an inscription is a multiset. Where it could be one token or a multiset, it is one token, as in CPN Tools. */
  isMultiset(expression: Expression, scope: Scope): boolean {
    if (expression.kind === "name" && expression.name === "empty") return true;
    return listDepth(new Inference(scope, true).whole(expression)) > listDepth(this.set.shape);
  }

  /** The tokens that the value of an inscription stands for. */
  itemsIn(value: Value, isMultiset: boolean): Value[] {
    return isMultiset || (isList(value) && this.textOf(value) === undefined) ? itemsOf(value) : [value];
  }
}
