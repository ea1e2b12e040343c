/** What becomes of the command when its standard output is cut short or closed. */
import { writeFileSync } from "node:fs";
import { EXIT_BAD_INPUT } from "./failure.js";
import { statIfAny } from "./file-guard.js";
import { printError } from "./terminal.js";
import { firstModule } from "./user-code.js";

let isChecking: (() => boolean) | undefined;
let isLost = false;
/** Set while there is work that has something to save before the process ends. */
let windUp: (() => void) | undefined;

/** Node writes to a file once, and drops what didn't fit. Writing the rest brings the error out. */
function completeShortWrites(): void {
  const { stdout } = process;
  const status = statIfAny(stdout.fd);
  if (!status || stdout.isTTY || status.isFIFO() || status.isSocket()) return;
  stdout._write = (chunk: Uint8Array, _encoding, done): void => {
    try {
      writeFileSync(stdout.fd, chunk);
    } catch (error) {
      done(error as Error);
      return;
    }
    done();
  };
}

function reportLoss({ code, message }: NodeJS.ErrnoException): void {
  if (code !== "EPIPE") {
    printError(`The output could not be written (${message}). Check where it is sent.`);
    process.exitCode = EXIT_BAD_INPUT;
  } else if (isChecking?.()) {
    printError("The output was closed before the check had finished. Send it to a file, or read all of it.");
    process.exitCode ||= EXIT_BAD_INPUT;
  }
}

let isExpectingExit = false;

function exit(): void {
  isExpectingExit = true;
  process.exit();
}

/** A user's module can end the process too soon, or leave a timer that keeps it alive. Neither may decide the status. */
export async function outlastingModules(command: Promise<unknown>): Promise<void> {
  process.on("exit", () => {
    const source = firstModule();
    if (isExpectingExit || source === undefined) return;
    printError(
      "The module ended the process before there was a result. Remove its process.exit(), or the error shown above.",
      { source },
    );
    process.exitCode = EXIT_BAD_INPUT;
  });
  await command;
  isExpectingExit = true;
  if (firstModule() !== undefined) process.stdout.write("", () => process.stderr.write("", exit));
}

/** Ends quietly when the reader of a pipe has seen enough, and with a message when output or a verdict is lost. */
export function handleOutputErrors(): void {
  completeShortWrites();
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (!isLost) reportLoss(error);
    isLost = true;
    if (windUp) windUp();
    else exit();
  });
  // With stderr gone there is nobody to tell, and the results may still be wanted.
  process.stderr.on("error", () => {});
}

/**
 * Runs work that prints before its verdict is in the exit status, so that a closed pipe can't pass for success.
 * Work that awaits nothing between its first line and its verdict needs none of this.
 */
export async function asCheck(work: () => Promise<void>, hasVerdict = (): boolean => true): Promise<void> {
  isChecking = hasVerdict;
  try {
    await work();
  } finally {
    isChecking = undefined;
  }
}

/** If standard output is lost during `work`, `stop` is called, and the process lives on for `work` to finish. */
export async function outlivingOutput(work: () => Promise<void>, stop: () => void): Promise<void> {
  windUp = stop;
  try {
    await work();
  } finally {
    windUp = undefined;
  }
}
