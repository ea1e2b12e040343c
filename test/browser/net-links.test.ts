/** Links that the first release gave out. */

import { expect, it } from "vitest";
import { netStudio } from "./net-page.js";

const { open } = netStudio();

it.each([
  ["1.03%", "world=1.6.6.1.1.random.WyJUIiwiIixudWxsXQ.a5ea3ea9ea6baea6c"],
  ["7/32", "world=1.4.4.1.1.explorer.WyJDbGFzc2ljIiwiIix7Im5vcnRoIjoiMS8zIn1d.a2ea2ia2bcea4e"],
  [
    "(8,9) to (2,8)",
    "view=lines&lines1=paper-diagonal-9-9-5-3-5-7_42_727571668756887675861652354258724425182661278928",
  ],
  [
    "8.26%",
    "world=2.4.4.1.1.no-backtrack.WyJ2YXJpYW50IiwiIix7Im5vcnRoIjoiMiJ9LHsiYXJyb3dzIjoiMyIsIm1pc3MiOiIxLzUiLCJzbGlwIjoiMS8xMCIsInJldHVybiI6dHJ1ZX0sbnVsbF0.a2ea5bcea5",
  ],
  [
    "After 1 firing",
    "view=net&net1=eJx1kU2OwjAMha9SZQ2YwmxAoTfgBJSFp2OFiDaNXJfC7cnPCAGClfNePtuxc1ByYqKFd12rZkrHWGlHUti_Xa1crQq5eQrHk4jfAkzTlOBFzwYuxIPt3Xy1XG7AMHYdMngJ6bWqtEdDuYxJssXmX2PU1lmx2O6Rz9aZSgtdpSo1pKjh_RpS_kuZ31pByGN0Q2B7l1356I4f3UtykZssyzDu0I_cUH5kIciG5FH0Aa6-guMruP4KvrX-eQblGcxTQtxmCGG3UcRvUrPD8XgHCQ6UOg.W3t9LFtdLG51bGxd.1.0",
  ],
  ["joker", "view=lines&lines2=paper-diagonal-9-9-5-3-5-7-1.10-50-greedy-team_42_"],
])("shows %s", async (shown, link) => {
  const { page } = await open({ fragment: `#${link}` });
  await expect.poll(() => page.locator("main").innerText()).toContain(shown);
});
