// Builds the WebAssembly kernels, the command (dist/bin), the studio (dist/studio) and the library (dist/lib).
// Every file is written by a rename, so two builds at once, or a build beside a running command, are safe.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const KERNELS_SOURCE = "src/markov/solve/kernels";
const KERNELS_OUTPUT = "src/markov/solve/kernels.generated.ts";
const COMMAND = "dist/bin/netodds.js";
const WORKER = "dist/bin/worker.js";
const STUDIO = "dist/studio/page.html";
const STAMPS = "node_modules/.cache/netodds";
const SETTINGS = ["build.mjs", "package.json", "package-lock.json", "tsconfig.json"];

/** Needed at every start, where reading their many small files would cost more than the analysis. */
const BUNDLED_PACKAGES = [
  "@rgrove/parse-xml",
  "@stdlib/math-base-special-betainc",
  "@stdlib/math-base-special-erfcinv",
  "chalk",
  "commander",
  "encoding-sniffer",
  "get-east-asian-width",
  "jsonc-parser",
  "leven",
  "papaparse",
  "pure-rand",
  "valibot",
  "yaml",
];

/** Builds of packages that need nothing of Node's, and can be pruned. */
const PORTABLE_BUILDS = {
  yaml: "./node_modules/yaml/browser/index.js",
  "jsonc-parser": "./node_modules/jsonc-parser/lib/esm/main.js",
  papaparse: "./node_modules/papaparse/papaparse.min.js",
};

/** encoding-sniffer also has a class for Node's streams, which we don't use and a browser can't load. */
const WITHOUT_STREAMS = {
  name: "without-streams",
  setup(build) {
    build.onResolve({ filter: /^node:stream$/ }, ({ importer, path }) =>
      importer.includes("encoding-sniffer") ? { path, namespace: "unused" } : undefined,
    );
    build.onLoad({ filter: /^/, namespace: "unused" }, () => ({ contents: "export class Transform {}" }));
  },
};

/** Replaced files stay this long, for a command that is running and has yet to load one. */
const GRACE_MS = 10 * 60 * 1000;

function filesUnder(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? filesUnder(path) : [path];
  });
}

function writeAtomically(path, contents, mode = 0o644) {
  const temporary = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(temporary, contents, { mode });
  renameSync(temporary, path);
}

/** Writes `files`, a map from path to contents, and removes whatever else the folder held. */
function replaceFolder(folder, files) {
  for (const [path, contents] of files) writeAtomically(path, contents, path === join(COMMAND) ? 0o755 : 0o644);
  const graceMs = process.env.npm_lifecycle_event === "prepare" ? 0 : GRACE_MS;
  for (const path of filesUnder(folder)) {
    const modified = statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (!files.has(path) && modified < Date.now() - graceMs) rmSync(path, { force: true });
  }
}

/** Runs `build` unless `output` was last built from the same inputs. */
async function step(name, inputs, output, build) {
  const hash = createHash("sha256");
  for (const path of [...SETTINGS, ...inputs].filter((input) => !input.endsWith(".tmp") && existsSync(input))) {
    hash.update(`${path}\0`).update(readFileSync(path));
  }
  const digest = hash.digest("hex");
  const stamp = join(STAMPS, name);
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  rmSync(stamp, { force: true });
  await build();
  writeAtomically(stamp, digest);
}

function installDependencies() {
  if (existsSync("node_modules/esbuild") && existsSync("node_modules/assemblyscript")) return;
  // Without scripts, or npm would run this file again as `prepare`. The other flags undo settings that an outer
  // `npm install --global`, `--omit=dev` or `npm pack --dry-run` hands down.
  const command = "npm ci --ignore-scripts --include=dev --no-global --no-dry-run --no-audit --no-fund";
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", process.stderr, process.stderr] });
  if (status !== 0) throw new Error("npm ci failed.");
}

async function compileKernels() {
  const { default: asc } = await import("assemblyscript/asc");
  const flags = [
    "-O3",
    "--enable",
    "simd",
    "--runtime",
    "stub",
    "--noAssert",
    "--importMemory",
    "--outFile",
    "kernels.wasm",
  ];
  let binary;
  const { error } = await asc.main([`${KERNELS_SOURCE}/index.ts`, ...flags], {
    stderr: process.stderr,
    writeFile: (name, contents) => {
      if (name.endsWith(".wasm")) binary = Buffer.from(contents);
    },
  });
  if (error) throw error;
  const header = `// Written by build.mjs from ${KERNELS_SOURCE}.`;
  writeAtomically(KERNELS_OUTPUT, `${header}\nexport const KERNELS_BASE64: string = "${binary.toString("base64")}";\n`);
}

async function bundle(settings) {
  const { build } = await import("esbuild");
  const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  return build({
    absWorkingDir: process.cwd(),
    outdir: dirname(COMMAND),
    bundle: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    external: Object.keys(dependencies).filter((name) => !BUNDLED_PACKAGES.includes(name)),
    alias: PORTABLE_BUILDS,
    loader: { ".css": "text" },
    plugins: [WITHOUT_STREAMS],
    metafile: true,
    write: false,
    logLevel: "warning",
    ...settings,
  });
}

