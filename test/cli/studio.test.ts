import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { netodds } from "./command.js";

const openingOf = (page) => JSON.parse(/<script id="opening" type="application\/json">(.*?)<\/script>/.exec(page)[1]);

test("the page holds the world, whose name can't close its script", () => {
  const name = "</script><img src=x onerror=alert(1)> $& <!--";
  const input = JSON.stringify({ name, size: 3, treasure: [3, 3] });
  const { status, stdout } = netodds(["studio", "-", "--agent", "blind", "-o", "-"], { input });
  expect(status).toBe(0);
  expect(openingOf(stdout)).toMatchObject({ agent: "blind", scenario: { name, size: [3, 3] } });
  expect(stdout).not.toContain("<img src=x");
});

test("without a browser it says where the page is", () => {
  const { status, stdout } = netodds(["studio"], { env: { BROWSER: "no-such-browser" } });
  expect([status, existsSync(/Open this file in one: (.*)/.exec(stdout)[1])]).toEqual([0, true]);
});

test("a world too large for a page is refused", () => {
  expect(netodds(["studio", "-", "-o", "-"], { input: "size: 300" })).toMatchObject({ status: 3, stdout: "" });
});

test("the page gets the rules of the file and the flags, but no table", () => {
  const input = "size: 3\nrules: {slip: 0.2}\nagent: optimal\n";
  const { stdout } = netodds(["studio", "-", "--arrows", "2", "-o", "-"], { input });
  expect(openingOf(stdout)).toMatchObject({ agent: "optimal", rules: { slip: "1/5", arrows: 2 } });
  const refused = netodds(["studio", "--policy", "scenarios/lakes/4x4-q.npy", "-o", "-"]);
  expect(refused).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Leave out --policy") });
});
