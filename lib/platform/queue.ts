import { fromPrisma, PgBoss, type Queue as QueueOptions } from "pg-boss";
import type { RealChainId } from "@/lib/core/market/chains";
import type { ListRef } from "@/lib/core/market/token-lists";
import type { Tx } from "./db";
import { EXTEND_RETENTION, QUEUE_NEEDS } from "./job-table";
import type { Log } from "./log";
import { runPeriodically } from "./periodic";
import { PostgresClient } from "./postgres/client";
import { openSlots } from "./slots";

/** Each queue and what its jobs carry. Delivery is at least once, so every handler is idempotent. */
export interface Jobs {
  run: { runId: string };
  /** One round of one scheduled monitoring job. */
  watch: { duty: "prices" | "safety" | "schedules" | "downtime" | "theses" | "reviews" };
  /** Sells the paper positions, and buys the paper entries, that have reached a level. */
  "paper-exits": Record<string, never>;
  /** One try at sending an alert. `failures` counts the tries before it that found the service down. */
  deliver: { alertId: string; channel: string; failures: number };
  /** Runs whose job used up its retries. */
  "run-abandoned": { runId: string };
  backtest: { id: string };
  "backtest-abandoned": { id: string };
  /** Scores a proposal whose horizon has passed, and writes its lessons. */
  review: { runId: string };
  /** One turn at importing a wallet's history on one chain. */
  import: { accountId: string; chain: RealChainId };
  /** Checks and ranks one list of tokens. */
  scan: ListRef & { ownerId: string };
  /** One poll of the chain for a sent transaction. `watchedAt` tells a job that a newer one has taken over. */
  settle: { attemptId: string; watchedAt: string };
}

/** pg-boss deletes a job that has waited two weeks, as any may while Parley is off. Its work would then never be done. */
const RETENTION_SECONDS = 50 * 365 * 24 * 3600;

/** Ten seconds is pg-boss's shortest heartbeat. It bounds how long a dead worker's job waits. */
const RECOVERABLE = {
  notify: true,
  heartbeatSeconds: 10,
  retryDelay: 1,
  retentionSeconds: RETENTION_SECONDS,
  deleteAfterSeconds: 3600,
};

const POLL_MS = 1000;

const QUEUES: Record<keyof Jobs, Omit<QueueOptions, "name">> = {
  // The next round does the work of one that is lost, and there are thousands a day.
  watch: { ...RECOVERABLE, retryLimit: 1, deleteAfterSeconds: 600 },
  "paper-exits": { ...RECOVERABLE, retryLimit: 1 },
  deliver: { ...RECOVERABLE, retryLimit: 10 },
  "run-abandoned": { ...RECOVERABLE, retryLimit: 10 },
  "backtest-abandoned": { ...RECOVERABLE, retryLimit: 10 },
  backtest: { ...RECOVERABLE, retryLimit: 10, expireInSeconds: 23 * 3600, deadLetter: "backtest-abandoned" },
  review: { ...RECOVERABLE, retryLimit: 3, expireInSeconds: 3600 },
  run: { ...RECOVERABLE, retryLimit: 10, expireInSeconds: 12 * 3600, deadLetter: "run-abandoned" },
  scan: { ...RECOVERABLE, retryLimit: 3 },
  // An import that is lost is queued again from its own row.
  import: { ...RECOVERABLE, retryLimit: 1, deleteAfterSeconds: 600 },
  // A sent transaction is never given up on: only the chain can end it.
  settle: { ...RECOVERABLE, retryLimit: 1_000_000, expireInSeconds: 3600 },
};

export interface Queue {
  /** Pass `tx` to create the job together with the row that it is about. */
  send<N extends keyof Jobs>(
    name: N,
    data: Jobs[N],
    options?: { tx?: Tx; delaySeconds?: number },
  ): Promise<void>;
  /** After `freeSlot`, a job no longer counts against `concurrency`. */
  work<N extends keyof Jobs>(
    name: N,
    concurrency: number,
    handle: (data: Jobs[N], signal: AbortSignal, freeSlot: () => void) => Promise<void>,
  ): Promise<void>;
  /** Aborts the active jobs and puts them back for another worker. */
  stop(): Promise<void>;
}

/** Only a process that works jobs listens for them and watches for dead workers. */
export async function openQueue(url: string, log: Log, { worker }: { worker: boolean }): Promise<Queue> {
  // pg-boss hands its options to its pool, though its types list only some of the pool's.
  const pool = { connectionString: url, Client: PostgresClient, max: worker ? 3 : 2 };
  const boss = new PgBoss({
    ...pool,
    schedule: false,
    supervise: worker,
    useListenNotify: worker,
    // A check for dead workers takes tens of milliseconds, so `pollQueues` asks for one when it sees the need.
    superviseIntervalSeconds: 60,
    monitorIntervalSeconds: 1,
    // No job of Parley's waits for another.
    flowIntervalSeconds: 3600,
    // Each check for dead workers counts every job, so finished ones are not left to pile up for a day.
    maintenanceIntervalSeconds: 600,
  });
  boss.on("error", (err) => log.warn({ err }, "The job queue reported an error"));
  await boss.start();
  // An older Parley's jobs have pg-boss's own retention, which must change before the first sweep.
  if (worker) await boss.getDb().executeSql(EXTEND_RETENTION, [RETENTION_SECONDS]);
  for (const [name, options] of Object.entries(QUEUES)) {
    await boss.createQueue(name, options);
    // Creating a queue that exists changes nothing, and an older Parley may have made it with other options.
    if (worker) await boss.updateQueue(name, options);
  }

  const worked: { name: string; wake: () => void }[] = [];
  const stopping = new AbortController();

  /** No notification announces a job that was delayed, that is being tried again, or whose worker has died. */
  async function pollQueues(): Promise<void> {
    const { rows } = await boss.getDb().executeSql(QUEUE_NEEDS);
    for (const { name, wake } of worked) if (rows.some((row) => row.name === name && row.due)) wake();
    if (rows.some(({ orphaned }) => orphaned)) await boss.supervise();
  }

  return {
    async send(name, data, { tx, delaySeconds } = {}) {
      await boss.send(name, data, {
        ...(tx && { db: fromPrisma(tx) }),
        ...(delaySeconds && { startAfter: delaySeconds }),
      });
    },
    async work(name, concurrency, handle) {
      const wake = await openSlots<Jobs[typeof name]>(boss, name, concurrency, (job, freeSlot) =>
        // pg-boss refuses a new worker only while it stops, when none is wanted.
        handle(job.data, job.signal, () => void freeSlot().catch(() => {})),
      );
      worked.push({ name, wake });
      if (worked.length === 1) void runPeriodically({ log }, stopping.signal, POLL_MS, pollQueues);
    },
    stop() {
      stopping.abort();
      return boss.stop({ timeout: 1000 });
    },
  };
}