async function bundleCommand() {
  // One script, which the launcher wraps in a function. A module in it still runs only when it is first imported.
  const main = await bundle({
    entryPoints: ["src/cli/parts.ts"],
    entryNames: "command-[hash]",
    // Every start reads the whole script. Names stay, so a stack trace can still be followed.
    minifyWhitespace: true,
    lineLimit: 400,
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl" },
  });
  const [script] = main.outputFiles;
  const mainPath = relative(".", script.path);
  // esbuild leaves other characters in regular expressions. Pure ASCII is read without decoding, in half the memory.
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  script.contents = Buffer.from(script.text.replace(/[\x80-\uffff]/g, escaped));
  const launcher = (name, part) =>
    bundle({
      entryPoints: { [name]: "src/cli/launch.ts" },
      define: { BUNDLE_NAME: JSON.stringify(basename(mainPath)), PART: JSON.stringify(part) },
    });
  const files = [main, await launcher("netodds", "command"), await launcher("worker", "worker")].flatMap(
    ({ outputFiles }) => outputFiles.map((file) => [relative(".", file.path), file.contents]),
  );
  // A script that is compiled from saved bytecode can't use import(), which loads the user's modules.
  files.push([join(dirname(COMMAND), "import.cjs"), "module.exports = (url) => import(url);\n"]);
  // The entries go last, so that they never name a file that is not there yet.
  const isEntry = (path) => path === join(COMMAND) || path === join(WORKER);
  files.sort(([a], [b]) => Number(isEntry(a)) - Number(isEntry(b)));
  replaceFolder(dirname(COMMAND), new Map(files));
  saveBytecode(`${mainPath}.bytecode`);
  const inputs = Object.keys(main.metafile.inputs);
  writeAtomically("dist/THIRD-PARTY-NOTICES.txt", licenceNotices("The code in bin/ and lib/", inputs));
}

/** Has the command analyze a world and keep its bytecode. Without that file it only starts more slowly. */
function saveBytecode(path) {
  const temporary = `${path}.${process.pid}.tmp`;
  const env = { ...process.env, NETODDS_SAVE_BYTECODE: temporary };
  spawnSync(process.execPath, [COMMAND, "analyze", "scenarios/classic.yaml"], { env, stdio: "ignore" });
  if (existsSync(temporary)) renameSync(temporary, path);
}

/** One HTML file, into which the command puts a world. The worker's code is a string in the page's. */
async function bundleStudio() {
  const { build } = await import("esbuild");
  const inputs = [];
  const bundlePart = async (entry, define) => {
    const { outputFiles, metafile } = await build({
      absWorkingDir: process.cwd(),
      entryPoints: [`src/studio/${entry}`],
      bundle: true,
      minify: true,
      charset: "utf8",
      // The page never offers the textbook method.
      external: ["mathjs"],
      // A browser has the tables of the encodings already.
      alias: { "@exodus/bytes/encoding.js": "@exodus/bytes/encoding-browser.js" },
      plugins: [WITHOUT_STREAMS],
      legalComments: "none",
      define,
      metafile: true,
      write: false,
      logLevel: "warning",
    });
    inputs.push(...Object.keys(metafile.inputs));
    return outputFiles[0].text;
  };
  const script = await bundlePart("main.tsx", { WORKER_SOURCE: JSON.stringify(await bundlePart("worker/main.ts")) });
  const styles = await bundlePart("styles.css");
  // esbuild escapes "</script". An opened comment would also change where the HTML parser ends the script.
  const page = readFileSync("src/studio/page.html", "utf8")
    .replace("<!-- styles -->", () => `<style>${styles}</style>`)
    .replace("<!-- script -->", () => `<script>${script.replaceAll("<!--", "\\x3C!--")}</script>`);
  writeAtomically(STUDIO, `${page}<!--\n${licenceNotices("This page", inputs).replace(/--+!?>/g, "--")}-->\n`);
}

function licenceNotices(subject, bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  // stdlib is many small packages with the same long licence.
  const packagesByLicence = new Map();
  for (const folder of [...folders].sort()) {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} is bundled, but has no licence file to pass on.`);
    const text = readFileSync(join(folder, licence), "utf8").trim();
    packagesByLicence.set(text, `${packagesByLicence.get(text) ?? ""}== ${name} ${version} ==\n`);
  }
  const notices = [...packagesByLicence].map(([text, packages]) => `${packages}\n${text}\n`);
  return [`${subject} contains these packages.\n`, ...notices].join("\n");
}

/** Declarations from tsc, and the code as a bundle: a net that imports it would wait 0.3 s for its many files. */
async function emitLibrary() {
  const scratch = join(STAMPS, `lib-${process.pid}`);
  // Checking types is the job of `npm run typecheck`, so that work in progress can still be run and tested.
  const tsc = ["node_modules/typescript/bin/tsc", "--noCheck", "--emitDeclarationOnly", "--outDir", scratch];
  try {
    const { status } = spawnSync(process.execPath, tsc, { stdio: ["ignore", process.stderr, process.stderr] });
    if (status !== 0) throw new Error("tsc failed.");
    const emitted = filesUnder(scratch).filter(
      (path) => !["cli", "studio"].some((app) => path.startsWith(join(scratch, app))),
    );
    const files = emitted.map((path) => [join("dist/lib", relative(scratch, path)), readFileSync(path)]);
    const code = await bundle({
      entryPoints: ["src/index.ts"],
      outdir: "dist/lib",
      splitting: true,
      chunkNames: "[name]-[hash]",
      platform: "neutral",
      mainFields: ["module", "main"],
    });
    files.push(...code.outputFiles.map((file) => [relative(".", file.path), file.contents]));
    replaceFolder("dist/lib", new Map(files));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

process.chdir(dirname(fileURLToPath(import.meta.url)));
try {
  installDependencies();
  await step("kernels", filesUnder(KERNELS_SOURCE), KERNELS_OUTPUT, compileKernels);
  await step("command", filesUnder("src"), COMMAND, bundleCommand);
  await step("studio", filesUnder("src"), STUDIO, bundleStudio);
  await step("library", filesUnder("src"), "dist/lib/index.js", emitLibrary);
} catch (error) {
  console.error(`The build failed: ${error.message}`);
  process.exitCode = 1;
}
