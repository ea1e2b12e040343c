/** Questions and time in the view for any net. */

import { expect, it } from "vitest";
import { colour, cpn } from "../support/cpn.js";
import { arc, node, project } from "../support/greatspn.js";
import { gambler, pnml } from "../support/studio-nets.js";
import { netStudio } from "./net-page.js";

const { open, openNet, reportPage } = netStudio();

/** Two parts share a machine, which takes 2 or 5 for each. */
const WORKS = [
  "works.cpn",
  cpn([colour("TINT", "<timed/><int/>")], {
    Top: {
      places: { Raw: ["INT", "2`1"], Idle: ["INT", "1`0"], Busy: ["TINT"], Done: ["INT"] },
      transitions: {
        Start: { in: { Raw: "n", Idle: "m" }, out: { Busy: "n @+ (3 * discrete(0, 1) + 2)" } },
        Finish: { in: { Busy: "n" }, out: { Done: "n", Idle: "0" } },
      },
    },
  }),
];

const SHOP = [
  "shop.PNPRO",
  project(
    [
      node("template", "N", { type: "INTEGER" }),
      node("template", "pace", { type: "REAL" }),
      node("place", "Queue", { marking: "N" }),
      node("place", "Served", { x: 13 }),
      node("transition", "serve", { type: "EXP", delay: "pace", nservers: 1, x: 7 }),
    ],
    [arc("Queue", "serve"), arc("serve", "Served")],
  ),
];

/** Every figure of the page is in the command's own page, under these flags, and no other. */
async function expectCommandsFigures({ page, odds }, file, flags) {
  const html = reportPage(file, ...flags);
  const squeezed = (text) => text.replace(/\s/g, "");
  const wanted = await page.evaluate((source) => {
    const report = new DOMParser().parseFromString(source.replace(/<style.*?<\/style>/gs, ""), "text/html");
    return Array.from(report.querySelectorAll(".figures > div, tbody"), (figure) => figure.textContent);
  }, html);
  await expect.poll(async () => (await odds()).map(squeezed)).toEqual(wanted.map(squeezed));
}

it("keeps a clock and time stamps, and gives the command's figures for a timed .cpn", async () => {
  const view = await openNet(WORKS);
  const { page, press, tokens, textsOf, ask, odds } = view;
  await press(/gains 1`1@\+5/, 1);
  expect(await textsOf(".anynet-clock")).toEqual(["Time 5."]);
  await press("Fire at random", 2);
  await press(/gains 1`1@\+2/, 3);
  await page.getByText("Firings so far").click();
  await expect.poll(async () => (await textsOf(".anynet-firings .muted")).join()).toBe("at time 0,at time 5,at time 5");
  expect([await textsOf(".anynet-clock"), await tokens()]).toEqual([["Time 7."], ["Busy: 1`1", "Done: 1`1"]]);
  await ask("Distribution", "time");
  await ask("By time", "7");
  await ask("Ever", "count(Done) = 1");
  await ask("Within", "4");
  const flags = ["--distribution", "time", "--by", "7", "--ever", "count(Done) = 1", "--within", "4"];
  await expectCommandsFigures(view, WORKS, flags);
  expect(await odds()).toEqual(expect.arrayContaining(["All games 7.00", "deadlock 75.00% exactly 3/4"]));
});

it("stamps a token that is not ready with the time when it will be", async () => {
  const places = { Due: ["TINT", "1`1@3 +++ 1`2@10"], Done: ["INT"] };
  const transitions = { Take: { in: { Due: "n" }, out: { Done: "n" } } };
  const { tokens, textsOf } = await openNet([
    "due.cpn",
    cpn([colour("TINT", "<timed/><int/>")], { Top: { places, transitions } }),
  ]);
  expect([await textsOf(".anynet-clock"), await tokens()]).toEqual([["Time 3."], ["Due: 1`1 ++ 1`2@10"]]);
});

it("asks for a .PNPRO's templates, and gives the command's figures", async () => {
  const view = await open();
  const { page, drop, alert, atStep, ask, odds } = view;
  await drop(SHOP);
  await expect.poll(alert).toContain('The template "N" has no value. Give it one, as in N=1.');
  await page.getByLabel("N", { exact: true }).fill("1.5");
  await page.getByLabel("pace").fill("2");
  await page.keyboard.press("Enter");
  await expect.poll(alert).toContain("is no integer");
  await page.getByLabel("N", { exact: true }).fill("3");
  await page.keyboard.press("Enter");
  await atStep(0);
  await ask("By time", "1");
  await ask("Long run");
  await page.reload();
  await expectCommandsFigures(view, SHOP, ["--set", "N=3", "--set", "pace=2", "--by", "1", "--long-run"]);
  // Three services at the rate 2 end by the time 1 with the chance 1 - 5/e².
  expect(await odds()).toEqual(
    expect.arrayContaining([/^All games 1.50/, /^deadlock 32.33%/].map((form) => expect.stringMatching(form))),
  );
});

it("goes from one net of a project to a larger one", async () => {
  const places = [node("place", "Queue", { marking: 3 }), node("place", "Served", { x: 13 })];
  const larger = `<gspn name="shop"><nodes>${places.join("")}</nodes><edges/></gspn>`;
  const text = project([node("place", "Alone")], []).replace("</project>", `${larger}</project>`);
  const { page, tokens } = await openNet(["two.PNPRO", text], { flags: ["--set", "page=net"] });
  await page.getByLabel("page", { exact: true }).fill("shop");
  await page.keyboard.press("Enter");
  await expect.poll(tokens).toEqual(["Queue: 3"]);
});

it("names a question that is at fault beside it, and answers the others", async () => {
  const file = ["casino.cpn", gambler()];
  const view = await openNet(file);
  const { ask, textsOf, button, alert } = view;
  await ask("Ever", "Bnak");
  await ask("Given", "Purse has 9");
  await ask("Avoid", "Purse has 1");
  await expect
    .poll(() => textsOf(".questions li:has([role=alert])"))
    .toEqual(
      [/^Given Purse has 9 Remove This is left out/, /^Ever Bnak .*unknown name "Bnak"/].map((form) =>
        expect.stringMatching(form),
      ),
    );
  await button("Remove Ever Bnak").click();
  await ask("Given", "Purse has 3");
  await expectCommandsFigures(view, file, ["--given", "Purse has 3", "--avoid", "Purse has 1"]);
  expect(await alert()).toBe("");
});

it("has odds for an unbounded net once enough is avoided", async () => {
  const file = ["pump.pnml", pnml("Pump", { motor: 1, tank: 0 }, { pump: [["motor"], ["motor", "tank"]] })];
  const { ask, odds } = await openNet(file);
  await ask("Avoid", "tank >= 5");
  await expect.poll(odds).toContain("avoided 100%");
});
