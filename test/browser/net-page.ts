/** The view for any net, as the tests use it. */

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchStudio } from "./browser.js";

function controlsOf(page: Page) {
  const button = (name) => page.getByRole("button", { name, exact: typeof name === "string" });
  const atStep = (step) => page.waitForSelector(`[data-testid="play"][data-step="${step}"]`);
  const textsOf = async (selector) =>
    (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
  return {
    page,
    button,
    atStep,
    textsOf,
    picture: page.locator(".anynet-paper svg"),
    /** Of each place that has any, as the picture shows them. */
    tokens: () => page.locator(".anynet-paper .tokens title").allTextContents(),
    odds: () => textsOf('[data-state="current"] .report :is(.figures > div, tbody)'),
    alert: async () => (await textsOf('.anynet [role="alert"]')).join(),
    choose: (...files) =>
      page
        .locator(".anynet input[type=file]")
        .setInputFiles(files.map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }))),
    drop: (...files) =>
      page.evaluate((dropped) => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of dropped) dataTransfer.items.add(new File([text], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
      }, files),
    /** By keyboard, once the question is picked. */
    async ask(question, text = "") {
      await page.getByRole("combobox", { name: "Question", exact: true }).selectOption(question);
      await page.getByRole("combobox", { name: "Question", exact: true }).press("Tab");
      await page.keyboard.press("Control+A");
      await page.keyboard.insertText(text);
      await page.keyboard.press("Enter");
      await page.getByRole("button", { name: `Remove ${question} ${text}`.trim(), exact: true }).waitFor();
    },
    async press(name, step) {
      await button(name).click();
      await atStep(step);
    },
    async addOutcome(name, condition) {
      await page.getByLabel("Outcome", { exact: true }).fill(name);
      await page.getByLabel("Condition").fill(condition);
      await page.keyboard.press("Enter");
    },
    async download(name) {
      const [file] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
      return readFileSync(await file.path(), "utf8");
    },
  };
}

/** Call it once in a file. After each test it closes the pages, and fails if one had an error or made a request. */
export function netStudio() {
  const folder = mkdtempSync(join(tmpdir(), "netodds-nets-"));
  const opened = [];
  let studio: Awaited<ReturnType<typeof launchStudio>>;
  beforeAll(async () => {
    studio = await launchStudio();
  });
  afterEach(async () => {
    const pages = opened.splice(0);
    for (const { page } of pages) await page.close();
    expect(pages.flatMap(({ faults }) => faults)).toEqual([]);
  });
  afterAll(async () => {
    await studio.close();
    rmSync(folder, { recursive: true });
  });
  const saved = ([name, text]) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const command = (name, file, ...flags) =>
    execFileSync(process.execPath, ["dist/bin/netodds.js", name, saved(file), ...flags], { encoding: "utf8" });
  const open = async (settings = {}) => {
    opened.push(await studio.open({ fragment: "#view=net", ...settings }));
    return controlsOf(opened.at(-1).page);
  };
  return {
    open,
    /** Through the command. A file is its name and its text. */
    async openNet(file, { flags = [], ...settings } = {}) {
      const view = await open({ fragment: "", flags: [saved(file), ...flags], ...settings });
      await view.atStep(0);
      return view;
    },
    command,
    reportPage(file, ...flags) {
      command("analyze", file, ...flags, "--report", join(folder, "report.html"));
      return readFileSync(join(folder, "report.html"), "utf8");
    },
  };
}
