import { findChromium, launchStudio } from "../../browser/browser.js";
import { benchmarkWorld } from "../../support/worlds.js";
import type { Row, Suite, Target } from "../bench.js";

const WAIT_MILLISECONDS = 120_000;

/** Runs in the page: from the next press to current odds, with the longest time that the page could not respond. */
function watchNextEdit() {
  window.nextEdit = new Promise((resolve) => {
    const odds = () => document.querySelector('[data-testid="odds"]').dataset.state;
    const onPress = ({ timeStamp: pressed }) => {
      let [lastTick, longestPause, wasStale] = [pressed, 0, false];
      const tick = () => {
        longestPause = Math.max(longestPause, performance.now() - lastTick);
        lastTick = performance.now();
      };
      const ticker = setInterval(tick, 4);
      const observer = new MutationObserver(() => {
        wasStale ||= odds() !== "current";
        if (!wasStale || odds() !== "current") return;
        tick();
        clearInterval(ticker);
        observer.disconnect();
        resolve({ milliseconds: performance.now() - pressed, longestPause });
      });
      observer.observe(document.body, { attributes: true, childList: true, subtree: true });
    };
    addEventListener("pointerdown", onPress, { capture: true, once: true });
  });
}

const editRow = (side: number, edits: number, target?: Target): Row => ({
  name: `studio-${side}`,
  about: `from painting a pit in lattice-${side} to its new odds, in Chromium, over ${edits} edits`,
  rounds: 1,
  async run(bench) {
    const label = `studio at ${side}x${side}`;
    if (!findChromium()) return bench.judge(`${label}: needs Chromium on PATH or in NETODDS_CHROMIUM`, undefined);
    const studio = await launchStudio();
    try {
      const { page, faults } = await studio.open({ world: benchmarkWorld("lattice", side) });
      await page.waitForSelector('[data-testid="odds"][data-state="current"]', { timeout: WAIT_MILLISECONDS });
      const box = await page.getByLabel("World", { exact: true }).boundingBox();
      const timings = [];
      for (let edit = 0; edit < edits; edit++) {
        await page.evaluate(watchNextEdit);
        // Along the second row from the top, which has no pit yet.
        await page.mouse.click(box.x + ((edit + 0.5) * box.width) / side, box.y + (1.5 * box.height) / side);
        timings.push(await page.evaluate(() => window.nextEdit));
      }
      const sorted = timings.map(({ milliseconds }) => milliseconds).sort((a, b) => a - b);
      bench.judge(`${label}: median ms from edit to odds`, sorted[edits >> 1], target);
      bench.judge(
        `${label}: longest pause of the page, in ms`,
        Math.max(...timings.map(({ longestPause }) => longestPause)),
      );
      bench.check(`${label}: no error in the page`, faults.length === 0);
    } finally {
      await studio.close();
    }
  },
});

export const STUDIO: Suite = { name: "studio", rows: [editRow(16, 11, { atMost: [100] }), editRow(128, 11)] };
