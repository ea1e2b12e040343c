import { expect, test, vi } from "vitest";
import { failureOf } from "../../src/studio/vocabulary.js";

test.each([
  [new DOMException("raw text", "NotFoundError"), "It may be a folder"],
  [new RangeError("raw text"), "ran out of memory"],
  [new TypeError("raw text"), "a fault of its own"],
])("%s is told in plain words", (error, words) => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  expect(failureOf(error).message).toContain(words);
  expect(failureOf(error).message).not.toContain("raw text");
});
