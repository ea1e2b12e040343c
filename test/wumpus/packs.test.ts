import { expect, test } from "vitest";
import { analyze, convert, readWorlds } from "../../src/index.js";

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
