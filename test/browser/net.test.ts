import { expect, it } from "vitest";
import { cpn, philosophers } from "../support/cpn.js";
import { gambler, pnml, TWO_MACHINES } from "../support/studio-nets.js";
import { netStudio } from "./net-page.js";

const { open, openNet, command } = netStudio();
const CASINO = ["casino.cpn", gambler()];
const TABLE = ["table.cpn", philosophers(5)];

it("explains itself when empty, and its example has odds", async () => {
  const { page, button, odds } = await open();
  expect(await page.locator(".anynet").innerText()).toContain("Drop a .cpn file");
  await button("Try an example").click();
  // Three of the nine pairs of throws reach 5, and one in nine needs a third throw that is no 1.
  await expect.poll(odds).toContain("win 40.74% exactly 11/27");
});

it("gives the command's odds, report and graph, under its flags", async () => {
  const flags = ["--outcome", "rich=Bank", "--outcome", "broke=Purse has 0", "--set", "goal=5", "--target", "broke"];
  const { page, odds, textsOf, download } = await openNet(CASINO, { flags });
  const { probability, steps } = JSON.parse(command("analyze", CASINO, "--json", ...flags));
  expect(probability.rich.exact).toBe("3/31");
  const lengths = ["rich", "broke", "all"].map((name) =>
    expect.stringContaining(` ${steps[name].mean.value.toFixed(2)} ${steps[name].sd.toFixed(2)} mean exactly`),
  );
  await expect.poll(odds).toEqual(["rich 9.68% exactly 3/31", "broke 90.32% exactly 28/31", ...lengths]);
  await page.getByRole("img", { name: "broke by step" }).waitFor();
  expect(await page.getByTestId("odds").innerText()).toMatch(/exact method\.\s+The graph shows/);
  await page.getByText("Bounds").click();
  await page.getByRole("table", { name: "Place" }).waitFor();
  const report = command("space", CASINO, ...flags).replace(/\s+/g, " ");
  const facts = await textsOf('.facts div, table[aria-label="Place"] tbody tr');
  expect(facts).toHaveLength(8);
  for (const fact of facts) expect(report).toContain(fact.replaceAll(" ++ ", "++"));
  expect(await download("Download graph")).toBe(command("graph", CASINO, "--format", "dot", ...flags));
});

it("fires from the picture and the list, with each way's chance, and goes back and forth", async () => {
  const { page, button, press, atStep, tokens, textsOf } = await openNet(TABLE);
  expect(await textsOf(".anynet-ways .anynet-chance")).toEqual(new Array(5).fill("chance 1/5"));
  await press(/^g = guest\(2\)/, 1);
  expect(await tokens()).toContain("Eating: 1`guest(2)");
  expect(await textsOf(".anynet-enabled > li > button")).toEqual([
    "Begin 2 ways chance 1/2",
    "Finish g = guest(2) chance 1/2",
  ]);
  await page.locator(".anynet-paper .enabled", { hasText: "Begin" }).click();
  await press(/^g = guest\(5\)/, 2);
  expect(await page.locator(".anynet-paper .enabled title").allTextContents()).toEqual(["Finish: enabled"]);
  await press("Restart", 0);
  await press("Redo", 1);
  await press("Redo", 2);
  expect(await tokens()).toContain("Eating: 1`guest(2) ++ 1`guest(5)");
  await press("Undo", 1);
  await page.locator(".anynet-paper .enabled", { hasText: "Finish" }).click();
  await atStep(2);
  expect((await tokens()).join()).not.toContain("Eating");
  await press("Fire at random", 3);
  await button("Play").click();
  await expect.poll(async () => Number(await page.getByTestId("play").getAttribute("data-step"))).toBeGreaterThan(4);
  await button("Pause").click();
  await button("Play").waitFor();
});

