import { expect, it } from "vitest";
import { toCpn } from "../../src/games/wumpus/formats/write-cpn.js";
import { toPnml } from "../../src/games/wumpus/formats/write-pnml.js";
import { toScenario } from "../../src/games/wumpus/scenario.js";
import { benchmarkWorld, CLASSIC } from "../support/worlds.js";
import {
  alerts,
  at,
  board,
  button,
  CLASSIC_ODDS,
  commandLineOdds,
  currentOdds,
  downloaded,
  oddsState,
  open,
  openFile,
  page,
  seeOdds,
  useStudio,
} from "./world-page.js";

useStudio();

const withPits = (...pits) => ({ ...CLASSIC, pits: [...CLASSIC.pits, ...pits] });
const nameField = () => page.getByLabel("Name", { exact: true });

it("gives the command line's odds for a painted pit, through undo, redo and a reload", async () => {
  await open();
  await seeOdds(CLASSIC_ODDS);
  const expected = commandLineOdds(withPits([4, 2]));
  await board().click(await at(4, 2));
  await seeOdds(expected);
  const address = page.url();
  await button("Undo").click();
  await seeOdds(CLASSIC_ODDS);
  await expect.poll(() => page.url()).not.toBe(address);
  await page.keyboard.press("Control+Shift+Z");
  await seeOdds(expected);
  await expect.poll(() => page.url()).toBe(address);
  await page.reload();
  await seeOdds(expected);
});

it("paints by keyboard, and tells the room", async () => {
  await open();
  await board().focus();
  for (const key of ["ArrowRight", "ArrowUp", "Space"]) await page.keyboard.press(key);
  await seeOdds(commandLineOdds(withPits([2, 2])));
  expect(await page.getByTestId("room").textContent()).toContain("(2,2) Pit");
  await page.keyboard.press("Control+Z");
  await seeOdds(CLASSIC_ODDS);
});

it("paints every room of a drag, and undoes it as one edit", async () => {
  await open();
  await board().hover(await at(4, 1));
  await page.mouse.down();
  await board().hover(await at(4, 3));
  await page.mouse.up();
  await seeOdds(commandLineOdds(withPits([4, 1], [4, 2], [4, 3])));
  await button("Undo").click();
  await seeOdds(CLASSIC_ODDS);
});

it("paints by touch on a phone, which need not scroll sideways", async () => {
  await open({ viewport: { width: 390, height: 844 }, hasTouch: true });
  await button("Wall").tap();
  await board().tap(await at(2, 2));
  await seeOdds(commandLineOdds({ ...CLASSIC, walls: [2, 2] }));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

it("shows no numbers for an invalid world or weight", async () => {
  await open();
  await seeOdds(CLASSIC_ODDS);
  await board().click(await at(1, 1));
  await expect.poll(alerts).toContain("The start (1,1) is on a pit.");
  expect(await oddsState()).toBe("none");
  expect(await page.getByTestId("odds").textContent()).not.toContain("%");
  await button("Undo").click();
  await page.getByLabel("Weight of north").fill("0");
  await expect.poll(alerts).toContain("Give a number above 0");
  expect(await oddsState()).toBe("none");
});

it("follows the agent and the size, and refuses a size past the limit", async () => {
  await open();
  await page.getByLabel("Agent", { exact: true }).selectOption("explorer");
  await page.getByLabel("Width", { exact: true }).fill("3");
  await page.keyboard.press("Enter");
  const expected = commandLineOdds({ ...CLASSIC, size: [3, 4], pits: CLASSIC.pits.slice(0, 2) }, "--agent", "explorer");
  await seeOdds(expected);
  await page.getByLabel("Width", { exact: true }).fill("20000");
  await page.keyboard.press("Enter");
  await expect.poll(alerts).toContain("past the studio's limit");
  await seeOdds(expected);
});

it("shows a bad file's error and loses nothing, then opens another simulator's file", async () => {
  await open();
  await openFile("bad.yaml", "size: 4\npits: [[9, 9]]\n");
  await expect.poll(alerts).toContain("bad.yaml, line 2: The pit at (9,9) is off the 4x4 board.");
  await seeOdds(CLASSIC_ODDS);
  const lake = "SFFF\nFHFH\nFFFH\nHFFG\n";
  await openFile("lake.txt", lake);
  await seeOdds(commandLineOdds(lake));
  expect(await page.getByLabel("File", { exact: true }).textContent()).toContain("frozenlake format");
  expect(await alerts()).toBe("");
});

it("takes a dropped file, and offers each of its worlds", async () => {
  await open();
  const worlds = ["NEW 4\nG 2 3\nP 3 1\nEND\n", "NEW 4\nG 9 9\nEND\n", "NEW 3\nG 3 3\nP 2 1\nEND\n"];
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "maps.txt"));
    return transfer;
  }, worlds.join(""));
  await board().dispatchEvent("drop", { dataTransfer });
  await seeOdds(commandLineOdds(worlds[0]));
  await page.getByLabel("Choose from the file").selectOption("1");
  await expect.poll(alerts).toContain("maps.txt, line 6");
  await page.getByLabel("Choose from the file").selectOption("2");
  await seeOdds(commandLineOdds(worlds[2]));
  expect(await nameField().inputValue()).toBe("maps #3");
});

