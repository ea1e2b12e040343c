import { readFileSync } from "node:fs";
import { parseXml } from "@rgrove/parse-xml";
import { afterAll, expect, test } from "vitest";
import { JOKER } from "../../src/games/lines/board.js";
import { startLines } from "../../src/games/lines/game.js";
import { launchStudio } from "./browser.js";
import { button, followHint, labels, says, scoreboard } from "./lines-page.js";

/** The greedy player's first move makes no line here, and leaves one to make. */
const crowded = (seating) => `#lines2=paper-diagonal-9-9-25-3-5-7-1.5-5-${seating}_42_`;

const studio = await launchStudio();
afterAll(() => studio.close());

const open = (fragment) => studio.open({ fragment, reducedMotion: "reduce" });
const toMove = (page) => page.locator(".lines-bar [aria-current] dt").innerText();
const placeOf = (page, token) => page.locator(`[data-token="${token}"]`).getAttribute("data-place");

test("new settings travel in a lines2 link, and the old ones still in lines1", async () => {
  const { page, faults } = await open("#view=lines");
  await page.getByLabel("Second player").selectOption("random");
  await page.getByLabel("Play as").selectOption("a team");
  await page.getByLabel("Goal").fill("50");
  await page.getByLabel("Chance of a joker").fill("1");
  await button(page, "New game").click();
  await page.waitForURL(/#view=lines&lines2=paper-diagonal-9-9-5-3-5-7-1-50-random-team_\d+_$/);
  await page.reload();
  await says(page, "Your turn.");
  expect(await scoreboard(page)).toMatchObject({ You: "0", Random: "0", Team: "0", Goal: "50" });
  expect((await labels(page)).filter((label) => label.endsWith("joker"))).toHaveLength(5);
  await page.getByLabel("Second player").selectOption("nobody");
  for (const label of ["Goal", "Chance of a joker"]) await page.getByLabel(label).fill("");
  await button(page, "New game").click();
  await page.waitForURL(/#view=lines&lines1=paper-diagonal-9-9-5-3-5-7_\d+_$/);
  expect(faults).toEqual([]);
});

test("friends take turns, wait in l23, and one of them wins", async () => {
  const { page, faults } = await open(crowded("friend"));
  await says(page, "Player 1's turn.");
  expect([await toMove(page), await placeOf(page, "π2")]).toEqual(["Player 1", "l23"]);
  await followHint(page);
  await says(page, "Player 2's turn.");
  expect(await toMove(page)).toBe("Player 2");
  await followHint(page);
  await says(page, "The winner is player 2.");
  expect(await scoreboard(page)).toEqual({ "Player 1": "0", "Player 2": "5", Goal: "5", Result: "Player 2 wins" });
  expect(await placeOf(page, "π1")).toBe("l23");
  expect(await page.locator(".net-predicates").innerText()).toContain("it is this player's turn");
  expect(faults).toEqual([]);
});

test.each([
  ["learned", "Learned wins"],
  ["greedy-team", "Goal reached"],
])("the computer (%s) replies, and its move is in the link", async (seating, result) => {
  const { page, faults } = await open(crowded(seating));
  await followHint(page);
  await says(page, "the goal is reached after 2 moves");
  expect((await scoreboard(page)).Result).toBe(result);
  await page.waitForURL(/_42_\d{8}$/);
  const before = await labels(page);
  await page.reload();
  await says(page, "the goal is reached after 2 moves");
  expect(await labels(page)).toEqual(before);
  expect(faults).toEqual([]);
});

test("a link's moves stand, whatever the computer would play today", async () => {
  const game = startLines({}, { seed: 42, players: 2 });
  const moves = [0, 1].map(() => {
    const [move] = game.moves();
    game.play(move);
    return move;
  });
  const digits = moves.flatMap(({ from, to }) => [...from, ...to]).join("");
  const { page, faults } = await open(`#lines2=paper-diagonal-9-9-5-3-5-7-0-0-learned_42_${digits}`);
  await says(page, `Move 2, by player 2 (learned): (${moves[1].from}) to (${moves[1].to})`);
  expect(faults).toEqual([]);
});

test("the board and the net save as SVG, with their legends", async () => {
  const { page, faults } = await open(crowded("friend"));
  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, `Save SVG: ${name}`).click()]);
    return parseXml(readFileSync(await download.path(), "utf8")).root.text;
  };
  const { cells } = startLines({ initial: 25, jokers: "1/5" }, { seed: 42 });
  const [legend, board] = (await saved("Lines board")).split("★ joker.");
  expect(legend).toContain("Player 1: 0. Player 2: 0.");
  expect(board.match(/[A-Z★]/g)).toHaveLength(25);
  expect(board.match(/★/g)).toHaveLength(cells.filter((content) => content === JOKER).length);
  expect(await saved("Lines net")).toMatch(/l23.*it is this player's turn/s);
  expect(faults).toEqual([]);
});
