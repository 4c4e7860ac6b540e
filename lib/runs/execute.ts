import { sleep } from "@/lib/core/abort";
import { isParleyError, toProblem } from "@/lib/core/errors";
import { MINUTE_MS } from "@/lib/core/time";
import type { Prisma } from "@/lib/platform/generated/client";
import type { Http } from "@/lib/platform/http";
import type { Platform } from "@/lib/platform/platform";
import { outageOf } from "@/lib/platform/postgres/outage";
import { analyse } from "./analyse";
import { LeaseLostError, openRunWriter, type RunLease } from "./event-log";
import { ACTIVE, setRunStatus, startHeartbeat, statusColumns } from "./status";
import { usageEvents } from "./usage";

/** A run whose worker was silent for this long may be taken over. */
const STALE_AFTER_MS = 8000;

/** How often a run that another process holds is checked for a stale heartbeat. */
const RECHECK_SECONDS = 4;

/** The pause before asking a lost database again. It doubles with each lease that an outage ends. */
const OUTAGE_PAUSE_MS = 500;
const MAX_OUTAGE_PAUSE_MS = MINUTE_MS;

export async function workRuns(platform: Platform): Promise<void> {
  const { queue, db } = platform;
  const runsAtOnce = platform.config.env.PARLEY_WORKER_RUNS;
  await queue.work("run", runsAtOnce, async ({ runId }, signal, freeSlot) => {
    // The next debate need not wait while the fact checker reads this one's proposal.
    if (await executeRun(platform, runId, signal, freeSlot)) return;
    // Another process has the run. Keep a job for it, in case that process dies.
    if (await db.run.count({ where: { id: runId, status: ACTIVE } })) {
      await queue.send("run", { runId }, { delaySeconds: RECHECK_SECONDS });
    }
  });

  await queue.work("run-abandoned", 1, async ({ runId }) => {
    const error = { code: "internal", message: "The run was interrupted too many times." } as const;
    await db.$transaction((tx) => setRunStatus(tx, { id: runId, status: ACTIVE }, "failed", error));
  });
}

/**
 * Leases a run and takes it to done or failed, skipping what is saved. Returns false if the run is not free to
 * take. It waits out a database that is away or full. Aborting `stop` puts the run back in the queue and throws.
 * `onChecking` is called when only the fact checker has work left.
 */
export async function executeRun(
  shared: Platform,
  runId: string,
  stop: AbortSignal,
  onChecking = (): void => {},
): Promise<boolean> {
  const platform = { ...shared, log: shared.log.child({ runId }) };
  const interrupted: RunLease[] = [];
  for (;;) {
    let lease: RunLease | null = null;
    try {
      lease = await acquireLease(platform, runId, interrupted.at(-1));
      if (lease) await executeLeased(platform, lease, stop, onChecking);
      return lease !== null;
    } catch (error) {
      const outage = outageOf(error);
      if (!outage || stop.aborted) throw error;
      // On a full disk a lease may fit where a step does not, and each try pays for model calls.
      const pauseMs = OUTAGE_PAUSE_MS * 2 ** (lease ? interrupted.length : 0);
      if (lease) {
        interrupted.push(lease);
        platform.log.warn({ problem: outage }, "A run is waiting for the database");
      }
      await sleep(Math.min(pauseMs, MAX_OUTAGE_PAUSE_MS), stop);
    }
  }
}

/** `interrupted` is this worker's own earlier lease, which it need not wait for to go stale. */
function acquireLease(
  { db }: Platform,
  id: string,
  interrupted: RunLease | undefined,
): Promise<RunLease | null> {
  const free: Prisma.RunWhereInput[] = [
    { status: "queued" },
    { status: "running", heartbeatAt: { lt: new Date(Date.now() - STALE_AFTER_MS) } },
  ];
  if (interrupted) free.push({ status: "running", epoch: interrupted.epoch });
  return db.$transaction((tx) => setRunStatus(tx, { id, OR: free }, "running"));
}

async function executeLeased(
  platform: Platform,
  lease: RunLease,
  stop: AbortSignal,
  onChecking: () => void,
): Promise<void> {
  const { db, log } = platform;
  const { runId, epoch } = lease;
  log.info({ epoch }, "A run was claimed");

  const interruption = new AbortController();
  const interrupt = (error: unknown): void => interruption.abort(error);
  const signal = AbortSignal.any([stop, interruption.signal]);
  const writer = openRunWriter(db, lease, interrupt);
  const heartbeat = startHeartbeat(
    (data) => db.run.updateMany({ where: { id: runId, epoch }, data }),
    interrupt,
  );
  try {
    const http = reportingOutages(platform.http, interrupt);
    await analyse({ ...platform, http }, runId, writer, signal, onChecking);
    log.info("A run finished");
  } catch (thrown) {
    const error: unknown = signal.aborted ? signal.reason : thrown;
    if (error instanceof LeaseLostError) return;
    if (signal.aborted || outageOf(error)) {
      await writer.close();
      await db.$transaction((tx) => setRunStatus(tx, { id: runId, epoch, status: "running" }, "queued"));
      throw error;
    }
    if (!isParleyError(error)) log.error({ err: error }, "A run failed unexpectedly");
    const problem = toProblem(error);
    log.info({ problem }, "A run failed");
    await writer
      .commit(
        [...(await usageEvents(db, runId)), { type: "run.status", status: "failed", error: problem }],
        (tx) => tx.run.update({ where: { id: runId }, data: statusColumns("failed", problem) }),
      )
      .catch((cause: unknown) => {
        if (!(cause instanceof LeaseLostError)) throw cause;
      });
  } finally {
    clearInterval(heartbeat);
    await writer.close();
  }
}

/** Requests are paced and cached in the database. Its outage must not be stored as a gap that blames a vendor. */
function reportingOutages(http: Http, report: (error: unknown) => void): Http {
  return {
    ...http,
    request: (request) =>
      http.request(request).catch((error: unknown) => {
        if (outageOf(error)) report(error);
        throw error;
      }),
  };
}
