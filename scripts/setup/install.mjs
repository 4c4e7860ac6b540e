import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { ROOT } from "../../bin/paths.mjs";
import { runOrThrow, TO_STDERR } from "./tools.mjs";

/**
 * Compares the lockfile with the record that npm writes at the end of an install. An install made by hand
 * therefore counts, and one that was interrupted or left out the build tools does not.
 * @param {string} root
 */
export function isInstalled(root) {
  const installed = packagesIn(join(root, "node_modules", ".package-lock.json"));
  const wanted = packagesIn(join(root, "package-lock.json"));
  if (!installed || !wanted) return false;
  return Object.entries(wanted).every(([path, { version, optional }]) =>
    installed[path] ? installed[path].version === version : path === "" || optional,
  );
}

export async function install() {
  // npm is about to delete the carried Node, so it must not find that one first.
  const path = process.env.PATH?.split(delimiter).filter(
    (dir) => !dir.startsWith(join(ROOT, "node_modules")),
  );
  // At a higher log level npm warns about every package that wants the Node which it is busy installing.
  const args = ["ci", "--include=dev", "--include=optional", "--no-audit", "--loglevel=error"];
  await runOrThrow("npm ci", "npm", args, {
    env: { ...process.env, PATH: path?.join(delimiter) },
    shell: process.platform === "win32",
    stdio: TO_STDERR,
  });
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }> | null}
 */
function packagesIn(lockfile) {
  try {
    return JSON.parse(readFileSync(lockfile, "utf8")).packages;
  } catch {
    return null;
  }
}
