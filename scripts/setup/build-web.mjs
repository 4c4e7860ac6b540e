import { existsSync, readdirSync } from "node:fs";
import { cp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { COMPILE_CACHE, ROOT } from "../../bin/paths.mjs";
import { toAscii } from "./ascii.mjs";
import { runTool } from "./tools.mjs";

/** Each build gets the next numbered folder here, because a running dashboard goes on loading files from its own. */
const WEB_BUILDS = join(ROOT, "dist", "web");

const BUILDS_KEPT = 3;

/** Named one by one, since Next.js also puts any `.env` that it finds in its standalone folder. */
const PARTS = {
  ".next/standalone/server.js": "server.js",
  ".next/standalone/package.json": "package.json",
  ".next/standalone/node_modules": "node_modules",
  ".next/standalone/.next": ".next",
  ".next/static": ".next/static",
  public: "public",
};

export async function buildWeb() {
  await runTool("next", ["build"], { env: { NODE_ENV: "production" }, quiet: true });

  const draft = join(WEB_BUILDS, "new");
  await rm(draft, { recursive: true, force: true });
  for (const [from, to] of Object.entries(PARTS)) {
    if (!existsSync(join(ROOT, from))) continue;
    // Turbopack links to external packages, and `npm pack` drops links.
    await cp(join(ROOT, from), join(draft, to), { recursive: true, dereference: true });
  }
  await escapeScripts(join(draft, ".next", "server", "chunks"));
  await rename(draft, join(WEB_BUILDS, String(newestNumber() + 1)));
  await keepNewestBuilds(BUILDS_KEPT);
  // Node never removes what it compiled from an older build. A running Parley may be writing there.
  await rm(COMPILE_CACHE, { recursive: true, force: true, maxRetries: 5 });
}

/** @param {string} folder */
async function escapeScripts(folder) {
  for (const name of await readdir(folder, { recursive: true })) {
    const file = join(folder, name);
    if (name.endsWith(".js")) await writeFile(file, toAscii(await readFile(file, "utf8")));
  }
}

export function newestServer() {
  return join(WEB_BUILDS, String(newestNumber()), "server.js");
}

/** @param {number} count */
export async function keepNewestBuilds(count) {
  const oldestKept = newestNumber() - count + 1;
  for (const name of await readdir(WEB_BUILDS)) {
    if (numberOf(name) < Math.max(oldestKept, 1)) await rm(join(WEB_BUILDS, name), { recursive: true });
  }
}

function newestNumber() {
  return Math.max(0, ...(existsSync(WEB_BUILDS) ? readdirSync(WEB_BUILDS) : []).map(numberOf));
}

/** @param {string} name */
function numberOf(name) {
  return /^\d+$/.test(name) ? Number(name) : 0;
}
