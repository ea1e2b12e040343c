import { boardFile, boardVerdict, logVerdict, moveVerdict } from "../../api/lines-checks.js";
import type { Cell } from "../../api/lines-parts.js";
import { InputError } from "../../text/errors.js";
import { EXIT_CHECK_FAILED } from "../failure.js";
import { readInput } from "../input.js";
import { printError, printJson, printLines, printWarning } from "../terminal.js";
import { type RulesFlags, settingsFrom } from "./start.js";

interface CheckFlags extends RulesFlags {
  from?: Cell;
  to?: Cell;
  json?: boolean;
}

export async function check(source: string, flags: CheckFlags): Promise<void> {
  const { from, to } = flags;
  if (!from !== !to) {
    const message = `The move has no ${from ? "--to" : "--from"}. Give both ends, or neither to list every valid move.`;
    throw new InputError("bad-option", message);
  }
  const file = boardFile(await readInput(source), settingsFrom(flags), source);
  const { warnings } = file;
  const { valid, json, text } = from && to ? moveVerdict(file, { from, to }) : boardVerdict(file);
  if (flags.json) printJson({ source, ...json(), warnings });
  else printLines(text());
  for (const warning of warnings) printWarning(warning, source);
  if (!valid) process.exitCode = EXIT_CHECK_FAILED;
}

export async function replay(source: string, flags: RulesFlags & { trace?: boolean; json?: boolean }): Promise<void> {
  const trace = (lines: string[]): void => printLines(lines, flags.json ? process.stderr : process.stdout);
  const { fault, json, text } = logVerdict(
    await readInput(source),
    settingsFrom(flags),
    flags.trace ? trace : undefined,
  );
  if (fault) {
    printError(fault.message, { source, line: fault.line });
    process.exitCode = EXIT_CHECK_FAILED;
  }
  if (flags.json) printJson({ source, ...json() });
  else printLines(text());
}
