import type { NumberedEvent } from "@/lib/core/events";
import { isActive } from "@/lib/core/runs";
import { readEvents } from "@/lib/platform/event-log";
import type { Session } from "../session";
import { findRun } from "./read";

const PAGE = 200;

/** How long to wait for a notification before looking anyway. Some connection poolers deliver none. */
const IDLE_MS = 2000;

/**
 * A run's events after number `after`, in batches, until it has ended and the log is read out. A batch is empty
 * when nothing happened for a while. The next is read only when asked for, so a slow reader costs no memory.
 */
export async function* followRun(
  session: Session,
  runId: string,
  after: number,
  signal: AbortSignal,
): AsyncGenerator<NumberedEvent[]> {
  let woken = Promise.withResolvers<void>();
  const wake = (): void => woken.resolve();
  const unwatch = await session.runSignals.watch(runId, wake);
  signal.addEventListener("abort", wake);
  try {
    for (let cursor = after; !signal.aborted; ) {
      woken = Promise.withResolvers();
      const { status, seq } = await findRun(session, runId);
      const events = seq > cursor ? await readEvents(session.db, runId, cursor, PAGE) : [];
      if (events.length === 0 && !isActive(status)) return;
      yield events;
      cursor = events.at(-1)?.seq ?? cursor;
      if (cursor < seq || !isActive(status)) continue;
      const timer = setTimeout(wake, IDLE_MS);
      await woken.promise;
      clearTimeout(timer);
    }
  } finally {
    signal.removeEventListener("abort", wake);
    unwatch();
  }
}
