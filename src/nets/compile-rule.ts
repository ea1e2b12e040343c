/** Checks one transition of a user's net, and makes its rule. */

import type { Amount, Rational } from "../math/rational.js";
import { addWeights, narrowed, readRational, toIntegers, type Weight } from "../math/weights.js";
import { isMapping } from "../text/document.js";
import { InputError } from "../text/errors.js";
import { printable, quoted, shown } from "../text/safe.js";
import { suggestion } from "../text/suggest.js";
import { type Colour, colourKey } from "./colour.js";
import type { ArcExpression, TransitionDefinition } from "./definition.js";
import type { Multisets } from "./multisets.js";
import type { Arc, Plan, Step } from "./plan.js";
import { functionFailure, type Inscription, type Rule, RuleScope, type Urn } from "./rule.js";

const TRANSITION_KEYS = [
  "bind",
  "choose",
  "count",
  "take",
  "inhibit",
  "guard",
  "draw",
  "give",
  "reward",
  "weight",
  "priority",
  "player",
  "rate",
  "servers",
  "delay",
];

/** A shared symbol, since the command takes definitions from other copies of this library. */
const PARTS = Symbol.for("netodds.bindingArc");

/** An input arc, some of whose tokens count as bound, for notations that don't tell "bind" from "take". */
export function bindingArc(...parts: [bound: ArcExpression, other: ArcExpression]): ArcExpression {
  const arc: ArcExpression = (variables) =>
    parts.flatMap((part) => (typeof part === "function" ? part(variables) : part));
  return Object.assign(arc, { [PARTS]: parts });
}

export function refuse(message: string): never {
  throw new InputError("bad-net", message);
}

/** `owner` is a function, since a net can have a million parts and only a faulty one needs a name. */
export function checkObject(fields: unknown, owner: () => string, kind: string): asserts fields is object {
  if (!isMapping(fields)) refuse(`${owner()} has ${shown(fields)} where an object of ${kind}s belongs.`);
}

export function refuseName(name: string, known: readonly string[], owner: string, kind: string): never {
  return refuse(`${owner} names the unknown ${kind} ${quoted(name)}. ${suggestion(name, known)}`);
}

export function checkKeys(fields: unknown, known: readonly string[], owner: () => string): void {
  checkObject(fields, owner, "key");
  for (const name in fields) if (!known.includes(name)) refuseName(name, known, owner(), "key");
}

export function checkTransitionKeys(transition: unknown, owner: () => string): void {
  checkKeys(transition, TRANSITION_KEYS, owner);
}

export function tokenList(value: unknown): readonly Colour[] {
  return Array.isArray(value)
    ? value
    : refuse(`It must be a list of tokens, not ${shown(value)}. Put one token in brackets.`);
}

function checkedTokens(value: unknown): readonly Colour[] {
  const tokens = tokenList(value);
  for (const token of tokens) if (typeof token !== "string" && !Number.isFinite(token)) colourKey(token);
  return tokens;
}

function distinctValues(value: unknown): readonly Colour[] {
  const values = tokenList(value);
  if (new Set(values.map((value) => (Number.isFinite(value) ? value : colourKey(value)))).size === values.length)
    return values;
  return refuse('It lists a value twice. Bindings are equally likely: use "draw" or "weight" for other odds.');
}

function sizeOf(value: unknown, what: "weight" | "rate" | "delay"): Rational {
  const size = readRational(value);
  if (size && size.numerator >= 0n) return size;
  throw new InputError(`bad-${what}`, `The ${what} is ${shown(value)}. Give 0 or more, such as 2, 0.5 or "1/3".`);
}

const weightOf = (value: unknown): Rational => sizeOf(value, "weight");

function checkRate(transition: TransitionDefinition, owner: () => string): void {
  const { rate, servers } = transition;
  const clash = rate !== undefined && (["weight", "priority", "player"] as const).find((key) => transition[key]);
  if (clash) refuse(`${owner()} has both a rate and a ${clash}, but rates alone decide a race. Remove one.`);
  if (servers === undefined) return;
  if (rate === undefined) refuse(`${owner()} has servers, but no rate for them to multiply. Give it a rate.`);
  if (!(Number.isInteger(servers) && servers >= 1) && servers !== Number.POSITIVE_INFINITY)
    refuse(`${owner()} has ${shown(servers)} servers. Give a whole number from 1, or Infinity.`);
}

export function amountOf(value: unknown, what = "reward"): Amount {
  if (Number.isSafeInteger(value)) return value as number;
  return readRational(value) ?? refuse(`The ${what} is ${shown(value)}. Give a number, such as 2, -0.5 or "1/3".`);
}

