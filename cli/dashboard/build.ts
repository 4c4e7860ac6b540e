import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { ParleyError } from "@/lib/core/errors";
import { APP_ROOT } from "../app-root";
import { printProgress } from "../output";
import { canRedraw } from "../status-line";

/** A packed release has no build scripts. */
const TASKS = join(APP_ROOT, "scripts", "task.mjs");
const BUILDS = join(APP_ROOT, "dist", "web");

/** The dashboard's server script, built first if a checkout's source changed. Null if that was interrupted. */
export async function currentBuild(signal: AbortSignal): Promise<string | null> {
  if (signal.aborted) return null;
  if (existsSync(TASKS)) {
    // Next.js writes carriage returns even to a pipe, so there its output is passed on by the line.
    const output = canRedraw() ? 2 : "pipe";
    const build = spawn(process.execPath, [TASKS, "build"], { stdio: ["ignore", output, output] });
    for (const input of [build.stdout, build.stderr])
      if (input) createInterface({ input }).on("line", printProgress);
    signal.addEventListener("abort", () => build.kill());
    const [code] = await once(build, "close");
    if (signal.aborted) return null;
    if (code !== 0) throw new ParleyError("internal", "The dashboard did not build. The cause is above.");
  }
  const numbers = readdirSync(BUILDS).filter((name) => /^\d+$/.test(name));
  return join(BUILDS, String(Math.max(...numbers.map(Number))), "server.js");
}