it("saves the world, and its graph in every format", async () => {
  await open();
  await nameField().fill("My cave");
  const yaml = await downloaded("Save YAML");
  expect(yaml).toContain("name: My cave");
  expect(commandLineOdds(yaml)).toBe(CLASSIC_ODDS);
  const marks = {
    svg: "<svg",
    dot: "digraph",
    json: '"nodes"',
    gexf: "<gexf",
    graphml: "<graphml",
    csv: ",",
    drn: "@type",
  };
  for (const [format, mark] of Object.entries(marks)) {
    await page.getByLabel("Graph format").selectOption(format);
    expect(await downloaded("Download graph")).toContain(mark);
  }
});

it("falls back from a damaged link", async () => {
  await open({ fragment: "#world=1.4.4.1.1.random.WyJD" });
  await expect.poll(alerts).toContain("damaged");
  await seeOdds(CLASSIC_ODDS);
});

it("shows a name that looks like markup as text", async () => {
  const name = "</script><img src=x onerror=alert(1)>";
  await open({ world: { ...CLASSIC, name } });
  await seeOdds(CLASSIC_ODDS);
  expect(await nameField().inputValue()).toBe(name);
  expect(await page.locator("img").count()).toBe(0);
});

it("takes an edit while it works on a 128x128 world, and never shows old odds as current", async () => {
  await open({
    world: {
      size: 128,
      wumpus: [60, 70],
      treasure: [100, 100],
      pits: [
        [30, 30],
        [90, 20],
      ],
    },
  });
  await board().click(await at(64, 64, 128));
  await expect.poll(() => page.getByTestId("room").textContent()).toContain("(64,64) Pit");
  const before = await currentOdds();
  // Read in the same task as the edit, before any worker can have answered.
  const state = await button("Undo").evaluate(async (undo) => {
    undo.click();
    await Promise.resolve();
    return document.querySelector('[data-testid="odds"]').dataset.state;
  });
  expect(state).toBe("stale");
  expect(await currentOdds()).not.toBe(before);
});

it.each([
  ["1.6.6.1.1.random.WyJUIiwiIixudWxsXQ.a5ea3ea9ea6baea6c", "Win 1.03%"],
  ["1.4.4.1.1.explorer.WyJDbGFzc2ljIiwiIix7Im5vcnRoIjoiMS8zIn1d.a2ea2ia2bcea4e", "7/32"],
])("opens the released link %s", async (link, odds) => {
  await open({ fragment: `#world=${link}` });
  await expect.poll(() => page.getByTestId("odds").textContent()).toContain(odds);
});

it("drops a file's notices with Undo, and words them for the page", async () => {
  await open();
  const files = () => page.getByLabel("File", { exact: true }).textContent();
  await openFile("cave.yaml", "map: |\n  . G\n");
  await expect.poll(files).toContain("bottom left. Add an A.");
  await button("Undo").click();
  await expect.poll(files).not.toContain("cave.yaml");
  await openFile("huge.yaml", "size: 300\n");
  await expect.poll(alerts).toContain("past the studio's limit");
  expect(await files()).not.toMatch(/Read|Opened/);
});

it("names no flag in a warning that the command wrote into the page", async () => {
  await open({ world: { map: [". G"] } });
  await page.getByText(/bottom left\. Add an A\.$/).waitFor();
});

it("hands a net's file to the shell, and takes a .cpn that is a world", async () => {
  await open();
  const world = withPits([4, 2]);
  const [cpn, pnml] = [toCpn, toPnml].map((write) => write(toScenario(world)));
  const nets = {
    "a.pnml": pnml,
    "b.cpn": cpn.replace(/R(\d)/g, "Hall$1"),
    "c.cpn": cpn.replace(/<cond\b[\s\S]*?<\/cond>/, ""),
  };
  for (const [name, text] of Object.entries(nets)) {
    await openFile(name, text);
    await page.locator(`.anynet-file h2[title="${name}"], .anynet-refusal:has-text("${name}")`).waitFor();
    await button("Wumpus World").click();
  }
  await seeOdds(CLASSIC_ODDS);
  await openFile("world.cpn", cpn);
  await seeOdds(commandLineOdds(world));
});

it("downloads a graph once at a double click", async () => {
  await open({ world: benchmarkWorld("lattice", 32) });
  await page.getByLabel("Graph format").selectOption("csv");
  const names = [];
  page.on("download", (file) => names.push(file.suggestedFilename()));
  await Promise.all([page.waitForEvent("download"), button("Download graph").dblclick()]);
  await downloaded("Save YAML");
  expect(names).toEqual(["lattice-32-graph.csv", "lattice-32.yaml"]);
});
