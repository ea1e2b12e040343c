#!/usr/bin/env node
// Runs the bundled command with the bytecode that the build saved, since compiling it anew takes longer than
// analyzing a small world. V8 ignores bytecode from another version of Node, and then compiles as usual.

/** The bundle's file name, which the build puts in. It holds a hash, so bytecode can't belong to another bundle. */
declare const BUNDLE_NAME: string;
/** Which export of `parts.ts` to run. */
declare const PART: string;

const { existsSync, readFileSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { Script } = process.getBuiltinModule("node:vm");

const bundle = new URL(BUNDLE_NAME, import.meta.url);
const bytecode = new URL(`${BUNDLE_NAME}.bytecode`, import.meta.url);
const script = new Script(`(function (require, module, moduleUrl) {${readFileSync(bundle, "latin1")}\n})`, {
  filename: bundle.href,
  cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
});

// The build sets this for one run, so that the bytecode includes every function that an analysis calls.
const saveTo = process.env.NETODDS_SAVE_BYTECODE;
if (saveTo) process.on("exit", () => writeFileSync(saveTo, script.createCachedData()));

const bundled: { exports?: Record<string, () => Promise<unknown>> } = {};
script.runInThisContext()(createRequire(import.meta.url), bundled, import.meta.url);

export default await bundled.exports?.[PART]();
