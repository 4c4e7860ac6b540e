import { setTimeout as sleep } from "node:timers/promises";
import { ParleyError } from "@/lib/core/errors";
import type { Config } from "@/lib/platform/config";
import { startChild } from "../child";
import { untilAborted } from "../stop-signal";
import { assertCanServe, isParleyAt, listenHost } from "./address";

const START_TIMEOUT_MS = 120_000;

interface Serving {
  config: Config;
  databaseUrl: string;
  signal: AbortSignal;
}

/** Runs Next.js with `nodeArgs` until `signal` aborts. Rejects if it ends sooner or never answers. */
export async function serveDashboard(
  nodeArgs: string[],
  { config, databaseUrl, signal }: Serving,
  onReady: () => void,
): Promise<void> {
  // The port was free before the build, which may have taken minutes.
  await assertCanServe(config);
  const server = startChild(nodeArgs, {
    HOSTNAME: listenHost(config),
    PORT: String(config.port),
    PARLEY_HOME: config.home,
    PARLEY_INTERNAL_DATABASE_URL: databaseUrl,
    NEXT_TELEMETRY_DISABLED: "1",
    // Next's own handler waits for every request to end, and an event stream never does.
    NEXT_MANUAL_SIG_HANDLE: "1",
  });
  const over = AbortSignal.any([signal, server.ended]);
  try {
    if (await answers(config, over)) onReady();
    await untilAborted(over);
    if (signal.aborted) return;
    await assertCanServe(config);
    throw new ParleyError("internal", `The dashboard stopped unexpectedly (${server.ended.reason}).`);
  } finally {
    await server.stop();
  }
}

async function answers(config: Config, over: AbortSignal): Promise<boolean> {
  const timeout = AbortSignal.timeout(START_TIMEOUT_MS);
  while (!(await isParleyAt(config, AbortSignal.any([over, timeout])))) {
    if (over.aborted) return false;
    if (timeout.aborted) {
      throw new ParleyError(
        "internal",
        `The dashboard did not answer in ${START_TIMEOUT_MS / 1000} seconds.`,
      );
    }
    await sleep(50);
  }
  return true;
}
