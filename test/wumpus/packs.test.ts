import { expect, test } from "vitest";
import { analyze, convert, curve, plot, readWorlds } from "../../src/index.js";
import { trendOf } from "../../src/math/monotone.js";
import { Random } from "../../src/math/random.js";
import { rational } from "../../src/math/rational.js";

const read = (text) => readWorlds(text).worlds[0];
const EVEN = "map: |\n  P A G\n";

test("a level is held to its own ranges, which are saved with it", async () => {
  const level = read(`require: [40%..60%, pit=..1/3, steps=2.., 0.5..0.5]\n${EVEN}`);
  const { required } = await analyze(level);
  expect(required.map(({ standing }) => standing)).toEqual(["inside", "above", "below", "inside"]);
  expect(required[1]).toEqual({ name: "pit", range: "..1/3", standing: "above" });
  expect(read(await convert(level))).toEqual(level);
});

test("a level's range is for the agent that it names, or else for any", async () => {
  const level = read(`require: ..60%\n${EVEN}`);
  expect((await analyze(level, { agent: "optimal" })).required[0].standing).toBe("above");
  for (const options of [{ agent: "optimal" }, { given: "win" }]) {
    const { required, warnings } = await analyze({ ...level, agent: "random" }, options);
    expect([required, warnings.at(-1).code]).toEqual([undefined, "range-not-checked"]);
  }
});

test.each(["30%", "0.3", "{win: 0..1}", "20..40", "[0..1, 60%..40%]"])("require: %s is refused at its line", (text) => {
  expect(() => read(`${EVEN}require: ${text}`)).toThrow(expect.objectContaining({ code: "bad-range", line: 3 }));
});

test("the breaks are the fewest without which no two bounds are out of order", () => {
  const random = new Random(1);
  for (let trial = 0; trial < 300; trial++) {
    const bounds = Array.from({ length: 7 }, () => random.below(8)).map((low) => [low, low + random.below(3)]);
    const isInOrder = (kept, rises) =>
      (rises ? kept.toReversed() : kept).every(([, high], at, all) => all.slice(at).every(([low]) => low <= high));
    const subsets = Array.from({ length: 128 }, (_, bits) => bounds.filter((_, at) => (bits >> at) & 1));
    const [fall, rise] = [false, true].map((rises) =>
      Math.max(...subsets.filter((kept) => isInOrder(kept, rises)).map(({ length }) => length)),
    );
    const { rises, breaks } = trendOf(
      bounds.map(([low, high]) => ({ lower: rational(BigInt(low)), upper: rational(BigInt(high)) })),
    );
    const kept = bounds.filter((_, at) => !breaks.includes(at));
    expect([rises, kept.length, isInOrder(kept, rises)]).toEqual([rise > fall, Math.max(fall, rise), true]);
  }
});

test("each agent has a curve, which marks the later of two levels that are out of order", async () => {
  const corridors = [5, 3, 4, 2].map((x) => ({ size: [6, 1], start: [x, 1], pits: [1, 1], treasure: [6, 1] }));
  const results = await Promise.all(
    ["random", "optimal"].flatMap((agent) => corridors.map((level) => analyze(level, { agent }))),
  );
  const shown = curve(results).map(({ points }) =>
    points.map(({ level, value, breaks }) => `${level}:${value.exact}${breaks ? "!" : ""}`).join(" "),
  );
  expect(shown).toEqual(["1:4/5 2:2/5 3:3/5! 4:1/5", "1:1 2:1 3:1 4:1"]);
  expect(await plot(results)).toContain("breaks the curve; the others get harder");
});
