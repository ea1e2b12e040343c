import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { netodds } from "./command.js";

const README = readFileSync("README.md", "utf8");
const PAGES = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];

/** What keeps a job from writing into the clone, or from taking long. */
function quickly(job: string): string[] {
  const words = job.replace(/-o \S+\.svg/, "--format dot").split(" ");
  return job.startsWith("lines simulate") ? [...words, "--runs", "2", "--max-moves", "20"] : words;
}

test.each([...README.matchAll(/^\| [^|`]+ \| `([^`]+)`/gm)].map(([, job]) => job))("the README's %s runs", (job) => {
  expect(netodds(quickly(job))).toMatchObject({ status: 0, stdout: expect.stringMatching(/\S/) });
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
