import { isDeepStrictEqual } from "node:util";
import type { Db } from "@/lib/platform/db";
import { type AssetHistories, toAssetHistories } from "./asset-histories";
import { type Books, type LedgerRecords, toBooks } from "./books";
import { readCorrections } from "./corrections";
import { type PostedEntry, readEntries, readEntriesAfter } from "./entries";
import { readImported } from "./imported";
import { type Position, toPositionsSince } from "./positions";
import { matchTransfers, type TransferEnds } from "./transfers";

/** Shared between callers, so none may change it. */
export interface Replay extends Books {
  /** The ledger's own rows, which no import or correction touches. */
  posted: PostedEntry[];
  positions: Position[];
  /** The other end may be in a wallet that has been removed. */
  transfers: TransferEnds;
  assets: AssetHistories;
}

/** How many rows each table has for an owner's accounts. They are append-only, so equal counts mean equal rows. */
interface Counts {
  accountIds: string[];
  rows: number;
  inserted: number;
  costs: number;
  imported: number;
  own: number;
  corrections: number;
}

const longest = new WeakMap<
  Db,
  { ownerId: string; counts: Counts; records: LedgerRecords; replay: Replay }
>();

/**
 * All of an owner's accounts together, since cost follows a transfer between them. The longest ledger is kept,
 * and then only what is new in it is read.
 */
export async function replayLedger(db: Db, ownerId: string): Promise<Replay> {
  const kept = longest.get(db);
  const last = kept?.ownerId === ownerId ? kept : undefined;
  if (last && isDeepStrictEqual(await readCounts(db, ownerId), last.counts)) return last.replay;

  const known = last?.records.posted ?? [];
  const lastId = known.reduce((highest, { id }) => Math.max(highest, id), 0);
  const added = last ? await readEntriesAfter(db, last.counts.accountIds, lastId) : [];

  // Counting after the read above shows a row that committed out of turn, and counting before the reads below can
  // only cause a needless replay.
  const counts = await readCounts(db, ownerId);
  const { accountIds } = counts;
  const isSame = (...names: (keyof Counts)[]): boolean =>
    names.every((name) => isDeepStrictEqual(last?.counts[name], counts[name]));
  // A stated cost changes an earlier entry, and a row with a `beforeId` goes among them.
  const onlyGrew = isSame("accountIds", "costs", "inserted") && counts.rows === known.length + added.length;

  const where = { accountId: { in: accountIds } };
  const keptIf = (name: keyof Counts): LedgerRecords | undefined =>
    isSame("accountIds", name) ? last?.records : undefined;
  const [posted, imported, ownTransactions, corrections] = await Promise.all([
    onlyGrew ? [...known, ...added] : readEntries(db, ...accountIds),
    keptIf("imported")?.imported ?? (counts.imported === 0 ? [] : readImported(db, accountIds)),
    keptIf("own")?.ownTransactions ?? (counts.own === 0 ? [] : db.ownTransaction.findMany({ where })),
    keptIf("corrections")?.corrections ??
      (counts.corrections === 0 ? new Map() : readCorrections(db, accountIds)),
  ]);
  const records = { posted, imported, ownTransactions, corrections };
  const books = toBooks(records);
  const transfers = matchTransfers(books.entries);
  const replay = {
    ...books,
    posted,
    transfers,
    positions: toPositionsSince(last?.replay ?? { entries: [], positions: [] }, books.entries, transfers),
    assets: toAssetHistories(books.entries),
  };
  if (last || books.entries.length >= (kept?.replay.entries.length ?? 0))
    longest.set(db, { ownerId, counts, records, replay });
  return replay;
}

async function readCounts(db: Db, ownerId: string): Promise<Counts> {
  const [counts] = await db.$queryRaw<[Counts]>`
    WITH owned AS MATERIALIZED (SELECT ARRAY(SELECT id FROM accounts WHERE owner_id = ${ownerId} ORDER BY id) AS ids)
    SELECT ids AS "accountIds", rows, inserted,
      (SELECT count(*)::int FROM stated_costs) AS costs,
      (SELECT count(*)::int FROM imported_transactions WHERE account_id = ANY(ids)) AS imported,
      (SELECT count(*)::int FROM own_transactions WHERE account_id = ANY(ids)) AS own,
      (SELECT count(*)::int FROM corrections WHERE account_id = ANY(ids)) AS corrections
    FROM owned, LATERAL (
      SELECT count(*)::int AS rows, count(before_id)::int AS inserted FROM ledger_entries WHERE account_id = ANY(ids)) posted`;
  return counts;
}
