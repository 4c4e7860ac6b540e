import { existsSync } from "node:fs";
import { cp, readdir, rename, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { ROOT } from "../../bin/paths.mjs";
import { runTool, TO_STDERR } from "./tools.mjs";

/** Each build has its own folder here, because a running dashboard goes on loading files from its own. */
export const WEB_BUILDS = join(ROOT, "dist", "web");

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

/** @param {string} id */
export async function buildWeb(id) {
  await runTool("next", ["build"], { env: { NODE_ENV: "production" }, stdio: TO_STDERR });

  const draft = join(WEB_BUILDS, "new");
  await rm(draft, { recursive: true, force: true });
  for (const [from, to] of Object.entries(PARTS)) {
    if (!existsSync(join(ROOT, from))) continue;
    // Turbopack links to external packages, and `npm pack` drops links.
    await cp(join(ROOT, from), join(draft, to), { recursive: true, dereference: true });
  }
  await rm(join(WEB_BUILDS, id), { recursive: true, force: true });
  await rename(draft, join(WEB_BUILDS, id));
  await keepNewestBuilds(BUILDS_KEPT);
}

/** @param {number} count */
export async function keepNewestBuilds(count) {
  const folders = (await readdir(WEB_BUILDS)).map((name) => join(WEB_BUILDS, name));
  const builds = await Promise.all(folders.map(async (path) => ({ path, time: (await stat(path)).mtimeMs })));
  for (const { path } of builds.sort((a, b) => b.time - a.time).slice(count)) {
    await rm(path, { recursive: true });
  }
}
