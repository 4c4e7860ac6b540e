import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { runChild } from "../../bin/child.mjs";
import { pickNode } from "../../bin/node.mjs";
import { ROOT } from "../../bin/paths.mjs";

const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1" };

/**
 * Everything goes to stderr, because stdout belongs to the result of the command that follows the set-up.
 * @type {import("node:child_process").StdioOptions}
 */
export const TO_STDERR = ["ignore", 2, 2];

/** The packages whose program is not named after them. */
const PACKAGE_OF = new Map([
  ["biome", "@biomejs/biome"],
  ["playwright", "@playwright/test"],
  ["tsc", "typescript"],
]);

/**
 * Runs an installed package's program on Parley's Node, in the project's root. Throws if it fails.
 * @param {string} name
 * @param {string[]} args
 * @param {{ env?: Record<string, string>, stdio?: import("node:child_process").StdioOptions }} [options]
 */
export async function runTool(name, args, { env, stdio = "inherit" } = {}) {
  const folder = join(ROOT, "node_modules", PACKAGE_OF.get(name) ?? name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const node = pickNode();
  const PATH = [dirname(node), process.env.PATH].join(delimiter);
  await runOrThrow([name, ...args].join(" "), node, [join(folder, bin[name] ?? bin), ...args], {
    env: { ...process.env, PATH, ...env },
    stdio,
  });
}

export class Interrupted extends Error {}

/**
 * @param {string} label How a message names the program.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions & { env: NodeJS.ProcessEnv }} options
 */
export async function runOrThrow(label, program, args, options) {
  const env = { ...options.env, ...NO_TELEMETRY };
  const { code, interrupted } = await runChild(program, args, { ...options, cwd: ROOT, env });
  if (interrupted) throw new Interrupted(`\`${label}\` was interrupted.`);
  if (code !== 0) throw new Error(`\`${label}\` ended with exit code ${code}.`);
}
