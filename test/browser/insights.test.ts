import { expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { benchmarkWorld } from "../support/worlds.js";
import {
  alerts,
  at,
  board,
  button,
  colourAt,
  downloaded,
  netodds,
  open,
  page,
  region,
  roomWords,
  useStudio,
} from "./world-page.js";

useStudio();

const WALLED_IN = { size: [4, 1], start: [1, 1], walls: [[3, 1]], treasure: [[4, 1]], pits: [], wumpus: [] };
const MOAT = { map: ". . P G\n. W . P\n. . . .\nA . . ." };

const press = (within, name) => within.getByRole("button", { name }).click();
const extremes = () => page.getByTestId("extremes").textContent();

async function showMap(name) {
  await button(name).click();
  await page.getByRole("img", { name: `Legend for ${name}` }).waitFor();
}

test("each heat map shows its legend", async () => {
  await open();
  for (const name of ["Chance to win", "Visits", "Where lost", "What if"]) {
    await press(page.getByRole("group", { name: "Heat map" }), name);
    await page.getByRole("img", { name: `Legend for ${name}` }).waitFor();
  }
  await press(page.getByRole("group", { name: "Heat map" }), "None");
  await page.getByRole("img", { name: "Legend for" }).waitFor({ state: "detached" });
});

test("the charts appear, and another run has another seed", async () => {
  await open();
  await page.getByRole("img", { name: "Wins by step" }).waitFor();
  await page.getByRole("img", { name: "Losses by step" }).waitFor();
  const card = region("Monte Carlo");
  await card.getByRole("img", { name: "35.30%" }).waitFor();
  const score = await card.getByText(/of 100,000 games/).innerText();
  const wins = Number(score.match(/Won ([\d,]+)/)[1].replace(",", ""));
  expect(Math.abs(wins - 35_302)).toBeLessThan(1500);
  const seed = await card.getByText("Seed").innerText();
  await press(card, "Run again");
  await card.getByText(seed, { exact: true }).waitFor({ state: "detached" });
  await card.getByText(/of 100,000 games/).waitFor();
});

test("games that never end are not counted as losses", async () => {
  await open({ world: WALLED_IN });
  await page.getByText("they are not losses").waitFor();
  await page.getByText("No game here ever ends").waitFor();
  await page.getByText(/Won 0 of 10,000 games: 0% to 0\.08%/).waitFor();
  await showMap("Visits");
  expect(await page.getByRole("img", { name: "Legend for" }).textContent()).toBe("∞");
});

test.each(["light", "dark"])(
  "in a large world in the %s theme, the deadliest pit stands out most",
  async (colorScheme) => {
    await open({ world: benchmarkWorld("lattice", 64), colorScheme });
    await showMap("Where lost");
    expect(await extremes()).toMatch(/^Deadliest: \(3,5\) 65%.*Least deadly: \(59,61\)/);
    const brightness = async (x, y) => (await colourAt(x - 0.25, y - 0.25, 64)).reduce((sum, part) => sum + part);
    const lead = async () => {
      const [floor, deadliest, mildest] = [await brightness(6, 8), await brightness(3, 5), await brightness(59, 61)];
      return Math.abs(deadliest - floor) - Math.abs(mildest - floor);
    };
    await expect.poll(lead).toBeGreaterThan(150);
  },
);

test("What if gives the command's chances, also where there is none now", async () => {
  await open({ world: MOAT });
  await showMap("What if");
  expect(await extremes()).toBe("Easiest: 17.39% with no pit at (4,3); 13.26% with no pit at (3,4)");
  await board().hover(await at(3, 4));
  await expect.poll(roomWords).toBe("(3,4) Pit · 13.26%");
  await board().click(await at(3, 4));
  const report = netodds(["what-if", "-"], { map: MOAT.map.replace("P", ".") });
  const [, room, chance] = /Harder.*\n *Add a pit at (\S+) +(\S+)/.exec(report);
  await expect.poll(extremes).toContain(`${chance} with a pit at ${room}`);
});

test("the last bar says the steps that it covers", async () => {
  const world = { size: 3, wumpus: [3, 3] };
  await open({ world });
  const last = (await analyze(world, { distribution: true })).distribution.lose.length - 1;
  await page.getByRole("img", { name: /^Losses/ }).waitFor();
  expect(await page.locator(".red .bar").last().textContent()).toMatch(new RegExp(`(^| )${last}: `));
});

test("maps and charts don't wait for odds that were refused", async () => {
  await open({ world: { size: 12, treasure: [12, 12] }, flags: ["--agent", "explorer"] });
  await button("Visits").click();
  await expect.poll(alerts).toContain("The game has more than 1,000,000 states. Use the netodds command");
  expect(await page.getByText("Nothing to show, since there are no odds.").count()).toBe(3);
  expect(await page.getByText("Waiting").count()).toBe(0);
});

test("the map and the charts save as SVG with their legends, in light colours", async () => {
  await open({ world: { ...MOAT, name: "<b> & co" }, colorScheme: "dark" });
  await showMap("What if");
  await page.getByLabel("Best moves").check();
  await page.getByText("Best play wins 0%").waitFor();
  const expected = {
    map: ["<b> & co", "17.39%", "Chance of winning, with a pit", "20%", "Best moves (Arrow in hand)", "Pit"],
    "game length": ["Losses by step", "59: 0.14%"],
    "monte carlo": ["Share of games won", "Interval", "Exact, 0%"],
  };
  for (const [name, texts] of Object.entries(expected)) {
    const { text, paper } = await page.evaluate(
      (svg) => {
        const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
        return {
          text: root.querySelector("parsererror") ? "" : root.textContent,
          paper: root.querySelector("rect").getAttribute("fill"),
        };
      },
      await downloaded(`Save SVG: ${name}`),
    );
    for (const part of texts) expect(text).toContain(part);
    expect(["#ffffff", "rgb(255, 255, 255)"]).toContain(paper);
  }
});
