import { type BoardFile, boardFile } from "../../api/lines-checks.js";
import type { Start } from "../../api/lines-play.js";
import { type LinesSettings, type MoveKind, type Preset, toRules } from "../../api/names.js";
import { readInput } from "../input.js";
import { printWarning } from "../terminal.js";

export type BoardStart = Start & Pick<BoardFile, "warnings">;

/** The rules, and the board if a file is given. Prints the file's warnings. */
export async function readStart(source: string | undefined, flags: RulesFlags): Promise<BoardStart> {
  if (source === undefined) return { rules: toRules(settingsFrom(flags)), warnings: [] };
  const file = boardFile(await readInput(source), settingsFrom(flags), source);
  for (const warning of file.warnings) printWarning(warning, source);
  return file;
}

/** The flags that every Lines command takes. */
export interface RulesFlags {
  rules?: Preset;
  size?: [width: number, height: number];
  colours?: number;
  lineLength?: number;
  spawn?: number;
  initial?: number;
  moves?: MoveKind;
  jokers?: string;
  goal?: number;
}

/** The settings that the flags give; the others are undefined. */
export function settingsFrom(flags: RulesFlags): LinesSettings {
  const { rules, size, colours, lineLength, spawn, initial, moves, jokers, goal } = flags;
  return {
    preset: rules,
    width: size?.[0],
    height: size?.[1],
    colours,
    lineLength,
    spawn,
    initial,
    moves,
    jokers,
    goal,
  };
}
