import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/support/chromium";

/** A test's page is gone before optimised code or a collector's threads could repay their CPU time. */
const SHORT_LIVED_PAGES = "--js-flags=--max-opt=1 --single-threaded-gc --min-semi-space-size=16";

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  globalSetup: "./e2e/support/global-setup.ts",
  workers: 2,
  // The specs in a folder take turns on one Parley. Each of the others starts its own.
  projects: [
    { name: "with-keys", testDir: "e2e/with-keys", workers: 1 },
    { name: "no-keys", testDir: "e2e/no-keys", workers: 1 },
    { name: "own", testIgnore: "**/*-keys/**" },
  ],
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { launchOptions: launchOptions(SHORT_LIVED_PAGES), screenshot: "only-on-failure" },
});
