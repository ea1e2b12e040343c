import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { netodds } from "./command.js";

const README = readFileSync("README.md", "utf8");
const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];

test.each([...README.matchAll(/^\| [^|`]+ \| `([^`]+)`/gm)].map(([, job]) => job))("the README's %s runs", (job) => {
  // Whatever a job writes lands beside a link to the examples, and not in the clone.
  const cwd = mkdtempSync(join(tmpdir(), "netodds-readme-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  symlinkSync(resolve("scenarios"), join(cwd, "scenarios"), "junction");
  const shorter = job.startsWith("lines simulate") ? ["--runs", "2", "--max-moves", "20"] : [];
  const { status, stdout } = netodds([...job.split(" "), ...shorter], { cwd });
  expect(status).toBe(0);
  const [, output] = / -o (\S+)/.exec(job) ?? [];
  if (output) expect(readdirSync(cwd)).toContain(output);
  else expect(stdout).toMatch(/\S/);
});

test("the README leads to every page", () => {
  expect(PAGES.slice(1).filter((page) => !README.includes(`(${page})`))).toEqual([]);
});

function anchorsOf(page: string): string[] {
  const headings = [...readFileSync(page, "utf8").matchAll(/^#+ (.*)$/gm)];
  return headings.map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

test.each(PAGES)("every link of %s has its target", (page) => {
  const links = [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
