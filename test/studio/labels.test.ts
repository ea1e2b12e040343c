import { expect, test } from "vitest";
import { signedPercent } from "../../src/draw/map/labels.js";

test("a large change is written out, and a huge one is a factor", () => {
  const labels = [-0.999, 0.25, 9.99, 22.4, 1239, 3e7].map(signedPercent);
  expect(labels).toEqual(["−99%", "+25%", "+999%", "+2,240%", "×1,240", "×3e7"]);
});
