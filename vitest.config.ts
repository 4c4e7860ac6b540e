import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["tests/**/*.test.ts"],
    env: { PARLEY_OFFLINE: "1" },
    globalSetup: "tests/support/global-setup.ts",
    setupFiles: "tests/support/seed.ts",
    maxWorkers: 2,
    // No test replaces a module, and loading them all again for each file would be slow.
    isolate: false,
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
