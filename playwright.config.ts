import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/support/chromium";

/** A test's page is gone before optimised code or a collector's threads could repay their CPU time. */
const SHORT_LIVED_PAGES = "--js-flags=--max-opt=1 --single-threaded-gc --min-semi-space-size=16";

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  globalSetup: "./e2e/support/global-setup.ts",
  workers: 2,
  projects: [
    // The specs in each of these three folders take turns on one Parley. Every other spec starts its own.
    { name: "with-keys", testDir: "e2e/with-keys", workers: 1 },
    { name: "no-keys", testDir: "e2e/no-keys", workers: 1 },
    // axe does run long enough to gain from optimised code.
    { name: "signed-in", testDir: "e2e/signed-in", workers: 1, use: { launchOptions: launchOptions() } },
    { name: "own", testMatch: /e2e.[\w-]+\.spec\.ts$/ },
  ],
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    launchOptions: launchOptions(SHORT_LIVED_PAGES),
    // Spinners would be drawn without a GPU, sixty times a second.
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
  },
});
