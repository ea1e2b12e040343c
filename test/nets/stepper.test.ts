/** Firing by hand, held to the explorer's chain. */

import { expect, test } from "vitest";
import { StateGraph } from "../../src/analysis/state-graph.js";
import { defineNet, readNet } from "../../src/index.js";
import { exactWeight, rowTotal } from "../../src/markov/chain.js";
import { Monitor } from "../../src/markov/monitor.js";
import { add, formatFraction, multiply, rational, ZERO } from "../../src/math/rational.js";
import { netGame } from "../../src/nets/game.js";
import { Routes, Stepper } from "../../src/nets/stepper.js";
import { waysToFire } from "../../src/nets/ways.js";
import { cpn, philosophers } from "../support/cpn.js";
import { randomNet } from "../support/random-nets.js";

const STATES_TRIED = 15;

function summed(steps) {
  const sums = new Map();
  for (const [key, chance] of steps) sums.set(key, add(sums.get(key) ?? ZERO, chance));
  return Object.fromEntries(Array.from(sums, ([key, chance]) => [key, formatFraction(chance)]));
}

/** The stepper has a net of its own, and goes backward through the states, so it numbers the tokens in another order. */
async function expectSameAsChain(game) {
  const graph = await StateGraph.explore(game, {}, new Monitor());
  const { chain } = graph;
  const [routes, stepper] = [new Routes(graph), new Stepper(game.createNet())];
  for (let state = chain.states - 1; state >= 0; state -= Math.ceil(chain.states / STATES_TRIED)) {
    const route = routes.to(state, Infinity);
    stepper.goTo(route);
    expect([stepper.identify(), stepper.outcome()]).toEqual([
      graph.identify(state),
      chain.outcomes[chain.outcome[state]],
    ]);
    const offered = stepper
      .enabled()
      .flatMap(({ transition, chance }) =>
        waysToFire(stepper.game, transition).map((way, index) => [[transition, index], multiply(chance, way.chance)]),
      );
    const byHand = offered.map(([firing, chance]) => {
      stepper.goTo([...route, firing]);
      return [`${firing[0]} ${stepper.identify()}`, chance];
    });
    const explored = graph.labels(state).map((transition, index) => {
      const edge = chain.rowStart[state] + index;
      const chance = rational(exactWeight(chain, edge), rowTotal(chain, state));
      return [`${transition} ${graph.identify(chain.target[edge])}`, chance];
    });
    expect(summed(byHand)).toEqual(summed(explored));
  }
}

test("on seeded nets, each route leads to its marking, and each step has the chain's chance", async () => {
  for (let seed = 1; seed <= 12; seed++) await expectSameAsChain(netGame(defineNet(randomNet(seed))));
});

const FAIR = '<options><option name="global_fairness"><value><boolean>true</boolean></value></option></options>';

test.each([
  ["bindings", ""],
  ["global fairness", FAIR],
])("so it is for a .cpn with draws and %s", async (_, options) => {
  const transitions = {
    Roll: { in: { Hand: "n" }, out: { Pile: "(n + discrete(1, 3)) div 2" } },
    Pass: { in: { Hand: "1" } },
  };
  const page = { places: { Hand: ["INT", "1`1 ++ 1`2 ++ 1`10"], Pile: ["INT"] }, transitions };
  await expectSameAsChain(netGame((await readNet(cpn([], { Top: page }, options))).net));
});

test("a run stops where an outcome ends the game, or at a firing that can't be", async () => {
  const game = netGame((await readNet(philosophers(5))).net, { outcomes: { two: "Eating>=2" } });
  await expectSameAsChain(game);
  const stepper = new Stepper(game.createNet());
  const firedOf = (...firings) => {
    stepper.goTo(firings);
    return stepper.taken.map(({ binding }) => binding);
  };
  expect(firedOf([0, 1], [0, 0], [1, 0])).toEqual(["g = guest(2)", "g = guest(4)"]);
  expect(stepper.outcome()).toBe("two");
  expect([firedOf([1, 0]), firedOf([0, 5]), firedOf([7, 0])]).toEqual([[], [], []]);
});
