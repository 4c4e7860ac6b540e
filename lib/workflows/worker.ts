import { HOUR_MS, MINUTE_MS } from "@/lib/core/time";
import { integerSetting } from "@/lib/platform/config";
import type { Platform } from "@/lib/platform/platform";
import { refreshDuePortfolios } from "./accounts/refresh";
import { workBacktests } from "./backtests/execute";
import { lookAgain } from "./orders/watch";
import { keepDoing } from "./periodic";
import { pollNews } from "./poll-news";
import { prune } from "./prune";
import { review } from "./record/review";
import { sendDueReviews } from "./record/schedule";
import { executeRun, STALE_AFTER_MS } from "./runs/execute";
import { ACTIVE, moveRun } from "./runs/status";
import { DUTY_TICK_MS, sendDueDuties, workWatches } from "./watch/duties";

/** Unless PARLEY_WORKER_RUNS is set. With all of their analysts streaming, this many take a good part of a core. */
const RUNS_AT_ONCE = 20;

/** Settlement has its own slots, so that no analysis can delay it. */
const SETTLEMENTS_AT_ONCE = 8;

/** Reviews share paced vendors and models with runs that somebody is watching. */
const REVIEWS_AT_ONCE = 2;

export interface Worker {
  /** Hands the jobs in hand back to the queue. Call it before closing the platform. */
  stop(): Promise<void>;
}

export async function startWorker(platform: Platform): Promise<Worker> {
  const { queue, db } = platform;

  const runsAtOnce = integerSetting(platform.config.env, "PARLEY_WORKER_RUNS", 1, 200) ?? RUNS_AT_ONCE;
  await queue.work("run", runsAtOnce, async ({ runId }, signal) => {
    if (await executeRun(platform, runId, signal)) return;
    // Another process has the run. Keep a job for it, in case that process dies.
    if (await db.run.count({ where: { id: runId, status: ACTIVE } })) {
      await queue.send("run", { runId }, { delaySeconds: STALE_AFTER_MS / 2000 });
    }
  });

  await queue.work("run-abandoned", 1, async ({ runId }) => {
    const error = { code: "internal", message: "The run was interrupted too many times." } as const;
    await db.$transaction((tx) => moveRun(tx, { id: runId, status: ACTIVE }, "failed", error));
  });

  await queue.work("settle", SETTLEMENTS_AT_ONCE, (job) => lookAgain(platform, job));

  await queue.work("review", REVIEWS_AT_ONCE, ({ runId }, signal) => review(platform, runId, signal));

  await workBacktests(platform);

  await workWatches(platform);

  const stopping = new AbortController();
  const periodic = [
    keepDoing(platform, stopping.signal, 5 * MINUTE_MS, pollNews),
    keepDoing(platform, stopping.signal, MINUTE_MS, sendDueReviews),
    keepDoing(platform, stopping.signal, DUTY_TICK_MS, sendDueDuties),
    keepDoing(platform, stopping.signal, MINUTE_MS, refreshDuePortfolios),
    keepDoing(platform, stopping.signal, HOUR_MS, prune),
  ];

  return {
    async stop() {
      stopping.abort();
      await Promise.all([queue.stop(), ...periodic]);
    },
  };
}
