import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ParleyError } from "@/lib/core/errors";
import { APP_ROOT } from "../app-root";

/** A packed release has no build scripts. */
const TASKS = join(APP_ROOT, "scripts", "task.mjs");

/** The dashboard's server script, built first if a checkout's source changed. Null if that was interrupted. */
export async function currentBuild(signal: AbortSignal): Promise<string | null> {
  if (existsSync(TASKS)) {
    const build = spawn(process.execPath, [TASKS, "build"], { stdio: ["ignore", 2, 2] });
    signal.addEventListener("abort", () => build.kill());
    const [code] = await once(build, "exit");
    if (signal.aborted) return null;
    if (code !== 0) throw new ParleyError("internal", "The dashboard did not build. The cause is above.");
  }
  const id = readFileSync(join(APP_ROOT, "dist", "stamps", "web"), "utf8");
  return join(APP_ROOT, "dist", "web", id, "server.js");
}
