import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { endingsOf } from "../src/games/lines/odds/model.js";
import { OUTCOMES } from "../src/games/wumpus/net.js";

test.each(["text", "math", "markov", "analysis", "nets", "draw", "formats"])(
  "%s/ names no outcome of any game",
  (layer) => {
    const outcome = new RegExp(`\\b(${[...OUTCOMES, "lose", ...endingsOf({})].join("|")})s?\\b`, "i");
    // The painter of maps has a pit among its icons.
    const files = readdirSync(`src/${layer}`, { recursive: true }).filter((file) =>
      /^(?!map\W).*(?<!generated)\.ts$/.test(file),
    );
    const lines = files.flatMap((file) => readFileSync(`src/${layer}/${file}`, "utf8").split("\n"));
    expect(files.length).toBeGreaterThan(0);
    // A verification's field `win` is the target's chance, whatever that is called.
    expect(lines.filter((line) => outcome.test(line) && !/^ +win: /.test(line))).toEqual([]);
  },
);
