import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../../bin/paths.mjs";
import { toAscii } from "./ascii.mjs";

export const CLI_BUNDLE = join(ROOT, "dist", "cli.mjs");
export const PRICE_READER_BUNDLE = join(ROOT, "dist", "price-reader.mjs");

/** One file, swapped in whole: a running process has all of the old one in memory and never notices. */
export async function buildCli(entry = "cli/main.ts", bundle = CLI_BUNDLE) {
  const { build, stop } = await import("esbuild");
  const draft = `${bundle}.new`;
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: [entry],
    outfile: draft,
    bundle: true,
    platform: "node",
    format: "esm",
    target: "node20",
    external: ["pg-native"],
    write: false,
    minifyWhitespace: true,
    lineLimit: 200,
    legalComments: "eof",
    // web3.js uses Node's own fetch, yet loads this fallback, which prints a deprecation warning on every start.
    alias: { "node-fetch": "./scripts/setup/native-fetch.mjs" },
    // Bundled CommonJS packages still call `require` for Node's own modules.
    banner: {
      js: 'import { createRequire as bundleRequire } from "node:module"; const require = bundleRequire(import.meta.url);',
    },
    logLevel: "silent",
  });
  // esbuild's own process would otherwise idle for as long as the command runs.
  await stop();
  mkdirSync(dirname(draft), { recursive: true });
  writeFileSync(draft, outputFiles.map(({ text }) => toAscii(text)).join(""));
  renameSync(draft, bundle);
}
