/** `Tokens` maps the name of each token to the type of its characteristic. */
export type TokenName<Tokens> = keyof Tokens & string;

/** What predicates and characteristic functions can see. */
export interface NetState<Tokens> {
  /** The number of steps taken. */
  readonly time: number;
  readonly characteristics: Readonly<Tokens>;
  /** Undefined until the token has entered the net. */
  placeOf(token: TokenName<Tokens>): string | undefined;
}

export interface Predicate<Tokens> {
  readonly name: string;
  holds(state: NetState<Tokens>, token: string): boolean;
}

export const ALWAYS = { name: "true", holds: (): boolean => true };

export interface Transition<Tokens> {
  readonly name: string;
  /** The index matrix: a row for each input place, a column for each output place. A missing cell is false. */
  readonly matrix: Readonly<Record<string, Readonly<Record<string, Predicate<Tokens>>>>>;
}

/** A token's way in one step. One that enters the net has neither `transition` nor `from`. */
export interface TokenMove<Name extends string = string> {
  readonly token: Name;
  readonly transition?: string;
  readonly from?: string;
  readonly to: string;
  readonly predicate?: string;
}

/** For each token that changes on entering a place, its new characteristic. `step` is all that moves with it. */
export type CharacteristicFunctions<Tokens> = {
  readonly [Name in keyof Tokens]?: (state: NetState<Tokens>, step: readonly TokenMove[]) => Tokens[Name];
};

export interface GeneralizedNet<Tokens> {
  readonly places: readonly { readonly name: string; readonly capacity: number }[];
  readonly transitions: readonly Transition<Tokens>[];
  /** A token is in `place` after `time` steps, or as soon after that as there is room. */
  readonly tokens: readonly { readonly name: TokenName<Tokens>; readonly place: string; readonly time: number }[];
  readonly initial: Tokens;
  readonly onEntering: Readonly<Record<string, CharacteristicFunctions<Tokens>>>;
}

/** A cell of an index matrix that is not false. */
export interface Arc {
  transition: string;
  from: string;
  to: string;
  predicate: string;
}

export function arcsOf<Tokens>(transitions: readonly Transition<Tokens>[]): Arc[] {
  return transitions.flatMap(({ name, matrix }) =>
    Object.entries(matrix).flatMap(([from, row]) =>
      Object.entries(row).map(([to, predicate]) => ({ transition: name, from, to, predicate: predicate.name })),
    ),
  );
}

/**
 * Runs a generalized net in synchronous steps. Each token takes the first column of its row whose predicate holds
 * and whose place has room, or else stays; tokens neither split nor merge. Predicates and room are judged on the
 * state at the start of the step. Characteristics then change in the order of the transitions and their rows.
 */
export class NetRun<Tokens extends object> implements NetState<Tokens> {
  time = 0;
  readonly characteristics: Tokens;
  private readonly net: GeneralizedNet<Tokens>;
  private readonly capacities: ReadonlyMap<string, number>;
  private readonly places = new Map<TokenName<Tokens>, string>();

  constructor(net: GeneralizedNet<Tokens>) {
    this.net = net;
    this.characteristics = { ...net.initial };
    this.capacities = new Map(net.places.map(({ name, capacity }) => [name, capacity]));
    const used = [
      ...arcsOf(net.transitions).flatMap(({ from, to }) => [from, to]),
      ...net.tokens.map(({ place }) => place),
      ...Object.keys(net.onEntering),
    ];
    const unknown = used.find((place) => !this.capacities.has(place));
    if (unknown !== undefined) throw new Error(`The net has no place ${unknown}.`);
    this.apply(this.entries(0, this.roomTaker()));
  }

  placeOf(token: TokenName<Tokens>): string | undefined {
    return this.places.get(token);
  }

  tokensIn(place: string): TokenName<Tokens>[] {
    const tokens: TokenName<Tokens>[] = [];
    for (const [token, where] of this.places) if (where === place) tokens.push(token);
    return tokens;
  }

  /** The moves of the next step, without making them. */
  plan(): TokenMove<TokenName<Tokens>>[] {
    const takeRoom = this.roomTaker();
    const moves: TokenMove<TokenName<Tokens>>[] = [];
    for (const { name, matrix } of this.net.transitions) {
      for (const from in matrix) {
        for (const token of this.tokensIn(from)) {
          if (moves.some((move) => move.token === token)) continue;
          const row = matrix[from];
          const to = Object.keys(row).find(
            (place) => row[place].holds(this, token) && (place === from || takeRoom(place)),
          );
          if (to !== undefined) moves.push({ token, transition: name, from, to, predicate: row[to].name });
        }
      }
    }
    return [...moves, ...this.entries(this.time + 1, takeRoom)];
  }

  step(): TokenMove<TokenName<Tokens>>[] {
    const moves = this.plan();
    this.time++;
    this.apply(moves);
    return moves;
  }

  private entries(time: number, takeRoom: (place: string) => boolean): TokenMove<TokenName<Tokens>>[] {
    return this.net.tokens
      .filter((token) => token.time <= time && !this.places.has(token.name) && takeRoom(token.place))
      .map(({ name, place }) => ({ token: name, to: place }));
  }

  /** Hands out the room that places have now, to one token at a time. */
  private roomTaker(): (place: string) => boolean {
    const taken = [...this.places.values()];
    return (place) => {
      if (taken.filter((other) => other === place).length >= (this.capacities.get(place) ?? 0)) return false;
      taken.push(place);
      return true;
    };
  }

  private apply(moves: readonly TokenMove<TokenName<Tokens>>[]): void {
    for (const { token, to } of moves) this.places.set(token, to);
    for (const { token, to } of moves) {
      const characterize = this.net.onEntering[to]?.[token];
      if (characterize) this.characteristics[token] = characterize(this, moves);
    }
  }
}
