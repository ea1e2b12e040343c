import { describe, expect, it } from "vitest";
import { toScenario } from "../../src/games/wumpus/scenario.js";
import { painted, resized, scenarioOf, worldOf } from "../../src/studio/wumpus/draft.js";
import { fromLink, toLink } from "../../src/studio/wumpus/link.js";

// Never change this one: links like it have been given out.
const VERSION_1 = "1.4.4.1.1.explorer.WyJDbGFzc2ljIiwiIix7Im5vcnRoIjoiMS8zIn1d.a2ea2ia2bcea4e";

const draftOf = (world) => ({ ...worldOf(toScenario(world)), agent: "random", weights: null });

describe("a link to a world", () => {
  it("is still read in version 1", () => {
    const draft = fromLink(VERSION_1);
    expect(draft).toMatchObject({ name: "Classic", agent: "explorer", weights: { north: "1/3" } });
    expect(scenarioOf(draft.plan)).toMatchObject({
      size: [4, 4],
      start: [1, 1],
      wumpus: [[1, 3]],
      treasure: [[2, 3]],
      pits: [
        [3, 1],
        [3, 3],
        [4, 4],
      ],
      walls: [[2, 2]],
    });
  });

  it("is still read in version 2", () => {
    const link =
      "2.4.4.1.1.no-backtrack.WyJ2YXJpYW50IiwiIix7Im5vcnRoIjoiMiJ9LHsiYXJyb3dzIjoiMyIsIm1pc3MiOiIxLzUiLCJzbGlwIjoiMS8xMCIsInJldHVybiI6dHJ1ZX0sbnVsbF0.a2ea5bcea5";
    expect(fromLink(link).rules).toEqual({ arrows: "3", miss: "1/5", slip: "1/10", return: true });
    expect(toLink(fromLink(link))).toBe(link);
  });

  it("keeps any text, and needs no escaping in a URL", () => {
    const draft = draftOf({
      name: "Пещера 🕳 &#=.</script>",
      description: "a\nb",
      size: [3, 2],
      pits: [3, 2],
      wumpus: [3, 2],
    });
    const link = toLink(draft);
    expect(fromLink(link)).toEqual(draft);
    expect(String(new URLSearchParams({ world: link }))).toBe(`world=${link}`);
  });

  it("keeps a world that is not valid yet", () => {
    const draft = draftOf({ size: 3 });
    draft.plan = painted(draft.plan, [[1, 1]], "pits", false);
    expect(fromLink(toLink(draft))).toEqual(draft);
  });

  it("stays in version 1 unless it needs more", () => {
    expect(toLink(fromLink(VERSION_1))).toBe(VERSION_1);
    const players = [
      { agent: "optimal" },
      { agent: "expert", rules: { preset: "textbook" }, pitChance: "0.1" },
      { rules: { arrows: "2", slip: "1/", return: true } },
    ];
    for (const player of players) {
      const draft = { ...draftOf({ size: 3 }), ...player };
      expect(toLink(draft)).toMatch(/^2\./);
      expect(fromLink(toLink(draft))).toEqual(draft);
    }
  });

  it.each([
    { agent: "expert" },
    { agent: "explorer", rules: { preset: "textbook" } },
    { rules: { preset: "chess" } },
    { rules: { slip: 1 } },
    { rules: { gravity: "1" } },
    { rules: 7 },
    { pitChance: {} },
    { require: ["much"] },
    { rules: { module: 7 } },
  ])("is refused with %j", (player) => {
    expect(() => fromLink(toLink({ ...draftOf({ size: 3 }), ...player }))).toThrow(/damaged/);
  });

  it("keeps marks, a module, a range, questions and what was cut off, in version 3", () => {
    const whole = draftOf({ size: 4, marks: { key: [4, 4] }, legend: { $: "key", D: "door" }, require: "20%..40%" });
    const rules = { module: "keys.mjs", parameters: { p: "1/3" } };
    const draft = { ...whole, rules, questions: { ever: ["x = 2"], longRun: true }, plan: resized(whole.plan, [2, 5]) };
    draft.plan = painted(draft.plan, [[2, 5]], 1, false);
    expect(toLink(draft)).toMatch(/^3\./);
    const read = fromLink(toLink(draft));
    expect(read).toEqual(draft);
    expect(scenarioOf(resized(read.plan, [4, 5])).marks).toEqual({ key: [[4, 4]], door: [[2, 5]] });
  });

  it("takes at most a character for each room", () => {
    const draft = draftOf({ size: 128 });
    draft.plan.rooms = draft.plan.rooms.map((_, index) => index % 9);
    expect(toLink(draft).length).toBeLessThan(128 * 128 + 100);
    expect(fromLink(toLink(draft))).toEqual(draft);
  });

  it("is refused wherever it is cut short", () => {
    for (let length = 0; length < VERSION_1.length; length++) {
      expect(() => fromLink(VERSION_1.slice(0, length))).toThrow(/damaged/);
    }
  });

  it.each([
    ["explorer", "wizard"],
    ["1.4.4.1.1", "1.4.4.5.1"],
    ["1.4.4", "1.2000.2000"],
    ["a4e", "a99999999999e"],
    ["WyJD", "AAAA"],
  ])("is refused with %s changed to %s", (from, to) => {
    expect(() => fromLink(VERSION_1.replace(from, to))).toThrow(/damaged/);
  });

  it("says when it is from a later release", () => {
    expect(() => fromLink("4.anything")).toThrow(/newer netodds/);
  });
});