function urnOf(value: unknown): Urn {
  if (!Array.isArray(value) || !value.every((pair) => Array.isArray(pair) && pair.length === 2)) {
    refuse(`It must be pairs of a value and a weight, not ${shown(value)}. Write [["heads", 1], ["tails", 1]].`);
  }
  const areWhole = value.every(([, weight]) => Number.isSafeInteger(weight) && weight >= 0);
  const pairs = value.filter(([, weight]) => (areWhole ? weight > 0 : weightOf(weight).numerator > 0n));
  if (pairs.length === 0)
    refuse("It has nothing to draw. Give a value a weight above 0, or rule the binding out with a guard.");
  const weights: Weight[] = areWhole
    ? pairs.map(([, weight]) => weight)
    : toIntegers(pairs.map(([, weight]) => weightOf(weight))).map(narrowed);
  return { values: checkedTokens(pairs.map(([drawn]) => drawn)), weights, total: weights.reduce(addWeights) };
}

function seatName(value: unknown): string {
  if ((typeof value === "string" && value !== "") || Number.isInteger(value)) return String(value);
  return refuse(`The seat is ${shown(value)}. Give its name or number, or give true in place of a function or a name.`);
}

function verdictOf(value: unknown): boolean {
  if (value instanceof Promise) refuse("It returns a promise. Remove its async.");
  return Boolean(value);
}

const colourOf = (token: Colour, multisets: Multisets): number => multisets.colourNumber(token);

function evaluator<Value>(inscription: Inscription<Value>): (scope: RuleScope) => Value {
  return (scope) => scope.evaluate(inscription);
}

function delayed({ port, tokens }: Arc<RuleScope, Colour>, wait: Inscription<Rational>): Arc<RuleScope, Colour> {
  return {
    port,
    tokens(scope) {
      scope.delay = scope.evaluate(wait);
      return tokens(scope);
    },
    colourOf: (token, multisets, { delay }) => multisets.stamped(multisets.colourNumber(token), delay),
  };
}

