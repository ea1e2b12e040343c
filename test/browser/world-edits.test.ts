import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readWorlds } from "../../src/index.js";
import { benchmarkWorld, CLASSIC } from "../support/worlds.js";
import {
  alerts,
  at,
  board,
  button,
  CLASSIC_ODDS,
  colourAt,
  commandLineOdds,
  downloaded,
  downloadedName,
  field,
  open,
  PHONE,
  page,
  region,
  roomWords,
  seeOdds,
  useStudio,
} from "./world-page.js";

useStudio();

const saved = async () => readWorlds(await downloaded("Save YAML")).worlds[0];

async function type(name, text) {
  await field(name).focus();
  await page.keyboard.press("Control+A");
  await page.keyboard.type(text);
}

/** Each finger goes in a line, between two points given as shares of the board's box. */
async function touch(...fingers) {
  await board().scrollIntoViewIfNeeded();
  const box = await board().boundingBox();
  const session = await page.context().newCDPSession(page);
  const send = (kind, part) =>
    session.send("Input.dispatchTouchEvent", {
      type: kind,
      touchPoints: (kind === "touchEnd" ? [] : fingers).map(([x, y, toX, toY], id) => ({
        id,
        x: box.x + box.width * (x + part * (toX - x)),
        y: box.y + box.height * (y + part * (toY - y)),
      })),
    });
  await send("touchStart", 0);
  for (let step = 1; step <= 8; step++) await send("touchMove", step / 8);
  await send("touchEnd");
}

test("Ctrl-Z in a size field brings the level back, and it stays after Tab", async () => {
  await open();
  await type("Width", "2");
  await page.keyboard.press("Enter");
  await seeOdds(commandLineOdds({ ...CLASSIC, size: [2, 4], pits: [] }));
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Tab");
  await seeOdds(CLASSIC_ODDS);
  expect(await field("Width").inputValue()).toBe("4");
});

