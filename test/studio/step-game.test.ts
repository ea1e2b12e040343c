import fc from "fast-check";
import { expect, test } from "vitest";
import { toScenario } from "../../src/games/wumpus/scenario.js";
import { Expert } from "../../src/games/wumpus/textbook/expert/expert.js";
import { Seat, TextbookNet } from "../../src/games/wumpus/textbook/net.js";
import { ACTIONS } from "../../src/games/wumpus/textbook/senses.js";
import { analyze } from "../../src/index.js";
import { WORLD_JOBS } from "../../src/studio/wumpus/jobs.js";
import { randomWorlds } from "../support/worlds.js";

const { gameLengths, odds, worldPosition } = WORLD_JOBS;

const EAST = 2;
const CORRIDOR = { size: [4, 1], wumpus: [2, 1], treasure: [3, 1] };

function played(world, player, steps) {
  const subject = { scenario: toScenario(world), agent: "random", weights: null, ...player };
  return worldPosition({ game: { subject }, moves: steps }, {});
}

test("a slip and a miss are drawn by their chances, and told", async () => {
  const world = { size: [2, 2], wumpus: [2, 1] };
  const counts = {};
  for (let seed = 0; seed < 2000; seed++) {
    const position = await played(world, { rules: { slip: "1/2", miss: "1/5" } }, [{ choice: EAST, seed }]);
    counts[position.event] = (counts[position.event] ?? 0) + 1 / 2000;
  }
  expect(counts).toEqual({
    "It shot and killed the Wumpus.": expect.closeTo(0.4, 1),
    "It shot at the Wumpus, and missed.": expect.closeTo(0.1, 1),
    "It meant to go east, and slipped north. It shot on leaving the stench, and missed: no Wumpus is here.":
      expect.closeTo(0.25, 1),
    "It slipped, and bumped into an edge or a wall. No transition fired.": expect.closeTo(0.25, 1),
  });
});

test("arrows and treasure are counted, and play stops at a step that can't be taken", async () => {
  const steps = [EAST, EAST, 0, EAST].map((choice) => ({ choice, seed: 0 }));
  const position = await played(CORRIDOR, { rules: { arrows: 3, return: true } }, steps);
  expect(position).toMatchObject({
    played: 2,
    standing: "at (3,1), with 2 arrows, carrying treasure",
    event: "It picked up the treasure.",
    layer: { killed: [[2, 1]], emptied: [[3, 1]] },
  });
});

test("the textbook's scripted agents step through the game that the analysis gives", () =>
  fc.assert(
    fc.asyncProperty(randomWorlds(3), fc.constantFrom("expert", "optimal"), async (world, agent) => {
      const player = { agent, rules: { preset: "textbook" } };
      const { actions, score } = await analyze(world, player);
      const position = await played(world, player, new Array(actions.length + 1).fill({ seed: 0 }));
      expect(position).toMatchObject({ fired: actions, score: score.value, choices: [] });
    }),
    { seed: 19, numRuns: 12 },
  ));

test("the expert never dies where it saw no risk, and asking for its risks changes no action", () =>
  fc.assert(
    fc.property(randomWorlds(6), (world) => {
      const scenario = toScenario({ ...world, wumpus: world.wumpus.slice(0, 1) });
      const [seat, asked, unasked] = [new Seat(new TextbookNet(scenario)), new Expert(0.2), new Expert(0.2)];
      let risks = [];
      while (seat.outcome < 0) {
        const action = asked.act(seat.senses());
        expect(action).toBe(unasked.act(seat.senses()));
        risks = asked.risks();
        seat.act(ACTIONS.indexOf(action));
      }
      const hazard = [undefined, "pit", "wumpus"][seat.outcome];
      const [x, y] = seat.world.agentRoom(seat.game).map((at, axis) => at - scenario.start[axis]);
      if (hazard) expect(risks.find((risk) => risk.x === x && risk.y === y)[hazard]).toBeGreaterThan(0);
    }),
    { seed: 19, numRuns: 80 },
  ));

test("the page's odds and lengths are those of the world", async () => {
  const subject = {
    scenario: toScenario({ size: [5, 1], start: [3, 1], pits: [[1, 1]], treasure: [[5, 1]] }),
    agent: "random",
    weights: null,
  };
  expect((await odds(subject, {})).probability.win.exact).toBe("1/2");
  expect((await gameLengths(subject, {}))[0].chances[2]).toBeCloseTo(0.25);
});
