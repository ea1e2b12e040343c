import { DOMParser } from "@xmldom/xmldom";
import { expect, test } from "vitest";
import duel from "../../scenarios/nets/duel.mjs";
import { reportOn } from "../../src/api/page-report.js";
import { netSubject } from "../../src/games/nets/subject.js";
import { sectionsHtml, withoutFlags } from "../../src/report/html.js";
import { colours } from "../../src/report/sections.js";
import { reportLines } from "../../src/report/terminal.js";
import { withoutColours } from "../../src/text/table.js";

const parsed = (sections) =>
  new DOMParser().parseFromString(`<div>${sectionsHtml(sections, 400)}</div>`, "text/xml").documentElement;
const textsOf = (root, name) => Array.from(root.getElementsByTagName(name), (found) => found.textContent);

test("HTML has every rounded figure that the terminal has, and a chart for a distribution", async () => {
  const asked = { distributions: "rounds", longRun: true, within: 4, ever: "value(troll)=1" };
  const { sections } = await reportOn(await netSubject(duel(), {}), asked);
  const printed = withoutColours(reportLines({ title: "", sections }).join("\n")).match(/ \d+\.\d{2,3}%?(?=\s)/g);
  const page = parsed(sections);
  const cells = [...textsOf(page, "dd"), ...textsOf(page, "td")];
  expect(printed.length).toBeGreaterThan(10);
  expect(printed.filter((figure) => !cells.includes(figure.trim()))).toEqual([]);
  expect(textsOf(page, "title")).toContainEqual(expect.stringMatching(/^3: \d+\.\d\d%$/));
});

test("text stays text in every kind of section", () => {
  const text = '"><img src=x>&';
  const bodies = [
    { figures: [{ label: text, kind: "mean", value: null }] },
    { header: [text], rows: [[text, colours.bold(text)]] },
    { facts: [[text, text]] },
    { paragraphs: [text] },
    { picture: [colours.red(text)] },
    { histograms: [{ title: text, colour: "red", chances: [0, 1], total: 1 }] },
    { bins: { first: 0, width: 1, gap: 1, chances: [1] } },
  ];
  for (const body of bodies) {
    const page = parsed([{ ...body, title: text, note: text }]);
    expect([textsOf(page, "img"), textsOf(page, "p").at(-1)]).toEqual([[], text]);
  }
});

test("a row that a terminal wraps is one row", () => {
  const rows = [
    ["50%", "a: 1;"],
    ["", "b: 2"],
  ];
  expect(textsOf(parsed([{ rows }]), "td")).toEqual(["a: 1; b: 2"]);
});

test("a histogram shows shares of its own ending, however rare", () => {
  const histograms = [{ title: "Wins", colour: "green", chances: [0, 1e-90, 2e-90], total: 4e-90 }];
  expect(textsOf(parsed([{ histograms }]), "title")).toEqual(["1: 25.00%", "2: 50.00%"]);
});

test("the studio drops only our own sentences about flags", () => {
  const paragraphs = [colours.dim("At random. --maximize finds more."), colours.dim("--json has all."), "a --b"];
  expect(textsOf(parsed([withoutFlags({ paragraphs, note: "Use --csv." })]), "p")).toEqual(["At random.", "a --b"]);
});
