import type { Tx } from "@/lib/platform/db";

/** One movement of one asset into or out of an account. */
export interface NewEntry {
  kind: "deposit" | "withdrawal" | "trade" | "fee" | "rent";
  /** `paper` for the paper account's cash. */
  chain: string;
  asset: string;
  symbol: string;
  decimals: number;
  /** Base units: positive into the account, negative out of it. */
  amount: bigint;
  /** Its worth when it happened, unsigned. Null is unknown. */
  valueUsd: number | null;
  time: Date;
  /** For a deposit that was found late: the entry that it must have come before. */
  beforeId?: number;
  /** For a deposit or a withdrawal that a read of the wallet found: the block or slot that it was as of. */
  height?: number;
  ownTransactionId?: number;
}

/** The transaction, or paper fill, that some entries came from. They all share one such object. */
export interface EntryOrigin {
  chain: string;
  signature: string | null;
  runId: string | null;
  /** When Parley posted its own fill. Null for an imported transaction. */
  postedAt: Date | null;
}

export interface PostedEntry extends Omit<NewEntry, "ownTransactionId"> {
  /** Negative for a movement of an imported transaction, which has no row of its own. */
  id: number;
  accountId: string;
  /** Absent where only a change in balance was seen. */
  origin?: EntryOrigin;
  /** What the user says that it cost. */
  statedCostUsd: number | null;
  /** What the user says of it, once corrections are applied. */
  correction?: Correction;
  /** What names it in a correction, where its id does not. */
  target?: string;
}

/** What the user says that a movement was. Null leaves that part as the chain has it. */
export interface Correction {
  /** The movement's amount when this was said. */
  amount: bigint;
  as: "sale" | "transfer" | null;
  valueUsd: number | null;
  /** The day of a sale, as YYYY-MM-DD, where that is not the day on which the tokens left. */
  soldOn?: string;
  /** Of the last `amount` units of it. `acquiredAt` is noon UTC on the day that the user gave. */
  cost: { amount: bigint; usd: number; acquiredAt: Date | null } | null;
}

/** The ledger's chain for paper cash. */
export const PAPER_CHAIN = "paper";

export const assetKey = ({ chain, asset }: Pick<NewEntry, "chain" | "asset">): string => `${chain} ${asset}`;

export const positionKey = (held: Pick<PostedEntry, "accountId" | "chain" | "asset">): string =>
  `${held.accountId} ${held.chain} ${held.asset}`;

export const isTransfer = ({ kind }: Pick<NewEntry, "kind">): boolean =>
  kind === "deposit" || kind === "withdrawal";

export const transferKind = (amount: bigint): NewEntry["kind"] => (amount > 0n ? "deposit" : "withdrawal");

export const unsigned = (amount: bigint): bigint => (amount < 0n ? -amount : amount);

/** The database refuses a second entry of one kind and asset for an attempt, so no fill is posted twice. */
export async function postToLedger(
  tx: Tx,
  accountId: string,
  attemptId: string | null,
  entries: NewEntry[],
): Promise<void> {
  if (entries.length === 0) return;
  await tx.ledgerEntry.createMany({
    data: entries
      .filter((entry) => entry.amount !== 0n)
      .map((entry) => ({ ...entry, amount: entry.amount.toString(), accountId, attemptId })),
  });
}

/** One asset of one account, with its moves as JSON. Row by row, a long ledger takes several times as long to fetch. */
interface AssetRows extends Pick<PostedEntry, "accountId" | "chain" | "asset" | "symbol" | "decimals"> {
  moves: string;
}

type Move = [
  id: number,
  beforeId: number | null,
  kind: NewEntry["kind"],
  amount: string,
  valueUsd: number | null,
  time: number,
  height: number | null,
];

/** The entries of these accounts, in the order in which they happened. */
export function readEntries(tx: Tx, ...accountIds: string[]): Promise<PostedEntry[]> {
  return readEntriesAfter(tx, accountIds, 0);
}

export async function readEntriesAfter(tx: Tx, accountIds: string[], lastId: number): Promise<PostedEntry[]> {
  const assets = await tx.$queryRaw<AssetRows[]>`
    SELECT account_id AS "accountId", chain, asset, symbol, decimals,
      json_agg(json_build_array(id, before_id, kind, amount::text, value_usd, date_part('epoch', time), height))::text AS moves
    FROM ledger_entries WHERE account_id = ANY(${accountIds}) AND id > ${lastId}
    GROUP BY account_id, chain, asset, symbol, decimals`;
  if (assets.length === 0) return [];
  const [stated, origins] = await Promise.all([
    tx.$queryRaw<{ id: number; costUsd: number | null }[]>`
      SELECT entry_id::float8 AS id, cost_usd AS "costUsd"
      FROM stated_costs JOIN ledger_entries ON ledger_entries.id = entry_id
      WHERE account_id = ANY(${accountIds}) ORDER BY stated_costs.id`,
    readOrigins(tx, accountIds, lastId),
  ]);
  const costs = new Map(stated.map(({ id, costUsd }) => [id, costUsd]));

  const placed = assets.flatMap(({ accountId, chain, asset, symbol, decimals, moves }) =>
    (JSON.parse(moves) as Move[]).map(([id, beforeId, kind, amount, valueUsd, seconds, height]) => ({
      place: beforeId === null ? id : beforeId - 0.5,
      entry: {
        id,
        accountId,
        kind,
        chain,
        asset,
        symbol,
        decimals,
        amount: BigInt(amount),
        valueUsd,
        time: new Date(Math.round(seconds * 1000)),
        beforeId: beforeId ?? undefined,
        height: height ?? undefined,
        origin: origins.get(id),
        statedCostUsd: costs.get(id) ?? null,
      },
    })),
  );
  return placed.sort((a, b) => a.place - b.place || a.entry.id - b.entry.id).map(({ entry }) => entry);
}

type OriginRow = [
  ids: number[],
  chain: string,
  signature: string | null,
  runId: string | null,
  seconds: number,
];

/** By entry id. */
async function readOrigins(tx: Tx, accountIds: string[], lastId: number): Promise<Map<number, EntryOrigin>> {
  const [all] = await tx.$queryRaw<{ rows: string | null }[]>`
    WITH entries AS (
      SELECT attempt_id, own_transaction_id, json_agg(id) AS ids, max(time) AS time FROM ledger_entries
      WHERE account_id = ANY(${accountIds}) AND id > ${lastId} AND (attempt_id IS NOT NULL OR own_transaction_id IS NOT NULL)
      GROUP BY attempt_id, own_transaction_id)
    SELECT json_agg(json_build_array(ids, coalesce(attempts.chain, own.chain), coalesce(signature, own.hash),
      coalesce(orders.run_id, own.run_id), date_part('epoch', coalesce(settled_at, entries.time))))::text AS rows
    FROM entries
      LEFT JOIN attempts ON attempts.id = attempt_id
      LEFT JOIN orders ON orders.id = order_id
      LEFT JOIN own_transactions own ON own.id = own_transaction_id`;
  const origins = new Map<number, EntryOrigin>();
  for (const [ids, chain, signature, runId, seconds] of JSON.parse(all?.rows ?? "[]") as OriginRow[]) {
    const origin = { chain, signature, runId, postedAt: new Date(Math.round(seconds * 1000)) };
    for (const id of ids) origins.set(id, origin);
  }
  return origins;
}
