/** The Wumpus World view, as its tests drive it. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchStudio } from "./browser.js";

export const CLASSIC_ODDS = "1231653469/3488912875";
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

export let page: Page;
let studio: Awaited<ReturnType<typeof launchStudio>>;
let faults: string[];

/** A browser for the file's tests, each of which fails on any fault in its page. */
export function useStudio() {
  beforeAll(async () => {
    studio = await launchStudio();
  });
  afterAll(() => studio.close());
  afterEach(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
}

export async function open(settings = {}) {
  ({ page, faults } = await studio.open(settings));
}

export function netodds(args, world) {
  const input = typeof world === "string" ? world : JSON.stringify(world);
  return execFileSync(process.execPath, ["dist/bin/netodds.js", ...args], { input, encoding: "utf8", stdio: "pipe" });
}

export const analyzed = (world, ...flags) => JSON.parse(netodds(["analyze", "-", "--json", ...flags], world));
export const commandLineOdds = (world, ...flags) => analyzed(world, ...flags).probability.win.exact;

export const board = () => page.getByLabel("World", { exact: true });
export const button = (name) => page.getByRole("button", { name, exact: true });
export const field = (name) => page.getByLabel(name, { exact: true });
export const region = (name) => page.getByRole("region", { name, exact: true });
export const roomWords = () => page.getByTestId("room").textContent();
export const oddsState = () => page.getByTestId("odds").getAttribute("data-state");
export const alerts = async () => (await page.getByRole("alert").allTextContents()).join("\n");
/** 0% and 100% are exact, and have no fraction under them. */
export const currentOdds = () =>
  page
    .locator('[data-testid="odds"][data-state="current"] .figures > .green')
    .evaluate(
      (row) => row.querySelector("code")?.textContent ?? { "0%": "0", "100%": "1" }[row.lastElementChild.textContent],
    );
export const seeOdds = (fraction) => expect.poll(currentOdds).toBe(fraction);
export const openFile = (name, text) =>
  region("File")
    .locator('input[type="file"]')
    .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export async function at(x, y, side = 4) {
  const { width, height } = await board().boundingBox();
  return { position: { x: ((x - 0.5) * width) / side, y: ((side - y + 0.5) * height) / side } };
}

/** The red, green and blue in the middle of a room, on a board that is not zoomed. */
export function colourAt(x, y, side) {
  return region("Editor")
    .locator("canvas")
    .evaluate(
      (canvas, [across, down]) =>
        [...canvas.getContext("2d").getImageData(across * canvas.width, down * canvas.height, 1, 1).data].slice(0, 3),
      [(x - 0.5) / side, (side - y + 0.5) / side],
    );
}

export let downloadedName: string;

export async function downloaded(name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
  downloadedName = file.suggestedFilename();
  return readFileSync(await file.path(), "utf8");
}
