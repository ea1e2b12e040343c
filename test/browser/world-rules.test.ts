import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { abridgedFraction, meanText } from "../../src/math/display.js";
import { CLASSIC } from "../support/worlds.js";
import {
  alerts,
  analyzed,
  at,
  board,
  button,
  commandLineOdds,
  downloaded,
  downloadedName,
  field,
  netodds,
  open,
  openFile,
  page,
  region,
  roomWords,
  seeOdds,
  useStudio,
} from "./world-page.js";

useStudio();

const meanScore = () => page.locator('dt:text-is("Mean score") + dd').textContent();
const seeOddsOf = (world, ...flags) => seeOdds(abridgedFraction(commandLineOdds(world, ...flags), 56));

test("variants give the command's odds, through a link, a saved file and an opened one", async () => {
  await open();
  await field("Agent").selectOption("no-backtrack");
  for (const [name, text] of Object.entries({ arrows: "2", miss: "0.25", slip: "20%" })) await field(name).fill(text);
  await field("return").check();
  const flags = "--agent no-backtrack --arrows 2 --miss 1/4 --slip 1/5 --return".split(" ");
  const expected = analyzed(CLASSIC, ...flags);
  const seeExpected = () => page.getByText(RegExp(`^${expected.states} states .*, ${expected.edges} steps`)).waitFor();
  await seeExpected();
  await expect.poll(() => page.url()).toContain("#world=2.");
  await page.reload();
  await seeExpected();
  const yaml = await downloaded("Save YAML");
  expect(analyzed(yaml).probability).toEqual(expected.probability);
  await field("Rules").selectOption("textbook");
  await seeOddsOf(CLASSIC, "--rules", "textbook");
  await openFile("saved.yaml", yaml);
  await seeOddsOf(CLASSIC, ...flags);
  await field("slip").fill("2");
  await expect.poll(alerts).toContain("Give a chance from 0 to 1");
});

test("a saved level reopens at its odds, whatever the page played since", async () => {
  await open();
  const yaml = await downloaded("Save YAML");
  await field("Rules").selectOption("frozenlake");
  await field("Agent").selectOption("reasoner");
  await seeOddsOf(CLASSIC, "--rules", "frozenlake", "--agent", "reasoner");
  await openFile("saved.yaml", yaml);
  await seeOddsOf(CLASSIC);
});

test("FrozenLake's rules bring their agent, and best play has the command's arrows", async () => {
  await open();
  await field("Rules").selectOption("frozenlake");
  await seeOddsOf(CLASSIC, "--rules", "frozenlake");
  await field("Agent").selectOption("optimal");
  await seeOddsOf(CLASSIC, "--rules", "frozenlake", "--agent", "optimal");
  for (const { situation, rooms } of analyzed(CLASSIC, "--rules", "frozenlake", "--agent", "optimal").moves) {
    await field("Situation").selectOption(situation);
    for (const { room, moves } of rooms.slice(0, 4)) {
      await board().hover(await at(...room));
      const shown = async () => (await roomWords()).split("best: ")[1]?.split(" or ").sort();
      await expect.poll(shown).toEqual(moves.toSorted());
    }
  }
});

test("under the textbook's rules there is a score, and every map and chart", async () => {
  await open({ flags: ["--rules", "textbook"] });
  const { score, probability } = analyzed(CLASSIC, "--rules", "textbook");
  await expect.poll(meanScore).toBe(meanText(score));
  await page.getByText(`Retreat ${(100 * probability.retreat.value).toFixed(2)}%`).waitFor();
  await page.getByRole("img", { name: "Retreats by step" }).waitFor();
  await region("Monte Carlo")
    .getByText(/^Won \d+ of/)
    .waitFor();
  for (const name of ["Chance to win", "Visits", "Where lost", "What if"]) {
    await button(name).click();
    await page.getByRole("img", { name: `Legend for ${name}` }).waitFor();
  }
  await field("Best moves").check();
  await page.getByText("The best game scores 988").waitFor();
  expect(await downloaded("Download graph")).toContain("Reachability graph");
});

