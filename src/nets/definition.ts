import type { Colour } from "./colour.js";

/** The values of a transition's variables, by name. */
// biome-ignore lint/suspicious/noExplicitAny: a variable has its tokens' type, which the net's author knows and we don't.
export type Variables = Readonly<Record<string, any>>;

/** The tokens that an arc moves: a list, or a pure function of the variables that gives one. */
export type ArcExpression = readonly Colour[] | ((variables: Variables) => readonly Colour[]);

/** A whole number, a decimal, or text such as "1/3". All are read exactly. */
export type ExactNumber = number | bigint | string;

/** A value, or a pure function of the variables that gives one. */
type Dependent<Value> = Value | ((variables: Variables) => Value);

export interface TransitionDefinition<Place extends string = string> {
  /** For a place, a variable or several: each takes one token from there, and is bound to it. */
  bind?: Partial<Record<Place, string | readonly string[]>>;
  /** Variables that no token binds, with the values that each can have. A function sees the variables bound before. */
  choose?: Record<string, Dependent<readonly Colour[]>>;
  /** For a place, a variable that gets its number of tokens. None is taken. */
  count?: Partial<Record<Place, string>>;
  /** Further tokens that must be there, and are taken. */
  take?: Partial<Record<Place, ArcExpression>>;
  /** It is not enabled while any of these places holds a token. */
  inhibit?: readonly Place[];
  guard?: (variables: Variables) => boolean;
  /** Once the binding is picked, chance draws these variables in turn, each from its pairs of a value and a weight. */
  draw?: Record<string, Dependent<readonly (readonly (Colour | ExactNumber)[])[]>>;
  give?: Partial<Record<Place, ArcExpression>>;
  /** What firing earns, by name. It may be negative. */
  reward?: Record<string, Dependent<ExactNumber>>;
  /** Relative to the other competing transitions. The default is 1. A function weighs each binding, and 0 rules it out. */
  weight?: Dependent<ExactNumber>;
  /** It fires after an exponential wait, at this rate for each binding. Transitions without a rate go first. */
  rate?: Dependent<ExactNumber>;
  /** A binding's rate is multiplied by the times that it could fire at once, up to this. It is 1 by default, and may be Infinity. */
  servers?: number;
  /** What it gives is ready so much later. A function sees the draws. */
  delay?: Dependent<ExactNumber>;
  /** Only the enabled transitions of the highest priority compete. The default is 0. */
  priority?: number;
  /**
   * Where such a transition competes, the others wait, and a player picks the transition and its binding. It is the name of that
   * player's seat, or true for the one unnamed seat.
   */
  player?: boolean | Dependent<string | number>;
}

type Marking<Place extends string> = Record<Place, Variables[string][]>;
type MarkingTest<Place extends string> = (marking: Marking<Place>) => boolean;

/** A coloured Petri net, and what its dead markings mean. */
export interface NetDefinition<
  Place extends string = string,
  Outcome extends string = string,
  Stop extends string = string,
> {
  name?: string;
  /** The initial tokens of each place. */
  places: Record<Place, readonly Colour[]>;
  transitions: Record<string, TransitionDefinition<NoInfer<Place>>>;
  /** The places that the player doesn't see. After each firing it sees all others, and it forgets nothing. */
  hidden?: readonly NoInfer<Place>[];
  /** A dead marking has the first outcome that holds of it, or else "deadlock". */
  outcomes?: Record<Outcome, MarkingTest<NoInfer<Place>>>;
  /** Outcomes that end the game as soon as they hold, although transitions may be enabled. The first that holds counts. */
  stops?: Record<Stop, MarkingTest<NoInfer<Place>>>;
  /** Numbers or conditions about a marking, by the names that expressions call them. */
  measures?: Record<string, (marking: Marking<NoInfer<Place>>) => ExactNumber | boolean>;
}
