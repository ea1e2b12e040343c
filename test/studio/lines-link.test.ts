import { describe, expect, it } from "vitest";
import { startLines } from "../../src/games/lines/game.js";
import { linesPosition } from "../../src/studio/lines/jobs.js";
import { fromLink, linkKeyOf, toLink } from "../../src/studio/lines/link.js";
import { draftOf, newRecord, recordOf } from "../../src/studio/lines/record.js";

// Never change these: links like them have been given out.
const HEAD = "paper-diagonal-9-9-5-3-5-7_42_";
const VERSION_1 = `${HEAD}727571668756887675861652354258724425182661278928`;
const VERSION_2 = "classic-orthogonal-9-8-5-3-4-6-1.10-50-greedy-team_42_7275";

const positionOf = ({ moves, ...game }) => linesPosition({ game, moves });
const inserted = (text, at, stray) => text.slice(0, at) + stray + text.slice(at);

describe("a link to a game of Lines", () => {
  it.each([
    [VERSION_1, "lines1", { partner: "nobody", team: false, seed: 42 }],
    [VERSION_2, "lines2", { partner: "greedy", team: true, rules: { height: 8, jokers: "1/10", goal: 50 } }],
    ["paper-diagonal-9-9-5-3-5-7-1-0-nobody_1_", "lines2", { rules: { jokers: "1" } }],
    ["paper-diagonal-9-9-5-3-5-7-0-9-nobody_1_", "lines2", { rules: { goal: 9 } }],
    ["paper-diagonal-9-9-5-3-5-7-0-0-friend_1_", "lines2", { partner: "friend", team: false }],
  ])("%s is read, and written as it was", (link, key, expected) => {
    const { record, isDamaged } = fromLink(link);
    expect(record).toMatchObject(expected);
    expect([isDamaged, linkKeyOf(record), toLink(record)]).toEqual([false, key, link]);
    expect(String(new URLSearchParams({ [key]: link }))).toBe(`${key}=${link}`);
  });

  it("keeps the moves before a cut, a stray digit or a changed one", () => {
    const { moves } = fromLink(VERSION_1).record;
    for (let at = HEAD.length; at < VERSION_1.length; at++) {
      const sound = moves.slice(0, Math.floor((at - HEAD.length) / 4));
      expect(fromLink(VERSION_1.slice(0, at)).record.moves).toEqual(sound);
      const changed = fromLink(`${VERSION_1.slice(0, at)}z${VERSION_1.slice(at + 1)}`);
      expect([changed.record.moves, changed.isDamaged]).toEqual([sound, true]);
      const shifted = fromLink(inserted(VERSION_1, at, "1"));
      const { record, moveCount } = positionOf({ ...shifted.record, isDoubtful: true });
      expect([shifted.isDamaged, record.moves.slice(0, sound.length)]).toEqual([true, sound]);
      expect(moveCount).toBe(record.moves.length);
    }
  });

  it("does without its last underscore, and names settings that it can't take", () => {
    expect(toLink(fromLink(HEAD.slice(0, -1)).record)).toBe(HEAD);
    expect(() => fromLink(HEAD.replace("-9-", "-30-"))).toThrow("The width is 30.");
  });
});

describe("a game with the computer", () => {
  it.each(["random", "greedy", "learned"])("%s follows the library's rules, on any board", (partner) => {
    for (const settings of [
      { jokers: "1/5", goal: 10 },
      { preset: "classic", width: 20, height: 2, lineLength: 3 },
    ]) {
      const twin = startLines(settings, { seed: 3, players: 2 });
      let record = newRecord(settings, { partner, team: false }, 3);
      for (let count = 0; count < 12 && !twin.ending; count++) {
        const { hint, reply } = positionOf(record);
        expect(reply !== undefined).toBe(twin.turn === 1);
        expect(twin.play(reply ?? hint).valid).toBe(true);
        record = { ...record, moves: [...record.moves, reply ?? hint] };
      }
      const { board, scores, ending } = positionOf(fromLink(toLink(record)).record);
      expect([board.cells, scores, ending]).toEqual([twin.cells, twin.scores, twin.ending]);
    }
  });
});

it.each([
  [{ width: "0" }, "The width is 0. Give a whole number from 1 to 20."],
  [{ height: "" }, "from 1 to 20."],
  [{ width: "1", height: "1" }, "allows no move"],
  [{ initial: "0" }, "from 1 to 80."],
  [{ initial: "81" }, "from 1 to 80."],
  [{ goal: "many" }, 'The goal is "many".'],
  [{ jokers: "2" }, "Give a chance from 0 to 1"],
])("the settings %o are refused", (changes, message) => {
  expect(() => recordOf({ ...draftOf(newRecord()), ...changes })).toThrow(message);
});