test("the expert plays one game, by the pit chance that it is given", async () => {
  const world = { size: 4, pits: [2, 1], treasure: [1, 2] };
  const flags = ["--rules", "textbook", "--agent", "expert"];
  await open({ world, flags: [...flags, "--pit-chance", "0.9"] });
  const seeScore = (...more) => expect.poll(meanScore).toBe(meanText(analyzed(world, ...flags, ...more).score));
  await seeScore("--pit-chance", "0.9");
  await page.getByText("always plays the same game").waitFor();
  expect(await field("Pit chance that it assumes").inputValue()).toBe("9/10");
  expect(await downloaded("Save YAML")).toContain("rules: textbook\nagent: expert\npitChance: 9/10\n");
  await field("Pit chance that it assumes").fill("");
  await seeScore();
});

test("marks, their module and a range outlast edits and a reload, and their odds are left to the command", async () => {
  const vault = `${readFileSync("docs/worlds/vault.yaml", "utf8")}require: 1%..99%\n`;
  await open();
  await openFile("vault.yaml", vault);
  await page.getByText("netodds analyze The-vault.yaml --rules keys.mjs").waitFor();
  expect(await page.getByTestId("odds").getAttribute("data-state")).toBe("none");
  await button("key").click();
  for (const key of ["ArrowUp", "Space"]) await board().press(key);
  expect(await roomWords()).toBe("(1,2) key");
  await field("Width").fill("3");
  await page.reload();
  await field("Width").fill("5");
  const yaml = await downloaded("Save YAML");
  expect([downloadedName, yaml]).toEqual([
    "The-vault.yaml",
    expect.stringContaining("rules: keys.mjs\nrequire: 1%..99%\nlegend: {K: key, D: door}\n"),
  ]);
  const flags = ["--rules", "scenarios/rules/keys.mjs"];
  expect(commandLineOdds(yaml, ...flags)).toBe(commandLineOdds(vault.replace(". . . # .", "K . . # ."), ...flags));
  expect(await downloaded("Save SVG: map")).toContain(">door<");
  await field("Rules").selectOption("paper");
  await page.getByText("The built-in rules would ignore the marks").waitFor();
});

test("a level is held to its own range as it is edited, where the rules have that figure", async () => {
  await open();
  await openFile("level.yaml", "require: 40%..60%\nmap: P A G");
  await page.getByText("Required: 40%..60% met").waitFor();
  await field("Agent").selectOption("optimal");
  await page.getByText("Required: 40%..60% missed").waitFor();
  await openFile("scored.yaml", "require: score=0..\nlegend: {K: key}\nmap: P A . G");
  await page.getByText("The level's range was not checked").waitFor();
  await seeOdds("1/3");
  expect(await downloaded("Save YAML")).toContain("legend: {K: key}");
});

test("questions have the command's figures, through a reload, and one at fault is named", async () => {
  await open();
  const ask = async (question, text) => {
    await field("Question").selectOption(question);
    if (text) await page.locator(".questions input").fill(text);
    await button("Ask").press("Enter");
  };
  const seeReport = async (...flags) => {
    const figures = (text) => text.match(/[\d.]+%|\d+\.\d+/g) ?? [];
    const report = netodds(["analyze", "-", ...flags], CLASSIC);
    // Those with fewer digits label pictures, which a terminal draws in its own way.
    const wanted = figures(report).filter((figure) => /\.\d\d/.test(figure));
    expect(wanted.length).toBeGreaterThan(8);
    const card = page.locator('[data-testid="odds"][data-state="current"]');
    await expect.poll(async () => figures(await card.innerText())).toEqual(expect.arrayContaining(wanted));
  };
  await ask("longRun");
  await ask("average", "x");
  await seeReport("--long-run", "--average", "x");
  for (const _ of [1, 2]) await button("Undo").click();
  await ask("distributions", "x");
  await ask("ever", "y = 4");
  await ask("given", "arrows = 0");
  await ask("within", "10");
  await ask("avoid", "nowhere");
  await page.reload();
  await seeReport("--distribution", "x", "--ever", "y = 4", "--given", "arrows = 0", "--within", "10");
  expect(await alerts()).toContain("nowhere");
  await page.setViewportSize({ width: 360, height: 720 });
  const quantiles = page.locator(".report > section", { hasText: "Quantiles of x" });
  expect(await quantiles.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  // The simulation is of all games, and so must its exact line be.
  await region("Monte Carlo").getByText("Exact, 35.30%").waitFor();
});
