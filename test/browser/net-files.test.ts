/** How a net gets into the view, and stays there. */

import { createHash } from "node:crypto";
import { expect, it } from "vitest";
import { ml, philosophers } from "../support/cpn.js";
import { gambler, pnml, TWO_MACHINES } from "../support/studio-nets.js";
import { netStudio } from "./net-page.js";

const { open, openNet } = netStudio();
const CASINO = ["casino.cpn", gambler()];
const NOISE = createHash("shake256", { outputLength: 40_000 }).digest("hex");
const large = (name, text) => [name, `${text}<!-- ${NOISE} -->`];

/** The fragment, once it has caught up with this many firings. */
async function linkAt(page, step) {
  await page.waitForURL(new RegExp(`net1=[^.]+\\.[^.]+\\.${step}\\.`));
  return new URL(page.url()).hash;
}

it("keeps the net, its outcomes, parameters and firings through a reload at once, and in a link", async () => {
  const { page, choose, addOutcome, press, atStep, tokens, odds } = await open();
  await choose(CASINO);
  await page.getByLabel("goal").fill("5");
  await press("Apply and restart", 0);
  await expect.poll(() => page.locator(".facts").first().innerText()).toContain("7 nodes");
  await addOutcome("réussi", "Bank");
  await expect.poll(async () => (await odds())[0]).toContain("3/31");
  await press(/gains 1`3/, 1);
  await press(/gains 1`4/, 2);
  await press(/gains 1`5/, 3);
  await page.reload();
  await atStep(3);
  expect(await tokens()).toEqual(["Purse: 1`5"]);
  await press("Undo", 2);
  const other = await open({ fragment: (await linkAt(page, 2)).replace("view=net&", "") });
  await other.atStep(2);
  await other.press("Redo", 3);
  expect(await other.tokens()).toEqual(["Purse: 1`5"]);
  await expect.poll(async () => (await other.odds())[0]).toContain("réussi 9.68% exactly 3/31");
});

it("keeps a large net in the tab, says that the link lacks it, and resumes the link once given the file", async () => {
  const file = large("large.cpn", gambler());
  const { page, choose, press, atStep } = await open();
  await choose(file);
  await page.getByText("the link doesn't carry it").waitFor();
  await press(/gains 1`3/, 1);
  await page.reload();
  await atStep(1);
  const fragment = await linkAt(page, 1);
  expect(fragment.length).toBeLessThan(100);
  const other = await open({ fragment });
  await expect.poll(other.alert).toContain("too large for an address. Open its file");
  await other.choose(file);
  await other.atStep(1);
  expect(await other.tokens()).toEqual(["Purse: 1`3"]);
});

it("tells of a damaged link, and of firings that can't follow", async () => {
  const { page, press } = await openNet(CASINO);
  await press(/gains 1`3/, 1);
  const fragment = await linkAt(page, 1);
  const cut = await open({ fragment: fragment.replace(/.{9}\./, ".") });
  await expect.poll(cut.alert).toContain("The link to a net is damaged");
  const wrong = await open({ fragment: fragment.replace(/\.1\.0-1$/, ".3.0-1_zz_0") });
  await wrong.atStep(1);
  await wrong.page.getByText("2 more firings, which can't follow").waitFor();
});

it("keeps the net when another file is refused, and leads back to it from one that opens", async () => {
  const { choose, press, atStep, alert, tokens } = await openNet(CASINO);
  await press(/gains 1`3/, 1);
  await choose(["net.mjs", "alert(1)"]);
  await expect.poll(alert).toContain("net.mjs: A net in a module is code, and the studio runs none");
  await choose(["broken.cpn", gambler([])]);
  await expect.poll(alert).toMatch(/^broken.cpn, line \d+: .*"goal"/);
  await atStep(1);
  await choose(["goal.sml", "val goal = 9;"], ["used.cpn", gambler([ml('use "goal.sml";')])]);
  await atStep(0);
  await press("Back to casino", 1);
  expect(await tokens()).toEqual(["Purse: 1`3"]);
});

it.each([
  ["dropped on Lines", "#view=lines"],
  ["handed over by the Wumpus view", ""],
])("opens a net with its .sml that is %s", async (_, fragment) => {
  const { drop, atStep, tokens } = await open({ fragment });
  await drop(["goal.sml", "val goal = 9;"], ["used.cpn", gambler([ml('use "goal.sml";')])]);
  await atStep(0);
  expect(await tokens()).toEqual(["Purse: 1`2"]);
});

it.each([
  ["small", CASINO],
  ["large", large("casino.cpn", gambler())],
])("leads back to a %s net's outcomes and run after an unbounded net, another and a reload", async (_, file) => {
  const { page, drop, addOutcome, press, atStep, alert, odds, tokens, button } = await open();
  await drop(file);
  await addOutcome("rich", "Bank");
  await press(/gains 1`3/, 1);
  await drop(large("pump.pnml", pnml("Pump", { motor: 1, tank: 0 }, { pump: [["motor"], ["motor", "tank"]] })));
  await expect.poll(alert).toContain("unbounded");
  await page.reload();
  await press("Back to casino", 1);
  await press("Back to Pump", 0);
  await drop(["table.cpn", philosophers(3)]);
  await button("Back to Pump").waitFor();
  await page.reload();
  await atStep(0);
  await page.getByLabel("Earlier nets").selectOption("casino.cpn");
  await atStep(1);
  expect(await tokens()).toEqual(["Purse: 1`3"]);
  await expect.poll(async () => (await odds())[0]).toContain("rich 20.00%");
});

it("keeps outcomes and run when the same file is dropped again, and the outcomes when it was edited", async () => {
  const { page, drop, addOutcome, press, atStep, odds, alert } = await openNet(CASINO);
  await addOutcome("rich", "Bank");
  await press(/gains 1`3/, 1);
  // A refusal goes once the next file is taken up, and comes only after that is done.
  const refuse = () => drop(["net.mjs", ""]).then(() => expect.poll(alert).toContain("net.mjs"));
  await refuse();
  await drop(CASINO);
  await expect.poll(alert).toBe("");
  await refuse();
  await atStep(1);
  expect(await page.getByRole("button", { name: /^Back/ }).count()).toBe(0);
  await drop(["casino.cpn", gambler([ml("val goal = 3;")])]);
  await atStep(0);
  await expect.poll(odds).toContain("rich 42.86% exactly 3/7");
  await drop(CASINO);
  await atStep(1);
  await expect.poll(async () => (await odds())[0]).toContain("rich 20.00%");
});

it.each(["#view=net", ""])("brings a refusal into sight on a page that is scrolled (%s)", async (fragment) => {
  const { page, drop } = await openNet(CASINO, { viewport: { width: 390, height: 600 } });
  await page.getByRole("region", { name: "State space" }).waitFor();
  if (!fragment) await page.getByRole("button", { name: "Wumpus World" }).click();
  await page.evaluate(() => scrollTo(0, 1e5));
  await drop(["net.mjs", ""]);
  const { y, height } = await page.getByRole("alert").boundingBox();
  expect([y >= 0, y + height <= 600]).toEqual([true, true]);
});

it("keeps the page and the picture over a reload, but not for another net", async () => {
  const { page, drop, button, atStep, tokens } = await openNet(["plant.cpn", TWO_MACHINES]);
  await page.getByLabel("Page").selectOption({ index: 1 });
  await button("Graph").click();
  await page.reload();
  await atStep(0);
  expect(await button("Graph").getAttribute("aria-pressed")).toBe("true");
  await button("Net").click();
  await expect.poll(tokens).toEqual(["In: 1`1"]);
  await drop(["other.cpn", TWO_MACHINES]);
  await expect.poll(tokens).toEqual(["Raw: 1`1"]);
});

const widthOf = async (picture) => (await picture.boundingBox()).width;

it("zooms and moves by mouse and keys, and a drag from a transition doesn't fire it", async () => {
  const { page, button, press, picture } = await openNet(["table.cpn", philosophers(5)]);
  await press("Fire at random", 1);
  const whole = await widthOf(picture);
  const finish = page.locator(".anynet-paper .enabled", { hasText: "Finish" });
  await finish.hover();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -200);
  await page.keyboard.up("Control");
  await expect.poll(() => widthOf(picture)).toBeCloseTo(whole * 2, 0);
  const { x, y, width, height } = await finish.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 40, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await finish.boundingBox()).x).toBeCloseTo(x + 40, 0);
  await press("Undo", 0);
  await picture.press("+");
  await expect.poll(() => widthOf(picture)).toBeCloseTo(whole * 4, 0);
  await button("Fit").click();
  await expect.poll(() => widthOf(picture)).toBe(whole);
});

it.each([
  [360, 720],
  [720, 390],
])("at %ix%i the tabs take one line, the net stays in sight while firing, and a pinch zooms", async (width, height) => {
  const { page, button, picture } = await openNet(CASINO, { viewport: { width, height }, hasTouch: true });
  await page.getByRole("region", { name: "State space" }).waitFor();
  expect((await page.locator(".masthead").boundingBox()).height).toBeLessThan(48);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  await button("Draw one by chance").evaluate((last) => last.scrollIntoView({ block: "end" }));
  const box = await picture.boundingBox();
  expect([box.y >= 0, box.y + box.height <= height]).toEqual([true, true]);
  await page.getByRole("button", { name: "Fit" }).click({ force: true });
  const whole = await widthOf(picture);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...offsets) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: offsets.map((offset, id) => ({ id, x: box.x + box.width / 2 + offset, y: box.y + box.height / 2 })),
    });
  await touch("touchStart", -30, 30);
  for (const reach of [45, 60, 90]) await touch("touchMove", -reach, reach);
  await touch("touchEnd");
  await expect.poll(() => widthOf(picture)).toBeCloseTo(whole * 3, 0);
});
