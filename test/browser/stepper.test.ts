import { expect, test } from "vitest";
import { CLASSIC } from "../support/worlds.js";
import { analyzed, button, field, open, PHONE, page, region, useStudio } from "./world-page.js";

useStudio();

const card = () => region("Step through a game");
const status = () => card().getByRole("status").textContent();
const seeStatus = (text) => expect.poll(status).toContain(text);

async function press(...names) {
  for (const name of names)
    await card()
      .getByRole("button", { name: new RegExp(`^${name}\\b`) })
      .click();
}

test("three firings win the classic world, and can be taken back", async () => {
  await open();
  await press("Start a game", "T1_2 east 1/2", "T2_6 north 1/3", "T6_10 north 1/4");
  await seeStatus("Won: the agent has the treasure, after 3 steps.");
  expect(await card().locator("[aria-current]").textContent()).toBe("R10 (3,1,1,2)");
  expect(await card().locator(".facts").textContent()).toContain("1 stench, 2 Wumpus");
  await press("Back");
  await seeStatus("Step 2: the agent is at (2,2)");
  await press("Forward");
  await seeStatus("Won: the agent has the treasure, after 3 steps.");
  await press("Restart", "Step");
  await seeStatus("Step 1:");
  await press("Play");
  await expect.poll(status).toMatch(/^(Won|Lost)/);
  await press("Stop");
  await button("Start a game").waitFor();
});

test("another agent ends the game; a bump fires nothing, and a memory makes states", async () => {
  await open();
  await press("Start a game", "T1_2");
  await field("Agent").selectOption("blind");
  await press("Start a game", "bump west 1/4");
  await seeStatus(
    "Step 1: the agent is at (1,1), with its arrow. It bumped into an edge or a wall. No transition fired.",
  );
  await card().getByText("Transitions fired: none yet").waitFor();
  await field("Agent").selectOption("explorer");
  await page.getByText("30 states").waitFor();
});

test("a kill is told from a miss", async () => {
  await open();
  await press("Start a game", "T1_5", "T5_9");
  await seeStatus("It shot and killed the Wumpus.");
  await press("Back", "T5_6");
  await seeStatus("It shot on leaving the stench, and missed");
});

test.each(["Step", "T1_2"])("Enter on %s never takes a step back at the game's end", async (name) => {
  await open({ world: { size: [2, 1], treasure: [2, 1] } });
  await press("Start a game");
  await card().getByRole("button", { name }).focus();
  await page.keyboard.press("Enter");
  await seeStatus("Won");
  await page.keyboard.press("Enter");
  expect(await page.evaluate(() => document.activeElement.textContent)).toMatch(/^(Step$|Won)/);
  expect(await status()).toContain("Won");
});

test.each([PHONE.viewport, { width: 720, height: 390 }, { width: 1366, height: 650 }])(
  "at %j the agent's rooms and the buttons are in sight together",
  async (viewport) => {
    await open({ ...PHONE, viewport });
    await button("Start a game").tap();
    await button("Step").tap();
    await seeStatus("Step 1");
    for (const part of [card().getByRole("img"), button("Step"), card().getByRole("status")]) {
      const { y, height } = await part.boundingBox();
      expect([y >= 0, y + height <= viewport.height]).toEqual([true, true]);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  },
);

test("the expert shows its risks, and ends on the command's score", async () => {
  const flags = ["--rules", "textbook", "--agent", "expert"];
  const { actions, score } = analyzed(CLASSIC, ...flags);
  await open({ flags });
  await press("Start a game", "forward");
  await seeStatus("It senses breeze. Score: -1.");
  // One breeze and two suspects, each a pit with the chance 1/5: (1/5) / (1 - (4/5)²) = 5/9.
  expect(await card().getByRole("row", { name: "(3,1)" }).textContent()).toBe("(3,1)55.6%0%55.6%");
  for (const _ of actions.slice(1)) await press("Step");
  await seeStatus(`after ${actions.length} steps. Score: ${score.exact}.`);
});
