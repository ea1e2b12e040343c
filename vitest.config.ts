import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Only a guard against hangs: no test measures speed, and a busy machine must not fail one.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // The default leaves a core free, which on two cores means one file at a time.
    maxWorkers: "100%",
    // Loading and warming up the source anew for each file would take a quarter of the time.
    isolate: false,
    // The tests start Node hundreds of times and open no connection. Reading extra certificates would double each start.
    env: { NODE_EXTRA_CA_CERTS: "" },
    css: true,
    restoreMocks: true,
    projects: [
      { extends: true, test: { name: "node", include: ["test/**/*.test.ts"], exclude: ["test/browser/**"] } },
      {
        extends: true,
        test: { name: "browser", include: ["test/browser/*.test.ts"], expect: { poll: { timeout: 60_000 } } },
      },
    ],
  },
});
