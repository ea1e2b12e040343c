import { type Control, wordAdvice } from "../text/advice.js";
import { type Notice, reworded } from "../text/errors.js";

/** Flags whose names are not just those of the library's options. */
const FLAGS: Record<string, string> = {
  format: "input-format",
  threads: "jobs",
  parameters: "set",
  outcomes: "outcome",
  distributions: "distribution",
  seats: "seat",
  policyTable: "save-policy",
};

const COMMANDS: Record<string, string> = {
  simulate: "simulate",
  readNet: "analyze FILE --input-format net",
  simulateNet: "simulate",
  simulateLines: "lines simulate",
};

/** The flags of `analyze` that `simulate` lacks, or that need the game solved. Each takes a value. */
const SOLVING_FLAG =
  /^--(within|each-state|require|plot|report|method|max-seconds|max-states|save-policy|find|so-that|maximize|minimize|as)(=|$)/;

function shellWord(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** As the user could type it again. */
export function commandLine(): string {
  return ["netodds", ...process.argv.slice(2).map(shellWord)].join(" ");
}

/** The user's own command line, as one that simulates. */
function simulationCommand(added: object): string {
  const words = process.argv.slice(3);
  const isDropped = (word: string, index: number): boolean =>
    SOLVING_FLAG.test(word) || SOLVING_FLAG.exec(words[index - 1] ?? "")?.[2] === "";
  const flags = Object.entries(added).map(([option, value]) => nameOf({ option, value }));
  return ["netodds simulate", ...words.filter((word, index) => !isDropped(word, index)).map(shellWord), ...flags].join(
    " ",
  );
}

function nameOf(control: Control): string | undefined {
  if ("call" in control && control.again) return `\`${simulationCommand(control.again)}\``;
  if ("call" in control) return COMMANDS[control.call] && `netodds ${COMMANDS[control.call]}`;
  const flag = FLAGS[control.option] ?? control.option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return control.value === undefined ? `--${flag}` : `--${flag} ${control.value}`;
}

/** An error or a warning whose fix names flags and commands. */
export function inCommandTerms(notice: Notice): Notice {
  return reworded(notice, (advice) => wordAdvice(advice, nameOf));
}
