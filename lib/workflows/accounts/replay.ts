import type { Db } from "@/lib/platform/db";
import { type Booked, readLedger } from "@/lib/portfolio/ledger";
import { type Position, toPositions } from "@/lib/portfolio/positions";

/** Shared between callers, so none may change it. */
export interface Replay {
  entries: Booked[];
  positions: Position[];
}

/** A short ledger is replayed in less time than it is worth keeping. */
const KEPT_FROM_ROWS = 1000;

const lastLong = new WeakMap<Db, { version: string; replay: Replay }>();

/** The accounts' ledger and what it comes to. The last long one is kept until a row is added to it. */
export async function replayLedger(db: Db, accountIds: string[]): Promise<Replay> {
  // Both tables are append-only, so equal counts mean equal rows. Counting first can only cause a needless replay.
  const counts = await Promise.all([
    db.ledgerEntry.count({ where: { accountId: { in: accountIds } } }),
    db.statedCost.count(),
  ]);
  const version = [...accountIds, ...counts].join();
  const last = lastLong.get(db);
  if (last?.version === version) return last.replay;

  const entries = await readLedger(db, ...accountIds);
  const replay = { entries, positions: toPositions(entries) };
  if (entries.length >= KEPT_FROM_ROWS) lastLong.set(db, { version, replay });
  return replay;
}
