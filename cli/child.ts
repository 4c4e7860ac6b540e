import { spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { RawEnv } from "@/lib/platform/env";
import { APP_ROOT } from "./app-root";
import { whenAborted } from "./stop-signal";

const LIFELINE = pathToFileURL(join(APP_ROOT, "bin", "lifeline.mjs")).href;
const STOP_GRACE_MS = 10_000;

/**
 * The launcher's V8 flags, which `bin/node.mjs` explains, with some memory traded for speed. The code of a trade runs
 * so seldom that V8 would drop it and have to compile it again.
 */
const NODE_FLAGS = [
  "--max-semi-space-size=16",
  "--no-flush-bytecode",
  "--heap-growing-percent=50",
  "--wasm-tiering-budget=1000000000",
];

export interface Child {
  /** Aborts when the process ends, with the cause in words as its reason. */
  ended: AbortSignal;
  stop(): Promise<void>;
}

/** Starts a Node process that cannot outlive this one. Its stderr is always shown. */
export function startChild(nodeArgs: string[], { stdout, env }: { stdout: boolean; env?: RawEnv }): Child {
  const child = spawn(process.execPath, [...NODE_FLAGS, `--import=${LIFELINE}`, ...nodeArgs], {
    env: { ...process.env, ...env },
    // In its own process group it does not see Ctrl-C, so this process decides the order of stopping.
    detached: process.platform !== "win32",
    stdio: ["ignore", stdout ? "inherit" : "ignore", "inherit", "ipc"],
  });
  const ended = new AbortController();
  child.once("error", (error) => ended.abort(error.message));
  child.once("exit", (code, signal) => ended.abort(signal ?? `exit code ${code}`));
  return {
    ended: ended.signal,
    async stop() {
      child.kill();
      const forceKill = setTimeout(() => child.kill("SIGKILL"), STOP_GRACE_MS);
      await whenAborted(ended.signal);
      clearTimeout(forceKill);
    },
  };
}
