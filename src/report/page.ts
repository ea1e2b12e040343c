/** Reports as one HTML file, which runs no script and fetches nothing. */

import { element } from "../draw/svg.js";
import { groupedBy } from "../text/collections.js";
import { counted } from "../text/numbers.js";
import { escapeXml } from "../text/safe.js";
import { withoutColours } from "../text/table.js";
import colourStyles from "./colours.css?raw";
import { type Exhibit, gallery, proofs } from "./exhibit.js";
import { inline, sectionsHtml, tag, withoutFlags } from "./html.js";
import pageStyles from "./page.css?raw";
import { type Swept, sweepCharts } from "./plots.js";
import reportStyles from "./report.css?raw";
import type { Report, Section } from "./sections.js";

export interface Page {
  readonly reports: readonly Report[];
  /** If several results are compared. */
  readonly exhibits?: readonly Exhibit[];
  /** Warnings and errors. */
  readonly notices?: readonly string[];
  readonly command?: string;
}

/** Of a phone's column, and of a desk's or of paper. */
const WIDTHS = [350, 720];
const MOST = { rows: 500, notices: 100, sweeps: 6 };
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** The start and the end, since a ranking has its extremes there. */
function abridged(section: Section | undefined): Section | undefined {
  if (!section || !("rows" in section) || section.rows.length <= MOST.rows) return section;
  const { rows, note = "" } = section;
  const ends = [...rows.slice(0, MOST.rows / 2), rows[0].map(() => "…"), ...rows.slice(-MOST.rows / 2)];
  return { ...section, rows: ends, note: `Left out at the dots: ${counted(rows.length - MOST.rows, "row")}. ${note}` };
}

function curves(exhibits: readonly Exhibit[]): Section[] {
  const groups = groupedBy(exhibits, ({ key, player }) => `${key}\n${player}`);
  const sweeps = [...groups.values()].filter((results) => results.length > 1);
  return sweeps.slice(0, MOST.sweeps).map((results) => ({
    title: sweeps.length > 1 ? [results[0].name, results[0].player].filter(Boolean).join(", ") : undefined,
    charts: sweepCharts(results.flatMap(({ plotted }) => (plotted as Swept) ?? [])) ?? [],
  }));
}

function headerHtml({ title, details, description }: Report, notices = 0): string {
  const link = tag(
    "a",
    { href: "#notices" },
    `${counted(notices, "warning or error", "warnings or errors")}, at the end`,
  );
  return tag(
    "header",
    {},
    tag("h1", {}, inline(title)),
    details ? tag("p", { class: "dim" }, inline(details)) : "",
    description ? tag("p", {}, inline(description)) : "",
    notices > 0 ? tag("p", {}, link) : "",
  );
}

const isCharts = (section: Section | undefined): boolean => section !== undefined && "charts" in section;

function bodyHtml(sections: Report["sections"]): string {
  return sectionsHtml(sections.map(withoutFlags).map(abridged), ...WIDTHS);
}

export function pageHtml({ reports, exhibits = [], notices = [], command }: Page): string {
  const [first = { title: "No results", sections: [] }, ...others] = reports;
  const unlisted = notices.length - MOST.notices;
  const noted = {
    title: "Warnings and errors",
    paragraphs: notices.slice(0, MOST.notices),
    note: unlisted > 0 ? `And ${counted(unlisted, "more message")}.` : undefined,
  };
  // The pictures go first, since the tables that compare games may be long.
  const pictures = [...first.sections.filter(isCharts), ...curves(exhibits), gallery(exhibits)];
  const parts = [
    headerHtml(first, notices.length),
    bodyHtml([...pictures, ...first.sections.filter((section) => !isCharts(section))]),
    ...others.map((report) => headerHtml(report) + bodyHtml(report.sections)),
    bodyHtml([proofs(exhibits)]),
    notices.length > 0 ? tag("div", { id: "notices" }, sectionsHtml([noted])) : "",
  ];
  const made = tag("p", { class: "dim" }, `Made by netodds${command ? ", with this command:" : "."}`);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8"/>
${element("meta", { "http-equiv": "Content-Security-Policy", content: POLICY })}
<meta name="viewport" content="width=device-width, initial-scale=1"/>
${tag("title", {}, escapeXml(withoutColours(first.title)))}
<style>${colourStyles}${reportStyles}${pageStyles}</style>
</head>
<body>
${tag("main", { class: "report" }, parts.join("\n"))}
${tag("footer", { class: "report" }, tag("div", {}, made, command ? tag("pre", {}, escapeXml(command)) : ""))}
</body>
</html>
`;
}