test("the spinner, the wheel and the digits on the way to a size lose no room", async () => {
  await open();
  await field("Width").focus();
  for (const key of ["ArrowDown", "ArrowDown", "Enter", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  await field("Width").hover();
  await page.mouse.wheel(0, 100);
  await type("Height", "12");
  expect(await saved()).toMatchObject({ size: [4, 12], pits: expect.arrayContaining(CLASSIC.pits) });
  await type("Width", "0");
  await expect.poll(alerts).toContain("Give a whole number from 1");
  await page.keyboard.press("Control+z");
  expect([await field("Width").inputValue(), await field("Height").inputValue()]).toEqual(["4", "12"]);
});

test("a reload at once keeps a drag, and what was typed without Enter", async () => {
  await open();
  await button("Wall").click();
  await board().hover(await at(4, 1));
  await page.mouse.down();
  for (const y of [2, 3]) await board().hover(await at(4, y));
  await page.mouse.up();
  await page.reload();
  await type("Weight of north", "25");
  await page.reload();
  await type("Width", "15");
  await page.reload();
  const walls = [1, 2, 3].map((y) => [4, y]);
  await seeOdds(commandLineOdds({ ...CLASSIC, size: [15, 4], walls }, "--weights", "north=25"));
});

test.each(["40", "99999"])("one click paints one room, after the size %s was typed without Enter", async (text) => {
  await open({ world: { size: 20 } });
  await type("Height", text);
  await board().hover({ position: { x: 100, y: 100 } });
  await page.mouse.down();
  // Whatever else may move the board under the button.
  await page.evaluate(() => document.body.style.setProperty("padding-top", "90px"));
  const { x, y } = await board().boundingBox();
  await page.mouse.move(x + 101, y + 10);
  await page.mouse.up();
  expect((await saved()).pits).toHaveLength(1);
});

test("a finger reads rooms until a tool is picked, and again under a heat map", async () => {
  await open({ ...PHONE, isMobile: true });
  await board().tap(await at(3, 1));
  await expect.poll(roomWords).toBe("(3,1) Pit");
  await button("Pit").tap();
  await button("Where lost").tap();
  await board().tap(await at(3, 3));
  await expect.poll(roomWords).toMatch(/^\(3,3\) Pit · [\d.]+%/);
  expect(await button("Undo").isDisabled()).toBe(true);
});

test("with a tool in hand, a swipe scrolls and a pinch zooms, and neither paints", async () => {
  await open({ ...PHONE, isMobile: true, world: benchmarkWorld("lattice", 32) });
  await button("Pit").tap();
  await touch([0.1, 0.5, 0.9, 0.5]);
  await touch([0.4, 0.5, 0.1, 0.5], [0.6, 0.5, 0.9, 0.5]);
  await expect.poll(() => board().evaluate((view) => view.scrollWidth / view.clientWidth)).toBeGreaterThan(2);
  const scrolled = () => board().evaluate((view) => view.scrollTop);
  const before = await scrolled();
  await touch([0.5, 0.7, 0.5, 0.3]);
  await expect.poll(scrolled).toBeGreaterThan(before);
  expect(await button("Undo").isDisabled()).toBe(true);
});

test("a large board fills its card, has a grid, and is painted in the right room when zoomed", async () => {
  await open({ world: { size: 64, wumpus: [32, 32] }, viewport: { width: 1366, height: 650 } });
  const [card, box] = [await region("Editor").boundingBox(), await board().boundingBox()];
  expect(box.width).toBeGreaterThan(card.width - 70);
  await expect.poll(() => colourAt(32, 32, 64)).toEqual([125, 63, 181]);
  expect(await colourAt(10, 10, 64)).toEqual([255, 255, 255]);
  expect(await colourAt(32.55, 10, 64)).toEqual([213, 217, 224]);
  for (let times = 0; times < 3; times++) await button("Zoom in").click();
  // Eight rooms are in sight, around the middle.
  await board().click(await at(1, 1, 8));
  await button("Look").click();
  await board().hover(await at(6, 6, 8));
  await page.mouse.down();
  await board().hover(await at(4, 6, 8));
  await page.mouse.up();
  await button("Wall").click();
  await board().click(await at(1, 1, 8));
  expect(await saved()).toMatchObject({ pits: [[29, 29]], walls: [[31, 29]] });
  await button("Fit").click();
  await board().hover(await at(64, 64, 64));
  await expect.poll(roomWords).toBe("(64,64) Empty");
});

test("New empties the world, and Undo brings it back", async () => {
  await open();
  await button("New").click();
  expect(await saved()).toMatchObject({ name: "Untitled", size: [4, 4], pits: [], wumpus: [], treasure: [] });
  await button("Undo").click();
  await seeOdds(CLASSIC_ODDS);
});

test("the description can be seen and changed, and is saved with the agent and its weights", async () => {
  await open({ world: { ...CLASSIC, description: "No game is won." } });
  expect(await page.getByLabel("Description").inputValue()).toBe("No game is won.");
  await page.getByLabel("Description").fill("Easy.");
  await field("Agent").selectOption("explorer");
  await field("Weight of north").fill("1/3");
  const yaml = await downloaded("Save YAML");
  expect(yaml).toContain("description: Easy.\nagent: explorer\nweights: {north: 1/3}\n");
  await seeOdds(commandLineOdds(yaml));
});

test("the keys zoom, and keep the cursor in the window", async () => {
  await open({ world: { size: 64 }, viewport: { width: 720, height: 390 } });
  await board().focus();
  for (const key of ["+", "+", "Shift+ArrowUp", "Shift+ArrowUp", "Shift+ArrowUp", "ArrowRight"])
    await page.keyboard.press(key);
  expect(await roomWords()).toBe("(2,25) Empty");
  const [cursor, box] = [await page.locator(".world-cursor").boundingBox(), await board().boundingBox()];
  expect(cursor.width).toBeCloseTo(box.width / 16, 0);
  expect(cursor.y).toBeGreaterThan(Math.max(0, box.y) - 1);
  expect(cursor.y + cursor.height).toBeLessThan(391);
});

test("rooms that were cut off come back after a reload, by Undo or by growing", async () => {
  await open();
  await type("Width", "2");
  await page.reload();
  await button("Undo").click();
  await seeOdds(CLASSIC_ODDS);
  await button("Redo").click();
  await board().click({ position: { x: 5, y: 5 } });
  await page.reload();
  await type("Width", "4");
  await seeOdds(commandLineOdds({ ...CLASSIC, pits: [...CLASSIC.pits, [1, 4]] }));
});

test("a brush stops at the edge of a zoomed view, and the readout follows a scroll", async () => {
  await open({ world: { size: 64 }, viewport: { width: 1366, height: 1100 } });
  for (let times = 0; times < 3; times++) await button("Zoom in").click();
  await board().hover(await at(6, 4, 8));
  const { x, y, width, height } = await board().boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + width + 400, y + (4.5 * height) / 8, { steps: 3 });
  await page.mouse.move(x + width + 400, y, { steps: 3 });
  await page.mouse.up();
  expect((await saved()).pits).toEqual([34, 35, 36].map((column) => [column, 32]));
  await board().hover(await at(1, 1, 8));
  await expect.poll(roomWords).toBe("(29,29) Empty");
  await board().evaluate((view) => view.scrollBy(view.clientWidth / 4, 0));
  await expect.poll(roomWords).toBe("(31,29) Empty");
});

test("Backspace erases with a tool in hand, and not with Look", async () => {
  await open();
  await button("Look").click();
  await board().click(await at(3, 1));
  await page.keyboard.press("Backspace");
  expect((await saved()).pits).toContainEqual([3, 1]);
  await button("Wall").click();
  await board().press("Backspace");
  expect((await saved()).pits).not.toContainEqual([3, 1]);
});

test("Save SVG waits for a map that is being computed, and names it", async () => {
  await open();
  const download = page.waitForEvent("download");
  // In one task, so that no result can come between.
  await region("Editor").evaluate(async (editor) => {
    [...editor.querySelectorAll("button")].find((each) => each.textContent === "Where lost").click();
    await Promise.resolve();
    editor.querySelector(".save-svg").click();
  });
  expect((await download).suggestedFilename()).toBe("Classic-map-where-lost.svg");
  expect(readFileSync(await (await download).path(), "utf8")).toContain("Chance that a game is lost in each room");
  await downloaded("Save SVG: game length");
  expect(downloadedName).toBe("Classic-game-length.svg");
});

test("each step of Undo is one visit to a field that changed something, on any keyboard", async () => {
  await open();
  for (const name of ["One", "Two"]) {
    await type("Name", name);
    await page.keyboard.press("Tab");
  }
  await type("slip", "1");
  await page.keyboard.press("Backspace");
  await type("Width", "4");
  const undo = () => field("Name").dispatchEvent("keydown", { key: "я", code: "KeyZ", ctrlKey: true });
  for (const name of ["One", "Classic"]) {
    await undo();
    await expect.poll(() => field("Name").inputValue()).toBe(name);
  }
  expect(await button("Undo").isDisabled()).toBe(true);
});
