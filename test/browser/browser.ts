import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export function findOnPath(...programs) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.flatMap((folder) => programs.map((name) => join(folder, name))).find((path) => existsSync(path));
}

export function findChromium() {
  return (
    process.env.NETODDS_CHROMIUM || findOnPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
  );
}

/** A real Chromium, which opens pages that the built command has written. */
export async function launchStudio() {
  const executablePath = findChromium();
  if (!executablePath) throw new Error("No Chromium was found. Put it on PATH, or name it in NETODDS_CHROMIUM.");
  const browser = await chromium.launch({ executablePath });
  const folder = mkdtempSync(join(tmpdir(), "netodds-studio-"));
  let written = 0;
  return {
    /** `faults` collects console errors, uncaught exceptions, dialogs, and requests for anything but the page. */
    async open({ world = undefined, flags = [], fragment = "", ...settings } = {}) {
      const path = join(folder, `studio-${written++}.html`);
      const args = ["dist/bin/netodds.js", "studio", ...(world ? ["-"] : []), ...flags, "-o", path];
      execFileSync(process.execPath, args, { input: JSON.stringify(world ?? "") });
      const url = pathToFileURL(path).href;
      const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...settings });
      const faults = [];
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(String(error)));
      page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
      page.on("request", (request) => {
        if (!request.url().startsWith(url) && !/^(blob|data):/.test(request.url()))
          faults.push(`request: ${request.url()}`);
      });
      await page.goto(url + fragment);
      return { page, faults };
    },
    async close() {
      await browser.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
