import { readFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { launchStudio } from "./browser.js";
import { button, cell, followHint, isInSight, labels, places, says, scoreboard } from "./lines-page.js";

const RELEASED = "#view=lines&lines1=paper-diagonal-9-9-5-3-5-7_42_727571668756887675861652354258724425182661278928";
const LAST_MOVE = "Move 12: (8,9) to (2,8)";

const studio = await launchStudio();
afterAll(() => studio.close());

const open = (fragment, settings = {}) => studio.open({ fragment, reducedMotion: "reduce", ...settings });

test("no game is lost to Enter, New game or a reload", async () => {
  const { page, faults } = await open(RELEASED);
  await says(page, LAST_MOVE);
  const before = await labels(page);
  await page.getByLabel("Width").fill("6");
  await page.getByLabel("Width").press("Enter");
  await says(page, "Choose a ball");
  expect(await isInSight(button(page, "Previous game"))).toBe(true);
  await followHint(page);
  const second = await labels(page);
  await button(page, "New game").click();
  await says(page, "Choose a ball");
  await page.reload();
  for (const [words, board, width] of [
    ["Move 1:", second, "6"],
    [LAST_MOVE, before, "9"],
    ["Move 1:", second, "6"],
  ]) {
    await button(page, "Previous game").click();
    await says(page, words);
    expect([await labels(page), await page.getByLabel("Width").inputValue()]).toEqual([board, width]);
  }
  expect(faults).toEqual([]);
});

test("settings that can't be played leave the game alone, and say why in sight", async () => {
  const { page, faults } = await open(RELEASED, { viewport: { width: 720, height: 390 } });
  for (const [label, value, message] of [
    ["Opening balls", "0", "from 1 to 80"],
    ["Opening balls", "81", "is 81"],
    ["Width", "0", "from 1 to 20"],
  ]) {
    await page.getByLabel(label).fill(value);
    await page.getByLabel(label).press("Enter");
    const alert = page.getByRole("alert").filter({ hasText: message });
    expect(await isInSight(alert)).toBe(true);
    await says(page, LAST_MOVE);
  }
  expect(faults).toEqual([]);
});

test.each([
  [`${RELEASED})`, "as far as it is sound", 12],
  [RELEASED.slice(0, -1), "as far as it is sound", 11],
  [RELEASED.replace("_42_", "_"), "can't be read", 0],
])("the damaged link %s keeps what is sound, and stays until the next move", async (link, warning, moves) => {
  const { page, faults } = await open(link);
  await page.getByRole("alert").filter({ hasText: warning }).waitFor();
  await page.reload();
  await page.getByRole("alert").filter({ hasText: warning }).waitFor();
  expect([(await scoreboard(page)).Moves, new URL(page.url()).hash]).toEqual([String(moves), link]);
  await followHint(page);
  await page.reload();
  await says(page, `Move ${moves + 1}:`);
  expect(await page.getByRole("alert").count()).toBe(0);
  expect(faults).toEqual([]);
});

test("the links in the docs open the Lines view", async () => {
  const links = readFileSync("docs/studio.md", "utf8").match(/lines\d=[^`]+/g);
  expect(links).toHaveLength(2);
  for (const [at, words] of ["Move 1: (7,2) to (7,5)", "Your turn."].entries()) {
    const { page, faults } = await open(`#${links[at]}`);
    await says(page, words);
    expect([await page.getByRole("alert").count(), faults]).toEqual([0, []]);
  }
});

test("Enter at a game's end starts nothing, and Play again takes the settings shown", async () => {
  const { page, faults } = await open("#lines2=paper-diagonal-3-2-1-3-5-7-0-0-greedy_1_");
  await followHint(page);
  await button(page, "Hint").focus();
  await says(page, "Game over");
  await page.keyboard.press("Enter");
  await page.getByLabel("Width").fill("7");
  await says(page, "Game over");
  await button(page, "Play again").press("Enter");
  await cell(page, "7,2").waitFor();
  await page.locator(".lines-cell:focus").waitFor();
  expect(faults).toEqual([]);
});

test("a double click on Play again doesn't go back to the finished game", async () => {
  const { page, faults } = await open("#lines1=paper-diagonal-2-2-1-3-5-7_1_");
  await followHint(page);
  await button(page, "Play again").click();
  await button(page, "Previous game").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.reload();
  await says(page, "Choose a ball");
  expect(faults).toEqual([]);
});

test.each([
  [1366, 650],
  [720, 390],
  [390, 720],
])("at %ix%i the board, a refusal and the net are in sight together", async (width, height) => {
  for (const link of [
    "lines1=paper-orthogonal-9-9-79-3-5-7_1_",
    "lines2=paper-orthogonal-9-9-79-3-5-7-0-50-friend-team_1_",
  ]) {
    const { page, faults } = await open(`#${link}`, { viewport: { width, height }, hasTouch: true });
    await says(page, "Choose a ball");
    await cell(page, "1,1").tap();
    await page
      .getByRole("button", { name: /: empty$/ })
      .first()
      .tap();
    await says(page, "No path");
    for (const part of [".lines-bar", ".lines-board", ".lines-status", ".net-frame", ".net-controls"])
      expect(await isInSight(page.locator(part)), part).toBe(true);
    const scale = await page.locator(".net-diagram").evaluate((net) => net.getScreenCTM().a);
    expect(scale).toBeGreaterThan(0.8);
    expect(await page.evaluate(() => [scrollY, document.documentElement.scrollWidth])).toEqual([0, width]);
    expect(faults).toEqual([]);
    await page.close();
  }
});

test("the net pauses, steps both ways and resumes", async () => {
  const { page, faults } = await open(RELEASED, { reducedMotion: "no-preference" });
  await button(page, "Pause").click();
  await followHint(page);
  await says(page, "Move 13:");
  expect(await places(page)).toEqual(["l6", "l7", "l18"]);
  await button(page, "Step").click();
  expect(await places(page)).toEqual(["l9", "l10", "l18"]);
  await button(page, "Step back").click();
  expect(await places(page)).toEqual(["l6", "l7", "l18"]);
  await button(page, "Resume").click();
  await page.locator('.net-token:is([data-place="l13"], [data-place="l19"])').waitFor();
  expect(faults).toEqual([]);
});
