import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { simulateGame } from "../../src/analysis/simulate.js";
import { simulationJob } from "../../src/cli/playing.js";
import { parseResults } from "../../src/formats/results/index.js";
import { netGlossary, ownGame } from "../../src/games/nets/subject.js";
import { analyzeNet, defineNet } from "../../src/index.js";
import { simulationRecord } from "../../src/report/csv.js";
import { CsvTable } from "../../src/text/csv.js";

const NAMES = [
  "+1",
  "-1",
  "=A1",
  "@home",
  "'=A1",
  "'tis",
  "3-4",
  "007",
  "a, b",
  '"a"',
  " a",
  "a\u00a0b",
  "＋１",
  "Total",
  "#1",
  "0",
];

const toss = (name) =>
  defineNet({
    places: { hand: [0], table: [] },
    transitions: Object.fromEntries(
      [name, "other"].map((side, index) => [
        side,
        { player: true, bind: { hand: "coin" }, give: { table: () => [index] } },
      ]),
    ),
    outcomes: { [name]: ({ table }) => table[0] === 0, other: ({ table }) => table[0] === 1 },
  });

test.each(NAMES)("the name %j comes back from a log, a table and a policy", async (name) => {
  const folder = mkdtempSync(join(tmpdir(), "netodds-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [net, log] = [toss(name), join(folder, "runs.csv")];
  const game = ownGame(net, { target: name });
  const read = (content) => parseResults([{ source: "file", content }], netGlossary(game), () => undefined).rows[0];

  const simulation = await simulationJob({ runsCsv: log, jobs: 1 }, ({ onBatch }) =>
    simulateGame(game, { onBatch, runs: 40, seed: 1 }),
  );
  const expected = { runs: 40, counts: { [name]: simulation.counts[name] } };
  expect(read(readFileSync(log))).toMatchObject(expected);
  const table = CsvTable.of([simulationRecord({ ...simulation, name: "3-4" }, { source: "toss.mjs" }, [])]).join("\n");
  expect(read(table)).toMatchObject({ ...expected, name: "3-4" });

  const { policy } = await analyzeNet(net, { maximize: name });
  expect((await analyzeNet(net, { policy: policy.toCsv() })).probability[name].exact).toBe("1");
});
