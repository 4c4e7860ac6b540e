import type { NumberedEvent, RunEvent } from "@/lib/core/events";
import { type Db, fromJson, type Tx, toJsonText } from "./db";
import { RUN_CHANNEL } from "./run-signals";

/** Streamed words are written this often. */
const BATCH_MS = 50;

/** The right to write to a run. It ends when the run is cancelled or another worker claims it. */
export interface Claim {
  runId: string;
  epoch: number;
}

export class ClaimLostError extends Error {
  override readonly name = "ClaimLostError";
}

/**
 * Numbers the events from a counter on the run's row, whose lock makes them commit in order. A database
 * sequence would not: a reader could pass a number that commits later, and never see it.
 */
export async function appendEvents(tx: Tx, { runId, epoch }: Claim, events: RunEvent[]): Promise<void> {
  const appended = await tx.$queryRaw<unknown[]>`
    WITH run AS (
      UPDATE runs SET seq = seq + ${events.length}::int WHERE id = ${runId} AND epoch = ${epoch} RETURNING seq
    ), added AS (
      INSERT INTO run_events (run_id, seq, epoch, body)
      SELECT ${runId}, run.seq - ${events.length}::int + place, ${epoch}, body
      FROM run, jsonb_array_elements(${toJsonText(events)}::jsonb) WITH ORDINALITY AS event (body, place)
    )
    SELECT pg_notify(${RUN_CHANNEL}, ${runId})::text FROM run`;
  if (appended.length === 0) throw new ClaimLostError();
}

export async function readEvents(
  db: Db,
  runId: string,
  after: number,
  limit: number,
): Promise<NumberedEvent[]> {
  const rows = await db.runEvent.findMany({
    where: { runId, seq: { gt: after } },
    orderBy: { seq: "asc" },
    take: limit,
  });
  return rows.map(({ seq, body }) => ({ seq, event: fromJson<RunEvent>(body) }));
}

export interface RunWriter {
  /** Adds an event to the next batch. */
  emit(event: RunEvent): void;
  /** Writes rows and the events that announce them in one transaction, after everything emitted so far. */
  commit(events: RunEvent[], write: (tx: Tx) => Promise<unknown>): Promise<void>;
  /** Drops what is not yet written and waits for what is being written. */
  close(): Promise<void>;
}

/** A failed batch is not written again, since it may have landed: `onError` must end the work instead. */
export function openRunWriter(db: Db, claim: Claim, onError: (error: unknown) => void): RunWriter {
  let batch: RunEvent[] = [];
  let timer: NodeJS.Timeout | undefined;
  let writing: Promise<unknown> = Promise.resolve();
  let closed = false;

  function inTurn(write: (emitted: RunEvent[]) => Promise<unknown>): Promise<unknown> {
    const result = writing.then(() => {
      clearTimeout(timer);
      timer = undefined;
      const emitted = batch;
      batch = [];
      return write(emitted);
    });
    writing = result.catch(() => {});
    return result;
  }

  const flush = (): void =>
    void inTurn(async (emitted) => emitted.length > 0 && appendEvents(db, claim, emitted)).catch(onError);

  return {
    emit(event) {
      if (closed) return;
      batch = withEvent(batch, event);
      timer ??= setTimeout(flush, BATCH_MS);
    },
    async commit(events, write) {
      await inTurn((emitted) =>
        db.$transaction(async (tx) => {
          await appendEvents(tx, claim, [...emitted, ...events]);
          await write(tx);
        }),
      );
    },
    async close() {
      closed = true;
      await inTurn(async () => {});
    },
  };
}

/** Joins a step's words to those of it that are already waiting, so that a batch has one row for each step. */
function withEvent(batch: RunEvent[], event: RunEvent): RunEvent[] {
  if (event.type !== "step.delta") return [...batch, event];
  const index = batch.findLastIndex((other) => "key" in other && other.key === event.key);
  const last = batch[index];
  return last?.type === "step.delta"
    ? batch.with(index, { ...last, text: last.text + event.text })
    : [...batch, event];
}
