import { isParleyError, toProblem } from "@/lib/core/errors";
import { type Claim, ClaimLostError, openRunWriter } from "@/lib/platform/event-log";
import type { Platform } from "@/lib/platform/platform";
import { analyse, usageEvents } from "./analyse";
import { moveRun, statusColumns } from "./status";

/** The heartbeat is also how a worker learns that its run was cancelled. */
const HEARTBEAT_MS = 1000;

/** A run whose worker was silent for this long may be taken over. */
export const STALE_AFTER_MS = 8000;

/**
 * Claims a run and takes it to done or failed, skipping what is saved. Returns false if the run is not free to
 * claim. Aborting `stop` puts the run back in the queue and throws, as does losing the database.
 */
export async function executeRun(platform: Platform, runId: string, stop: AbortSignal): Promise<boolean> {
  const { db } = platform;
  const log = platform.log.child({ runId });
  const abandoned = {
    status: "running",
    heartbeatAt: { lt: new Date(Date.now() - STALE_AFTER_MS) },
  } as const;
  const claim = await db.$transaction((tx) =>
    moveRun(tx, { id: runId, OR: [{ status: "queued" }, abandoned] }, "running"),
  );
  if (!claim) return false;
  log.info({ epoch: claim.epoch }, "A run was claimed");

  const interrupt = new AbortController();
  const signal = AbortSignal.any([stop, interrupt.signal]);
  const writer = openRunWriter(db, claim, (error) => interrupt.abort(error));
  const heartbeat = setInterval(
    () => beat(platform, claim).catch((error) => interrupt.abort(error)),
    HEARTBEAT_MS,
  );
  try {
    await analyse({ ...platform, log }, runId, writer, signal);
    log.info("A run finished");
  } catch (thrown) {
    const error: unknown = signal.aborted ? signal.reason : thrown;
    if (error instanceof ClaimLostError) return true;
    if (signal.aborted) {
      await db.$transaction((tx) =>
        moveRun(tx, { id: runId, epoch: claim.epoch, status: "running" }, "queued"),
      );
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
        if (!(cause instanceof ClaimLostError)) throw cause;
      });
  } finally {
    clearInterval(heartbeat);
    await writer.close();
  }
  return true;
}

async function beat({ db }: Platform, { runId, epoch }: Claim): Promise<void> {
  const { count } = await db.run.updateMany({
    where: { id: runId, epoch },
    data: { heartbeatAt: new Date() },
  });
  if (count === 0) throw new ClaimLostError();
}
