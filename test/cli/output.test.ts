import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { releaseInput } from "../../src/cli/file-guard.js";
import { writeOutputs } from "../../src/cli/output.js";

const LONG_TEXT = "é".repeat(100_000);
let folder = "";
const path = (name) => join(folder, name);
const contents = () => Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(path(name), "utf8")]));

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "netodds-"));
  writeFileSync(path("old"), "before", { mode: 0o600 });
  // It may have the inode of a deleted file that another test has read in this process.
  releaseInput(path("old"));
});
afterEach(() => rmSync(folder, { recursive: true }));

test("files change together, at the end", async () => {
  await writeOutputs([path("old"), path("new")], async ([first, second]) => {
    await first.write(LONG_TEXT);
    await first.write("!");
    await second.write("short");
    expect(contents().old).toBe("before");
  });
  expect(contents()).toEqual({ old: `${LONG_TEXT}!`, new: "short" });
});

test("a failure leaves no trace", async () => {
  const handlers = process.listenerCount("SIGINT");
  const writing = writeOutputs([path("old"), path("new")], async (outputs) => {
    for (const output of outputs) await output.write(LONG_TEXT);
    throw new Error("failed");
  });
  await expect(writing).rejects.toThrow("failed");
  expect(contents()).toEqual({ old: "before" });
  expect(process.listenerCount("SIGINT")).toBe(handlers);
});

test.skipIf(process.platform === "win32")("a link is followed, and permissions are kept", async () => {
  symlinkSync(path("old"), path("link"));
  await writeOutputs([path("link")], ([output]) => output.write("after"));
  expect(contents()).toEqual({ old: "after", link: "after" });
  expect(statSync(path("old")).mode & 0o777).toBe(0o600);
});

test("a folder is refused before any work", async () => {
  await expect(writeOutputs([folder], () => expect.unreachable())).rejects.toThrow("This is a folder");
});
