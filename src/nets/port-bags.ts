/** Ports that hold numbered multisets, of which a search changes copies. */

import { compare, type Rational } from "../math/rational.js";
import { Bag } from "./bag.js";
import { EMPTY, type Multisets } from "./multisets.js";
import { type Draw, Ports } from "./ports.js";

/** Tokens that are not ready, but may be taken. They pass for their `plain` colour until all is taken. */
interface EarlyTokens {
  readonly port: number;
  readonly colour: number;
  readonly plain: number;
  readonly count: number;
}

export class PortBags extends Ports {
  /** Whether some port had several tokens before any move. */
  isCrowded = false;
  private readonly multisets: Multisets;
  private readonly bags: Bag[];
  private readonly leads?: ReadonlyMap<number, Rational>;
  private readonly contents: number[] = [];
  private early: EarlyTokens[] = [];
  private readonly after: number[] = [];

  /** `leads` says, for some ports, how long before it is ready a token may be taken. */
  constructor(multisets: Multisets, ports: number, leads?: ReadonlyMap<number, Rational>) {
    super();
    this.multisets = multisets;
    this.leads = leads;
    this.bags = Array.from({ length: ports }, () => new Bag(multisets.table));
  }

  /** The ports are the places in `places` from `first` on. */
  load(marking: Int32Array, places: Int32Array, first: number): void {
    const { bags, contents } = this;
    this.isCrowded = false;
    this.mayHaveEqualTokens = this.leads !== undefined;
    for (let port = 0; port < bags.length; port++) {
      contents[port] = marking[places[first + port]];
      bags[port].load(contents[port]);
      if (!bags[port].hasSeveralTokens) continue;
      this.isCrowded = true;
      this.mayHaveEqualTokens ||= bags[port].hasEqualTokens;
    }
    this.mark = 0;
    if (!this.leads) return;
    this.early = [...this.leads].flatMap(([port, lead]) =>
      [...this.multisets.get(contents[port])].flatMap(([colour, count]) => {
        const stamp = this.multisets.stamps.get(colour);
        return stamp && compare(stamp.wait, lead) <= 0 ? { port, colour, plain: stamp.plain, count } : [];
      }),
    );
    for (const { port, colour, plain, count } of this.early) {
      this.change(port, colour, -count);
      this.change(port, plain, count);
    }
  }

  coloursAt(port: number): readonly number[] {
    const { multisets } = this;
    const colours = multisets.coloursIn(this.contents[port]);
    if (multisets.stamps.size === 0) return colours;
    const early = this.early.flatMap((tokens) => (tokens.port === port ? tokens.plain : []));
    return [...new Set([...colours.filter((colour) => !multisets.stamps.has(colour)), ...early])];
  }

  sizeAt(port: number): number {
    return this.multisets.countIn(this.contents[port]);
  }

  isEmpty(port: number): boolean {
    return this.contents[port] === EMPTY || (this.multisets.stamps.size > 0 && this.coloursAt(port).length === 0);
  }

  /** Each stamp goes back to one of the equal tokens, which is either still there or was taken. */
  override settleEarly(draw: Draw): void {
    const taken = new Map<string, number>();
    for (let move = 0; move < this.mark; move += 3) {
      const key = `${this.moves[move]} ${this.moves[move + 1]}`;
      taken.set(key, (taken.get(key) ?? 0) - this.moves[move + 2]);
    }
    for (const { port, colour, plain, count } of this.early) {
      const key = `${port} ${plain}`;
      for (let token = 0; token < count; token++) {
        const [left, gone] = [this.countOf(port, plain), taken.get(key) ?? 0];
        if (gone > 0 && (left === 0 || draw([left, gone]) === 1)) taken.set(key, gone - 1);
        else if (this.move(port, plain, -1)) this.move(port, colour, 1);
      }
    }
  }

  give(port: number, colour: number): void {
    this.bags[port].give(colour);
  }

  intern(): readonly number[] {
    const { bags, after } = this;
    for (let port = 0; port < bags.length; port++) after[port] = bags[port].intern();
    return after;
  }

  protected countOf(port: number, colour: number): number {
    return this.bags[port].countOf(colour);
  }

  protected change(port: number, colour: number, gain: number): boolean {
    return this.bags[port].change(colour, gain);
  }
}
