import { stripVTControlCharacters } from "node:util";
import { colours, type Report, sourceLabel } from "../report/sections.js";
import { reportLines } from "../report/terminal.js";
import type { InputLocation, Notice } from "../text/errors.js";
import { printable, printableJson } from "../text/safe.js";
import { inCommandTerms } from "./vocabulary.js";

function hasColours(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  return !NO_COLOR && (FORCE_COLOR ? !["0", "false"].includes(FORCE_COLOR) : stream.isTTY && TERM !== "dumb");
}

/** Lines of text, with their colours if the stream shows any. */
export function textFor(stream: NodeJS.WriteStream, lines: readonly string[]): string {
  return (hasColours(stream) ? lines : lines.map((line) => stripVTControlCharacters(line).trimEnd())).join("\n");
}

export function printLines(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${textFor(stream, lines)}\n`);
}

/** With an empty line between any two. */
export function printReport(...reports: Report[]): void {
  for (const [index, report] of reports.entries()) printLines([...(index > 0 ? [""] : []), ...reportLines(report)]);
}

/** Lines of JSON or CSV. */
export function printData(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);
}

/** With its warnings in the command's terms. */
export function jsonLine(value: object): string {
  const { warnings } = value as { warnings?: Notice[] };
  return printableJson(warnings?.length ? { ...value, warnings: warnings.map(inCommandTerms) } : value);
}

export function printJson(value: object): void {
  printData([jsonLine(value)]);
}

function noticeLine(label: string, message: string, { source, line }: InputLocation): string {
  const location = source ? `${sourceLabel(source)}${line === undefined ? "" : `:${line}`}: ` : "";
  return `${label} ${location}${printable(message)}`;
}

export function warningLine(warning: Notice, source?: string, before = "", after = ""): string {
  const { message, line } = inCommandTerms(warning);
  return noticeLine(colours.yellow.bold("warning:"), before + message + after, { source, line });
}

export function errorLine(message: string, location: InputLocation = {}): string {
  return noticeLine(colours.red.bold("error:"), message, location);
}

let notices: string[] | undefined;

/** The list grows by each warning and error that is printed from here on. */
export function keepNotices(): readonly string[] {
  notices = [];
  return notices;
}

function printNotice(line: string): void {
  notices?.push(line);
  printLines([line], process.stderr);
}

export function printWarning(...warning: Parameters<typeof warningLine>): void {
  printNotice(warningLine(...warning));
}

export function printError(message: string, location?: InputLocation): void {
  printNotice(errorLine(message, location));
}
