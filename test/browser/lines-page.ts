/** Reads and plays the studio's Lines view. */

export const cell = (page, at) => page.locator(`[data-cell="${at}"]`);
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();
export const labels = (page) => page.locator(".lines-cell").evaluateAll((cells) => cells.map((each) => each.ariaLabel));
export const places = (page) =>
  page.locator(".net-token").evaluateAll((tokens) => tokens.map((each) => each.dataset.place));

/** Such as `{ Score: "5", Moves: "3" }`. */
export async function scoreboard(page) {
  const entries = await page.locator(".lines-bar dl > div").all();
  const pairs = entries.map((entry) => entry.locator("dt, dd").allTextContents());
  return Object.fromEntries(await Promise.all(pairs));
}

/** Does what Hint says, ball first. */
export async function followHint(page, action = "click") {
  await button(page, "Hint")[action]();
  await says(page, "Hint:");
  const [from, to] = (await page.getByRole("status").innerText()).match(/\d+,\d+/g);
  await cell(page, from)[action]();
  await cell(page, to)[action]();
  await says(page, /Move \d+/);
}

export async function isInSight(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const window = locator.page().viewportSize();
  return x >= 0 && y >= 0 && x + width <= window.width && y + height <= window.height;
}
