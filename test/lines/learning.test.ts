import { beforeEach, describe, expect, test, vi } from "vitest";
import { indexOf } from "../../src/games/lines/board.js";
import { Field, randomDealer } from "../../src/games/lines/field.js";
import classic from "../../src/games/lines/learning/classic.json";
import { AT, GLANCE_FEATURES, weighted } from "../../src/games/lines/learning/features.js";
import { Glance } from "../../src/games/lines/learning/glance.js";
import paper from "../../src/games/lines/learning/paper.json";
import * as practice from "../../src/games/lines/learning/practice.js";
import { Survey } from "../../src/games/lines/learning/survey.js";
import { trainLines as unchecked } from "../../src/games/lines/learning/train.js";
import { checkedPlayer, readTrained, trainedText } from "../../src/games/lines/learning/trained.js";
import { Match } from "../../src/games/lines/match.js";
import { listMoves, regionsOf } from "../../src/games/lines/moves.js";
import { entrantOf } from "../../src/games/lines/players.js";
import { readBoard, rulesForBoard } from "../../src/games/lines/read-board.js";
import { toRules } from "../../src/games/lines/rules.js";
import { firstStandings } from "../../src/games/lines/standings.js";
import { compareLines, simulateLines, trainLines } from "../../src/index.js";
import { Random } from "../../src/math/random.js";

const BOARD = ["R...G", ".#...", "..*..", "B....", "####."];
const SETTINGS = { preset: "classic", colours: 4, lineLength: 4, spawn: 2, jokers: "1/20", goal: 60 };

/** A real round on a small board has up to 2,000. */
const playPerRound = (games) => vi.spyOn(practice, "gamesPerRound").mockReturnValue(games);

function randomGame(seed) {
  const random = new Random(seed);
  const pick = (...values) => values[random.below(values.length)];
  const [width, height] = [pick(1, 3, 5, 8), pick(2, 4, 7)];
  const rules = toRules({
    preset: pick("paper", "classic"),
    width,
    height,
    colours: pick(1, 3, 26),
    lineLength: pick(2, 3, 5, 7),
    spawn: pick(1, 3),
    initial: 1 + random.below(width * height - 1),
    jokers: pick("0", "0", "1/4", "1"),
  });
  const field = new Field(rules, randomDealer(random, rules));
  if (random.below(2)) field.board.cells[random.below(width * height)] = 255;
  return { rules, random, match: new Match(field, firstStandings(pick(1, 1, 2))) };
}

function moveOn(rows, settings, players = 1) {
  const { board } = readBoard(rows);
  const rules = rulesForBoard(settings, board);
  const match = new Match(new Field(rules, randomDealer(new Random(1), rules), board), firstStandings(players));
  return { match, turn: match.play(...entrantOf("learned", rules).player(match)) };
}

describe("learned", () => {
  test("makes valid moves under any rules, and leaves the field alone", () => {
    let moves = 0;
    for (let seed = 0; seed < 150; seed++) {
      const { rules, match } = randomGame(seed);
      const { player } = entrantOf("learned", rules);
      const { board } = match.field;
      for (; !match.ending && match.standings.moves < 4; moves++) {
        const before = String(board.cells);
        const move = player(match);
        expect(String(board.cells)).toBe(before);
        const valid = listMoves(board, rules.moves).map(({ from, to }) => [indexOf(board, from), indexOf(board, to)]);
        expect(valid.map(String)).toContain(String(move));
        match.play(...move);
      }
    }
    expect(moves).toBeGreaterThan(200);
  });

  test("gains at a glance just what measuring the whole board gives", () => {
    let compared = 0;
    for (let seed = 0; seed < 150; seed++) {
      const { rules, random, match } = randomGame(seed);
      const { board } = match.field;
      const weights = Array.from({ length: GLANCE_FEATURES }, () => random.below(200) - 100);
      const survey = new Survey(board, rules);
      survey.load(board);
      const before = weighted(survey.measure([]), weights);
      const gainOf = (from, to) => {
        survey.move(from, to);
        const after = weighted(survey.measure([]), weights);
        survey.move(to, from);
        return after - before;
      };
      for (const { from, to, gain } of new Glance(survey, weights).shortlist(regionsOf(board, rules.moves), 1000)) {
        expect(gain).toBeCloseTo(gainOf(from, to), 6);
        compared++;
      }
    }
    expect(compared).toBeGreaterThan(1000);
  });

  test("sees whether a ball can get to the gap in a line", () => {
    const seen = (rows) => {
      const { board } = readBoard(rows);
      const survey = new Survey(board, rulesForBoard({ preset: "classic" }, board));
      survey.load(board);
      return [survey.measure([])[AT.unreachable], survey.offersLine];
    };
    expect(seen(["R....", "RRRR."])).toEqual([0, true]);
    expect(seen(["*....", "RRRR."])).toEqual([0, true]);
    expect(seen(["R..G.", "RRRR."])).toEqual([1, false]);
  });

  test("clears the board only to reach the goal", () => {
    const rows = ["R....", ".....", "RRRR."];
    expect(moveOn(rows, { spawn: 1 }).match.ending).toBe(null);
    expect(moveOn(rows, { spawn: 1, goal: 5 }).match.ending).toBe("reached");
  });

  test.each([{ preset: "classic", width: 7, height: 7, jokers: "1/20" }])(
    "scores more than greedy under rules that it was not trained for: %j",
    async (settings) => {
      const { results } = await compareLines(["greedy", "learned"], settings, { runs: 8, seed: 1, maxMoves: 100 });
      expect(results[1].score.mean).toBeGreaterThan(1.2 * results[0].score.mean);
    },
  );

  test("beats greedy on one board", async () => {
    const { players } = await simulateLines(
      { preset: "classic" },
      { players: ["greedy", "learned"], runs: 6, seed: 1 },
    );
    expect(players[1].wins.mean).toBeGreaterThan(0.7);
  });

  test("is two files that lines train could have written for the presets", () => {
    expect([classic, paper].map((file) => checkedPlayer(file).rules)).toEqual([
      toRules({ preset: "classic" }),
      toRules(),
    ]);
  });
});