/** The rule of a transition whose places are `ports`. `rewardIndex` numbers the net's rewards. */
export function compileRule(
  name: string,
  transition: TransitionDefinition,
  ports: readonly string[],
  rewardIndex: (reward: string) => number,
  hidden: readonly string[] = [],
): Rule {
  const owner = (): string => `The transition ${quoted(name)}`;
  const { bind = {}, choose = {}, count = {}, take = {}, inhibit = [], draw = {}, give = {}, reward = {} } = transition;
  const { guard, weight, priority = 0, player = false, rate, servers = 1, delay } = transition;
  checkRate(transition, owner);
  if (guard && typeof guard !== "function")
    refuse(`${owner()} has the guard ${shown(guard)}. Give a function of its variables.`);
  if (!Number.isFinite(priority)) refuse(`${owner()} has the priority ${shown(priority)}. Give a number.`);

  let inscriptions = 0;
  /** A constant is checked now, and a function's result whenever it is called. It sees the variables named so far. */
  function inscribed<Value>(
    key: string,
    part: string | undefined,
    given: unknown,
    check: (value: unknown) => Value,
    depth = names.length,
  ): Inscription<Value> {
    // Transitions that share the rule differ in their places, so an error finds those by their ports.
    const where = key === "take" || key === "give" ? ports.indexOf(part as string) : part;
    const index = inscriptions++;
    if (typeof given === "function") return { key, part: where, depth, index, compute: given as () => unknown, check };
    try {
      const constant = check(given);
      return { key, part: where, depth, index, compute: () => constant, check: () => constant };
    } catch (thrown) {
      throw functionFailure(
        `${owner()} has a fault in ${printable(part === undefined ? key : `${key}.${part}`)}`,
        thrown,
      );
    }
  }
  const arcsOf = (key: string, arcs: object): Arc<RuleScope, Colour>[] =>
    Object.entries(arcs).flatMap(([place, whole]) =>
      (whole?.[PARTS] ?? [whole]).map((tokens: unknown, index: number) => ({
        port: ports.indexOf(place),
        binds: whole?.[PARTS] !== undefined && index === 0,
        tokens: evaluator(inscribed(key, place, tokens, typeof tokens === "function" ? tokenList : checkedTokens)),
        colourOf,
      })),
    );
  const binds = Object.entries(bind).flatMap(([place, variables = []]) =>
    [variables].flat().map((variable) => {
      if (typeof variable !== "string")
        refuse(`${owner()} binds ${shown(variable)}. Give a variable's name, or use "take" for a value.`);
      return { port: ports.indexOf(place), variable };
    }),
  );

  const counts = Object.entries(count).map(([place, variable]) => {
    if (typeof variable !== "string") refuse(`${owner()} counts into ${shown(variable)}. Give a variable's name.`);
    return { port: ports.indexOf(place), variable };
  });
  const counted = counts.map(({ variable }) => variable);

  // A list of values binds its variable before the arcs do, and a function after.
  const free = Object.keys(choose);
  const listed = free.filter((variable) => typeof choose[variable] !== "function");
  const names = [...counted, ...new Set([...listed, ...binds.map(({ variable }) => variable), ...free])];
  const twice = counted.find((variable, index) => names.lastIndexOf(variable) !== index);
  if (twice !== undefined)
    refuse(`${owner()} counts into ${quoted(twice)}, which it also binds. Give one of the two another name.`);
  const bound = names.length;
  const steps = names.map((name, depth): Step<RuleScope> => {
    if (depth < counts.length)
      return { kind: "count", port: counts[depth].port, assign: (scope, tokens) => scope.assign(depth, tokens) };
    const from = binds.filter(({ variable }) => variable === name).map(({ port }) => port);
    if (!free.includes(name))
      return {
        kind: "match",
        ports: from,
        count: 1,
        matches: (scope, token, colour) => scope.bind(depth, token, colour),
      };
    const values = inscribed("choose", name, choose[name], distinctValues, depth);
    return {
      kind: "try",
      ports: from,
      isFixed: listed.includes(name),
      values: listed.includes(name) ? () => values.check(choose[name]) : evaluator(values),
      assign: (scope, value) => scope.assign(depth, value as Colour),
    };
  });
  if (guard) steps.push({ kind: "test", holds: evaluator(inscribed("guard", undefined, guard, verdictOf)) });
  if (Object.keys(take).length > 0) steps.push({ kind: "take", arcs: arcsOf("take", take) });
  const unseen =
    player === false
      ? []
      : [...counts, ...binds].filter(({ port }) => hidden.includes(ports[port])).map(({ variable }) => variable);
  const namesSeat = typeof player !== "boolean";
  const [sizeKey, size] = rate === undefined ? (["weight", weight] as const) : (["rate", rate] as const);
  steps.push({
    kind: "enable",
    isFair: rate !== undefined || (player !== false && unseen.length === 0),
    servers: servers > 1 ? servers : undefined,
    seat: namesSeat ? evaluator(inscribed("player", undefined, player, seatName)) : undefined,
    weight:
      typeof size === "function"
        ? evaluator(inscribed(sizeKey, undefined, size, (value) => sizeOf(value, sizeKey)))
        : undefined,
  });
  for (const [variable, given] of Object.entries(draw)) {
    if (names.includes(variable))
      refuse(`${owner()} draws ${quoted(variable)}, which it has already bound. Give one of the two another name.`);
    const urn = inscribed("draw", variable, given, urnOf);
    names.push(variable);
    steps.push({
      kind: "try",
      ports: [],
      values: (scope) => scope.openUrn(urn),
      weights: (scope) => scope.weightsAt(urn.depth),
      assign: (scope, _, index) => scope.draw(urn.depth, index),
    });
  }
  const wait =
    delay === undefined ? undefined : inscribed("delay", undefined, delay, (value) => sizeOf(value, "delay"));
  steps.push({ kind: "give", arcs: arcsOf("give", give).map((arc) => (wait ? delayed(arc, wait) : arc)) });
  const alwaysTaken = Object.keys(take).filter((place) => typeof take[place] !== "function" && take[place]?.length);
  const amounts = Object.entries(reward).map(([label, amount]) => inscribed("reward", label, amount, amountOf));
  const plan: Plan<RuleScope> = {
    inhibitors: inhibit.map((place) => ports.indexOf(place)),
    needs: [...binds.map(({ port }) => port), ...alwaysTaken.map((place) => ports.indexOf(place))],
    steps,
    createScope: (multisets, spotcheck) => new RuleScope(names, bound, amounts, multisets, spotcheck),
  };
  return {
    ports: ports.length,
    plan,
    bindsTokens: binds.length > 0,
    hasBindingWeights: typeof size === "function" || servers > 1,
    weighsEachBinding: rate !== undefined,
    delays: wait !== undefined,
    draws: names.length > bound,
    earnings: Object.keys(reward).map((label) => ({ reward: rewardIndex(label), name: label })),
    priority: rate === undefined ? priority : Number.NEGATIVE_INFINITY,
    isPlayers: player !== false,
    namesSeat,
    unseen: unseen.length > 0 ? unseen : undefined,
  };
}
