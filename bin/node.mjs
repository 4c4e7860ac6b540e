import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/**
 * On a large machine V8 lets short-lived garbage fill well over 100 MB in each process before it collects any, and
 * lets the rest of the heap grow to four times what is in use. A process would then keep that memory.
 * It also optimises Prisma's WebAssembly within the first few queries, which costs more CPU time than it saves.
 *
 * npm runs its scripts on the carried Node already, so the `start` script names these flags itself.
 */
export const NODE_FLAGS = [
  "--max-semi-space-size=8",
  "--heap-growing-percent=50",
  "--wasm-tiering-budget=1000000000",
];

let warned = false;

/** The Node that Parley runs on: the one that it carries, or else the one that started it. */
export function pickNode() {
  const carried = carriedNode();
  if (carried) return carried;
  if (!isSupported(process.versions.node) && !warned) {
    warned = true;
    console.error(
      `Warning: Parley's own Node 24 is not installed, and Node ${process.versions.node} is older than its ` +
        "libraries support. Trying anyway; install Node 24 if anything fails.",
    );
  }
  return process.execPath;
}

/** @param {string} version */
export function isSupported(version) {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major > 22 || (major === 22 && minor >= 12);
}

/** The package is optional, and has no binary when its install script was skipped. */
function carriedNode() {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve("node/package.json"));
    const binary = join(folder, "bin", process.platform === "win32" ? "node.exe" : "node");
    return existsSync(binary) ? realpathSync(binary) : null;
  } catch {
    return null;
  }
}