describe("trainLines", async () => {
  const options = { board: BOARD, seed: 3, rounds: 3 };
  const saved = [];
  const shortRounds = playPerRound(8);
  const player = await trainLines(SETTINGS, { ...options, onRound: (now) => void saved.push(now) });
  shortRounds.mockRestore();
  beforeEach(() => void playPerRound(8));

  test("gives the same player through the net, where α collects and β learns", async () => {
    const ways = new Set();
    const onSteps = (steps) => {
      for (const { token, to } of steps.flatMap(({ moves }) => moves)) if (/[αβ]/.test(token)) ways.add(token + to);
    };
    expect(await unchecked(SETTINGS, { ...options, net: true, onSteps })).toEqual(player);
    expect([...ways].sort()).toEqual(["αl24", "αl25", "αl26", "αl28", "βl27", "βl29"]);
  });

  test("cuts games off on the net as it does without", async () => {
    const endless = [
      { colours: 4, lineLength: 3, spawn: 2 },
      { ...options, rounds: 1 },
    ];
    const bare = await trainLines(...endless);
    expect(await trainLines(endless[0], { ...endless[1], net: true })).toEqual(bare);
    expect(bare.training.moves).toBeGreaterThan(50 * bare.training.games);
  });

  test("goes on from a saved round as if it had never stopped", async () => {
    expect(saved.map(({ training }) => training.rounds)).toEqual([1, 2, 3]);
    const resume = readTrained(new TextEncoder().encode(trainedText(saved[0])), "saved.json");
    expect(await trainLines({}, { resume, rounds: 3 })).toEqual(player);
    await expect(trainLines({ colours: 5 }, { resume, seed: 4 })).rejects.toThrow("colours 4, not 5; seed 3, not 4");
  });

  test("learns to beat greedy, and warns under other rules", async () => {
    const settings = { width: 3, height: 3, colours: 3, lineLength: 3, spawn: 2, initial: 2 };
    playPerRound(200);
    const trained = await trainLines(settings, { seed: 1, rounds: 1 });
    const { results, warnings } = await compareLines(["greedy", trained], settings, {
      runs: 60,
      seed: 1,
      maxMoves: 60,
    });
    expect(results[1].score.mean).toBeGreaterThan(1.2 * results[0].score.mean);
    expect(warnings).toEqual([]);
    const elsewhere = await simulateLines({ ...settings, colours: 6 }, { player: trained, runs: 1, seed: 1 });
    expect(elsewhere.warnings).toMatchObject([
      { code: "other-rules", message: expect.stringContaining("colours 3, not 6") },
    ]);
  });

  test.each([
    [{ format: "other" }, "not a trained player"],
    [{ version: 2 }, "version is 2"],
    [{ rules: { preset: "paper" } }, '"rules.width" is missing'],
    [{ rules: { ...player.rules, colours: 0 } }, "The number of colours is 0"],
    [{ board: 5 }, "rules or board are damaged"],
    [{ training: { ...player.training, rounds: -1 } }, '"training.rounds" is -1'],
    [{ weights: { ...player.weights, value: [1] } }, "must be a list of"],
    [{ weights: { ...player.weights, glance: player.weights.glance.with(3, null) } }, '"weights.glance.3" is null'],
  ])("refuses a damaged player (%#)", async (damage, message) => {
    await expect(simulateLines({}, { player: { ...player, ...damage } })).rejects.toThrow(message);
  });
});