it("tells draws apart by their tokens, and can be played by keyboard", async () => {
  const { page, button, atStep, textsOf } = await openNet(CASINO);
  expect(await textsOf(".anynet-ways li")).toEqual([
    "n = 2 Purse loses 1`2 and gains 1`1 chance 2/3",
    "n = 2 Purse loses 1`2 and gains 1`3 chance 1/3",
    "Draw one by chance",
  ]);
  await button(/gains 1`1/).press("Enter");
  await atStep(1);
  await page.keyboard.press("Enter");
  await atStep(2);
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe(
    "After 2 firings, the game is over: deadlock.",
  );
});

it("shows each instance of a page with its own tokens", async () => {
  const { page, atStep, tokens, textsOf } = await openNet(["plant.cpn", TWO_MACHINES]);
  const pages = () => page.getByLabel("Page").locator("option").allTextContents();
  expect(await pages()).toEqual(["Top 1", "Machine 1 (1 enabled)", "Machine 2"]);
  await page.locator(".substitution", { hasText: "First" }).click();
  await page.locator(".anynet-paper .enabled").click();
  await atStep(1);
  expect([await tokens(), await textsOf(".anynet-enabled b")]).toEqual([["Out: 1`2"], ["Machine'Work 2"]]);
  await page.getByLabel("Page").selectOption({ index: 2 });
  await expect.poll(tokens).toEqual(["In: 1`2"]);
});

it("takes outcomes and parameters, and a bad one changes nothing", async () => {
  const { page, button, addOutcome, alert, odds, press, atStep } = await openNet(CASINO);
  await addOutcome("rich", "Bnak");
  await expect.poll(alert).toMatch(/unknown name "Bnak".*"Bank"/);
  await addOutcome("rich", "Bank");
  await expect.poll(async () => (await odds())[0]).toContain("rich 20.00%");
  await press(/gains 1`3/, 1);
  await page.getByLabel("goal").fill("3 +");
  await button("Apply and restart").click();
  await expect.poll(alert).toContain('The value for "goal" is no ML');
  await atStep(1);
  await page.getByLabel("goal").fill("3");
  await press("Apply and restart", 0);
  await expect.poll(async () => (await odds())[0]).toContain("3/7");
  await button("Edit rich").click();
  await addOutcome("rich", "Purse has 1");
  await expect.poll(async () => (await odds())[0]).toContain("2/3");
  await button("Remove rich").click();
  await expect.poll(async () => (await odds())[0]).toContain("deadlock 100%");
  await page.getByLabel("goal").fill("90000");
  await button("Apply and restart").click();
  await page.getByRole("form", { name: "Parameters" }).getByText("Working…").waitFor();
});

it("plays the way to a dead marking, and the graph follows", async () => {
  const { page, button, press, atStep, tokens, picture } = await openNet(CASINO);
  const dead = JSON.parse(command("space", CASINO, "--json")).firstDeadMarkings.at(-1);
  await page.getByText("Chances of the dead markings").click();
  await page.locator("section", { hasText: new RegExp(`^Dead marking ${dead.node}.*20.00%`) }).waitFor();
  await press(new RegExp(`^#${dead.node} deadlock in 3 steps`), 3);
  expect(await tokens()).toEqual(["Bank: 1`4"]);
  await button("Graph").click();
  expect(await picture.getAttribute("aria-label")).toContain(`6 nodes. The net is at node ${dead.node}`);
  await page.locator(".anynet-paper .node", { hasText: "Purse: 1`0" }).click();
  await atStep(2);
  await expect.poll(() => page.locator(".anynet-status").innerText()).toContain("After 2 firings, the game is over");
});

it("finds the way to the likeliest dead markings, also when they are not the nearest", async () => {
  const transitions = {
    Stop: { guard: "[n = 0]", in: { Count: "n" }, out: { End: "discrete(1, 12)" } },
    Go: { guard: "[n < 2]", in: { Count: "n" }, out: { Count: "n + 1" } },
  };
  const file = ["far.cpn", cpn([], { Top: { places: { Count: ["INT", "1`0"], End: ["INT"] }, transitions } })];
  const { page, press, tokens } = await openNet(file, { reducedMotion: "reduce" });
  await page.getByRole("table", { name: "The 10 likeliest of 13 dead markings" }).waitFor();
  await page.getByText("Ways to the likeliest").click();
  await press(/in 2 steps.*Count 1: 1`2/, 2);
  expect(await tokens()).toEqual(["Count: 1`2"]);
});

it("draws and fires an unbounded net, says why it has no odds, and has some once an outcome ends it", async () => {
  const file = ["pump.pnml", pnml("Pump", { motor: 1, tank: 0 }, { pump: [["motor"], ["motor", "tank"]] })];
  const { button, press, tokens, alert, addOutcome, odds, textsOf } = await openNet(file);
  await expect.poll(alert).toMatch(/^There are no odds. The net is unbounded. From the start, it can fire pump/);
  expect(await alert()).not.toMatch(/YAML|maxStates|--/);
  await press("Fire at random", 1);
  expect(await tokens()).toEqual(["motor: 1", "tank: 1"]);
  expect(await button("Explore up to 1,000,000 markings").count()).toBe(0);
  await addOutcome("full", "tank>=500");
  await expect.poll(odds).toContain("full 100%");
  await button("Graph").click();
  expect(await textsOf(".anynet-blank")).toEqual([
    expect.stringContaining("501 nodes and 500 arcs, and the studio draws up to 400"),
  ]);
  await button("Download graph").waitFor();
});

it("names the inscription that fails, and lets the firing be undone", async () => {
  const transitions = { Share: { in: { Count: "n" }, out: { Count: "6 div n - 6" } } };
  const file = ["zero.cpn", cpn([], { Top: { places: { Count: ["INT", "1`1"] }, transitions } })];
  const { page, press, tokens } = await openNet(file);
  await press("Fire at random", 1);
  expect(await page.getByTestId("play").getByRole("alert").innerText()).toMatch(/Line \d+: .*"Share".*Div/);
  await press("Undo", 0);
  expect(await tokens()).toEqual(["Count: 1`1"]);
});

it("opens a long page at a size that can be read, where it can fire, and saves it without a legend", async () => {
  const steps = Array.from({ length: 20 }, (_, step) => step);
  const places = Object.fromEntries([...steps, 20].map((step) => [`p${step}`, +(step === 0)]));
  const transitions = Object.fromEntries(steps.map((step) => [`t${step}`, [[`p${step}`], [`p${step + 1}`]]]));
  const { page, button, download } = await openNet(["long.pnml", pnml("Long", places, transitions)]);
  const boxOf = (selector) => page.locator(selector).first().boundingBox();
  const letters = async () => (await boxOf(".anynet-paper .place text")).height;
  await expect.poll(letters).toBeGreaterThan(10);
  const [paper, enabled] = [await boxOf(".anynet-paper"), await boxOf(".anynet-paper .enabled")];
  expect(enabled.y).toBeGreaterThan(paper.y);
  expect(enabled.y).toBeLessThan(paper.y + paper.height);
  await button("Fit").click();
  await expect.poll(letters).toBeLessThan(7);
  await page.getByLabel("Save with title and legend").uncheck();
  const saved = await download(/^Save SVG/);
  expect([saved.includes(">p20<"), saved.includes("Ellipse")]).toEqual([true, false]);
});

it("keeps a file's text as text, in the page and in the pictures that it saves", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const file = ["odd.pnml", pnml(`</script>${markup}`, { [markup]: 1, "<b>": 0 }, { "<i>&": [[markup], ["<b>"]] })];
  const { page, button, press, download, addOutcome, odds } = await openNet(file);
  await addOutcome(markup, '"<b>"');
  await expect.poll(odds).toContain(`${markup} 100%`);
  await press("Fire at random", 1);
  const net = await download(/^Save SVG/);
  await button("Graph").click();
  const graph = await download(/^Save SVG/);
  expect(await page.locator("img, i").count()).toBe(0);
  const textOf = (svg) =>
    page.evaluate((source) => {
      const parsed = new DOMParser().parseFromString(source, "image/svg+xml");
      return parsed.querySelector("parsererror, img") ? "damaged" : parsed.documentElement.textContent;
    }, svg);
  expect(await textOf(net)).toMatch(/Green: the tokens.*<b>: 1/s);
  expect(await textOf(graph)).toMatch(/Orange ring.*<b>: 1/s);
});
