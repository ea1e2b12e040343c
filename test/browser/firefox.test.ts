// The main paths in a stock Firefox, from file://. Playwright drives only its own build, so this uses Puppeteer.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer, { type Browser, type Page } from "puppeteer-core";
import { afterAll, afterEach, beforeAll, expect, it } from "vitest";
import { netodds } from "../cli/command.js";
import { gambler } from "../support/studio-nets.js";
import { CLASSIC } from "../support/worlds.js";
import { findOnPath } from "./browser.js";

const folder = mkdtempSync(join(tmpdir(), "netodds-firefox-"));
const studio = join(folder, "studio.html");
let browser: Browser;
let page: Page;
let faults = [];

beforeAll(async () => {
  const executablePath = process.env.NETODDS_FIREFOX || findOnPath("firefox-esr", "firefox");
  if (!executablePath) throw new Error("No Firefox was found. Put it on PATH, or name it in NETODDS_FIREFOX.");
  netodds(["studio", "-o", studio]);
  browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 100_000 });
});
afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true, force: true });
});
afterEach(async () => {
  await page.close();
  // A library's test for generators tries eval, which the page forbids, and goes on without them.
  expect(faults.filter((fault) => !/Content-Security-Policy.*eval/.test(fault))).toEqual([]);
});

async function open(fragment = "") {
  page = await browser.newPage();
  faults = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(String(error)));
  await page.setViewport({ width: 1366, height: 900 });
  await page.goto(pathToFileURL(studio).href + fragment);
}

const shown = () => page.$eval("main", (main) => main.textContent);
const see = (text) => expect.poll(shown).toMatch(text);
const press = (name) =>
  page
    .locator(`::-p-xpath(//button[normalize-space()="${name}" or @aria-label="${name}"][not(ancestor::*[@hidden])])`)
    .click();
const oddsOf = (world, ...flags) =>
  JSON.parse(netodds(["analyze", "-", "--json", ...flags], { input: JSON.stringify(world) }).stdout).probability.win
    .exact;

/** The text of the file that a button offers. */
async function saved(name) {
  await page.evaluate(() => {
    URL.createObjectURL = (blob) => {
      blob.text().then((text) => Object.assign(globalThis, { offered: text }));
      return "";
    };
    HTMLAnchorElement.prototype.click = () => {};
  });
  await press(name);
  return (await page.waitForFunction(() => globalThis.offered)).jsonValue();
}

it("paints a world, keeps it through a reload, and undoes", async () => {
  await open();
  await see(oddsOf(CLASSIC));
  const board = await page.$('[aria-label="World"]');
  const { x, y, width, height } = await board.boundingBox();
  await page.mouse.click(x + (3.5 * width) / 4, y + (2.5 * height) / 4);
  const painted = oddsOf({ ...CLASSIC, pits: [...CLASSIC.pits, [4, 2]] });
  await see(painted);
  await press("Undo");
  await see(oddsOf(CLASSIC));
  await press("Redo");
  await page.reload();
  await see(painted);
  expect(await saved("Save YAML")).toContain("map:");
});

it("opens a released link, finds the best play on ice, and saves a map", async () => {
  await open("#world=1.4.4.1.1.explorer.WyJDbGFzc2ljIiwiIix7Im5vcnRoIjoiMS8zIn1d.a2ea2ia2bcea4e");
  await see("7/32");
  await page.close();
  await open();
  await page.type('input[title^="The chance that a move"], [title^="The chance that a move"] input', "1/5");
  await (await page.$('::-p-xpath(//select[option[.="optimal"]])')).select("optimal");
  await see(oddsOf(CLASSIC, "--agent", "optimal", "--slip", "1/5"));
  await press("Visits");
  await see("Most visited");
  expect(await saved("Save SVG")).toMatch(/<svg[^>]*xmlns/);
});

it("opens a net, fires it, and keeps both through a reload", async () => {
  const file = join(folder, "casino.cpn");
  writeFileSync(file, gambler());
  await open("#view=net");
  await (await page.waitForSelector('.anynet input[type="file"]')).uploadFile(file);
  await see(JSON.parse(netodds(["analyze", file, "--json"]).stdout).steps.all.mean.value.toFixed(2));
  await press("Fire at random");
  await page.waitForSelector('[data-testid="play"][data-step="1"]');
  await page.reload();
  await page.waitForSelector('[data-testid="play"][data-step="1"]');
});

it("goes on with a released game of Lines, as Hint says", async () => {
  await open("#view=lines&lines1=paper-diagonal-9-9-5-3-5-7_42_727571668756887675861652354258724425182661278928");
  await see("Move 12: (8,9) to (2,8)");
  await press("Hint");
  await see(/Hint:/);
  const [from, to] = (await shown()).match(/Hint:.*/)[0].match(/\d+,\d+/g);
  for (const cell of [from, to]) await page.click(`[data-cell="${cell}"]`);
  await see(`Move 13: (${from}) to (${to})`);
  await page.reload();
  await see(`Move 13: (${from}) to (${to})`);
});
