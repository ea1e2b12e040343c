/** What the markings of a user's net mean: its outcomes and measures. */

import { type Expression, holds, parseExpression } from "../analysis/expression.js";
import { GOES_ON } from "../markov/model.js";
import type { Amount } from "../math/rational.js";
import { printable, quoted, shortened } from "../text/safe.js";
import type { Colour } from "./colour.js";
import { type CompiledNet, DEADLOCK, instantiate, timingOf } from "./compile.js";
import { amountOf } from "./compile-rule.js";
import type { NetWithOutcomes } from "./net-model.js";
import { netMeasures } from "./place-measures.js";
import { refuseImpureFunction, Spotcheck } from "./purity.js";
import { functionFailure } from "./rule.js";
import { describePlaces, showsChanges, type TokenGame } from "./token-game.js";

type Marking = Record<string, Colour[]>;
type MarkingFunctions = Readonly<Record<string, (marking: Marking) => unknown>>;

/** Keeping every long list would take quadratic memory where a place grows. */
const MOST_TOKENS_KEPT = 64;

/** The tokens by place, fetched as they are asked for: an outcome looks at few places of a large net. */
function markingView(
  { net, marking }: TokenGame,
  { placeNumbers, placeNames }: CompiledNet,
  known: Colour[][],
): Marking {
  const tokensIn = (name: string | symbol): Colour[] | undefined => {
    const place = placeNumbers.get(name as string);
    if (place === undefined) return undefined;
    const { multisets } = net.inscriptions;
    const content = marking[place];
    if (known[content]) return known[content].slice();
    const tokens = multisets.tokensIn(content);
    const isSmall = content >= 0 && tokens.length <= MOST_TOKENS_KEPT;
    if (isSmall && !multisets.coloursIn(content).some((colour) => multisets.isLong(colour))) known[content] = tokens;
    return tokens.slice();
  };
  return new Proxy(
    {},
    {
      get: (inherited, name) => tokensIn(name) ?? Reflect.get(inherited, name),
      has: (inherited, name) => placeNumbers.has(name as string) || name in inherited,
      ownKeys: () => [...placeNames],
      getOwnPropertyDescriptor(_, name) {
        const value = tokensIn(name);
        return value && { value, enumerable: true, configurable: true, writable: true };
      },
    },
  );
}

function shownPlaces(game: TokenGame): Iterable<number> {
  return showsChanges(game.marking.length) ? game.changedPlaces() : game.marking.keys();
}

function amountIn(result: unknown): Amount {
  return typeof result === "boolean" ? Number(result) : amountOf(result, "result");
}

/** `conditions` are pairs of an outcome and an expression, which go before the net's own stops. */
export function withOutcomes(
  compiled: CompiledNet,
  outcomes: readonly string[],
  conditions: readonly (readonly [outcome: string, condition: string])[],
): NetWithOutcomes & { conditionsIn(game: TokenGame): Expression[] } {
  const { stops = {}, outcomes: endings = {}, measures = {}, hidden = [] } = compiled.definition;
  const tokens: Colour[][] = [];
  const spotcheck = new Spotcheck();

  function call<Value>(
    kind: string,
    all: MarkingFunctions,
    name: string,
    game: TokenGame,
    read: (result: unknown) => Value,
  ): Value {
    try {
      return spotcheck.consistent(
        all[name],
        () => read(all[name](markingView(game, compiled, tokens))),
        refuseImpureFunction,
      );
    } catch (thrown) {
      const marking = printable(shortened(describePlaces(game, shownPlaces(game)), 200));
      throw functionFailure(`The ${kind} ${quoted(name)} fails, with the marking ${marking}`, thrown);
    }
  }

  const [firstStop, firstEnding] = [stops, endings].map((tests) => {
    const names = Object.keys(tests);
    return (game: TokenGame): string | undefined => names.find((name) => call("outcome", tests, name, game, Boolean));
  });
  const own = Object.fromEntries(
    Object.keys(measures).map((name) => [name, (game: TokenGame) => call("measure", measures, name, game, amountIn)]),
  );
  const measured = { placeNumbers: compiled.placeNumbers, measures: own };
  const parsed = new WeakMap<TokenGame, Expression[]>();
  const conditionsIn = (game: TokenGame): Expression[] => {
    const expressions =
      parsed.get(game) ?? conditions.map(([, text]) => parseExpression(text, netMeasures(game, measured)));
    parsed.set(game, expressions);
    return expressions;
  };
  const stopOf = (game: TokenGame): number => {
    const met = conditionsIn(game).findIndex(({ evaluate }) => holds(evaluate));
    const name = met < 0 ? firstStop(game) : conditions[met][0];
    return name === undefined ? GOES_ON : outcomes.indexOf(name);
  };
  const [timing, { monitors, drawStart, needsSimulation, drawsReals }] = [timingOf(compiled), compiled];
  return {
    net: instantiate(compiled),
    outcomes,
    rewards: compiled.rewards,
    timing,
    monitors,
    drawStart,
    needsPiles: Boolean(
      timing === "delays" ||
        needsSimulation ||
        drawsReals ||
        monitors?.collectors.length ||
        monitors?.breakpoints.length,
    ),
    shownPlaces,
    seenPlaces:
      hidden.length > 0
        ? compiled.placeNames.flatMap((name, place) => (hidden.includes(name) ? [] : place))
        : undefined,
    ...measured,
    conditionsIn,
    outcomeOf: (game) => outcomes.indexOf(firstEnding(game) ?? DEADLOCK),
    stopOf: conditions.length + Object.keys(stops).length > 0 ? stopOf : undefined,
  };
}
