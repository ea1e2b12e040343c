import { randomBytes } from "node:crypto";
import { once } from "node:events";
import {
  accessSync,
  chmodSync,
  close,
  constants,
  fsync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFile,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { InputError } from "../text/errors.js";
import { claimOutput, confirmOutputs } from "./file-guard.js";

/** Takes text piece by piece. Await each write: that bounds the memory, and lets Ctrl-C through. */
export interface Output {
  write(text: string): Promise<void>;
}

const BUFFERED_CHARACTERS = 2 ** 16;
export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const STANDARD_OUTPUT = /^\/(dev\/stdout|(dev|proc\/self)\/fd\/1)$/;

const FAULTS: Record<string, string> = {
  ENOENT: "Its folder does not exist. Create it first.",
  ENOTDIR: "Its folder does not exist. Create it first.",
  EISDIR: "This is a folder. Name a file in it.",
  EACCES: "You may not write there. Check the permissions of the file and its folder.",
  EROFS: "The disk is read-only. Choose another folder.",
  ENOSPC: "The disk is full. Free some space, or choose another disk.",
  EDQUOT: "Your disk quota is used up. Free some space, or choose another disk.",
  EFBIG: "It would be larger than the system allows. Choose another disk, or write less.",
};

function unwritable(path: string, code: string): InputError {
  const cause = FAULTS[code] ?? `The system reports ${code}. Check its name and folder.`;
  return new InputError("unwritable-file", `The file can't be written. ${cause}`, { source: path });
}

/** The temporary files that exist now. Signals are handled only while there are any. */
const temporaries = new Set<string>();

function removeTemporaries(): void {
  for (const path of temporaries) rmSync(path, { force: true });
  watchExits("off");
}

function dieOf(signal: NodeJS.Signals): void {
  // Whoever else listens has taken over the ending, and may need these files for it.
  if (process.listenerCount(signal) > 1) return;
  removeTemporaries();
  // With the handlers gone this ends the process as the signal would have, which is what a shell looks for.
  process.kill(process.pid, signal);
}

function watchExits(method: "on" | "off"): void {
  process[method]("exit", removeTemporaries);
  for (const signal of SIGNALS) process[method](signal, dieOf);
}

/** Beside the target, since a rename can't cross disks. */
function nameTemporary(target: string): string {
  const path = join(dirname(target), `.netodds-${randomBytes(6).toString("hex")}.tmp`);
  if (temporaries.size === 0) watchExits("on");
  temporaries.add(path);
  return path;
}

async function removeTemporary(path: string): Promise<void> {
  rmSync(path, { force: true });
  // A signal that has come but not yet been handled is lost with its handler, so the event loop gets a whole turn just before.
  await setImmediate().then(() => setImmediate());
  temporaries.delete(path);
  if (temporaries.size === 0) watchExits("off");
}

/** A file that changes all at once, on `commit`. Standard output, a pipe or a device is written as the text comes. */
class PendingOutput implements Output {
  private readonly path: string;
  /** The file to replace, after any links; undefined where there is none. */
  private target?: string;
  private mode?: number;
  private temporary?: string;
  private descriptor?: number;
  private buffer = "";
  private release?: () => void;

  constructor(path: string) {
    this.path = STANDARD_OUTPUT.test(path) ? "-" : path;
  }

  /** Finds what it can of the reasons why writing would fail, before any work is spent. */
  prepare(): Promise<void> {
    const { path } = this;
    return this.explained(() => {
      if (path === "-") return;
      const existing = statSync(path, { throwIfNoEntry: false });
      if (existing?.isDirectory() || path === "" || path.endsWith(sep)) throw unwritable(path, "EISDIR");
      if (existing) accessSync(path, constants.W_OK);
      if (existing && !existing.isFile()) return;
      this.target = existing ? realpathSync(path) : path;
      this.mode = existing?.mode;
      accessSync(dirname(this.target), constants.W_OK);
      this.release = claimOutput(path);
    });
  }

  async write(text: string): Promise<void> {
    this.buffer += text;
    if (this.buffer.length >= BUFFERED_CHARACTERS) await this.explained(() => this.flush());
  }

  /** Does all that can fail for want of space. */
  finish(): Promise<void> {
    return this.explained(async () => {
      await this.flush();
      if (this.temporary) await promisify(fsync)(this.open());
      await this.close();
    });
  }

  commit(): Promise<void> {
    return this.explained(() => {
      if (this.temporary && this.target) renameSync(this.temporary, this.target);
    });
  }

  async cleanUp(): Promise<void> {
    // A file is still open only after a failure, and that is the one to report.
    await this.close().catch(() => undefined);
    if (this.temporary) await removeTemporary(this.temporary);
    this.release?.();
  }

  private async flush(): Promise<void> {
    const text = this.buffer;
    this.buffer = "";
    if (this.path !== "-") await promisify(writeFile)(this.open(), text);
    else if (!process.stdout.write(text)) await once(process.stdout, "drain");
  }

  /** As late as possible: until then Ctrl-C needs no handler, and so also stops a long computation at once. */
  private open(): number {
    if (this.descriptor !== undefined) return this.descriptor;
    this.temporary = this.target && nameTemporary(this.target);
    this.descriptor = this.temporary ? openSync(this.temporary, "wx", this.mode) : openSync(this.path, "w");
    if (this.temporary && this.mode !== undefined) chmodSync(this.temporary, this.mode);
    return this.descriptor;
  }

  private async close(): Promise<void> {
    const { descriptor } = this;
    this.descriptor = undefined;
    if (descriptor !== undefined) await promisify(close)(descriptor);
  }

  private async explained(action: () => void | Promise<void>): Promise<void> {
    try {
      await action();
    } catch (error) {
      const isSystemError = error instanceof Error && "syscall" in error && "code" in error;
      throw isSystemError ? unwritable(this.path, String(error.code)) : error;
    }
  }
}

/**
 * Gives `produce` an output for each path, where "-" is standard output. No file is replaced until all are complete,
 * so a failure or Ctrl-C leaves them as they were. Once `produce` has begun to write, Ctrl-C waits for the event loop.
 * A file that `readInput` reads, before or meanwhile, is refused.
 */
export async function writeOutputs<Result>(
  paths: readonly string[],
  produce: (outputs: Output[]) => Promise<Result>,
): Promise<Result> {
  const outputs = paths.map((path) => new PendingOutput(path));
  try {
    for (const output of outputs) await output.prepare();
    const result = await produce(outputs);
    for (const output of outputs) await output.finish();
    confirmOutputs();
    // The renames are synchronous, so no signal is handled between two of them.
    await Promise.all(outputs.map((output) => output.commit()));
    return result;
  } finally {
    for (const output of outputs) await output.cleanUp();
  }
}
