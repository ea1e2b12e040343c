import { onTestFinished, vi } from "vitest";

/** For the rest of the test, time passes only when it says so. */
export function stopTheClock() {
  let now = Date.now();
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  return (seconds) => {
    now += 1000 * seconds;
  };
}
