import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["tests/**/*.test.ts"],
    env: { PARLEY_OFFLINE: "1" },
    globalSetup: "tests/support/global-setup.ts",
    setupFiles: "tests/support/seed.ts",
    maxWorkers: 2,
    // Optimising Prisma's WebAssembly, and collecting garbage often, cost more than they save.
    execArgv: ["--wasm-tiering-budget=1000000000", "--min-semi-space-size=64"],
    // No test replaces a module, and loading them all again for each file would be slow.
    isolate: false,
    testTimeout: 30_000,
    hookTimeout: 60_000,
  },
});
