import { type Tx, toBigInt } from "@/lib/platform/db";

/** One movement of one asset into or out of an account. */
export interface Entry {
  kind: "deposit" | "trade" | "fee" | "rent";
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
}

/** The database refuses a second entry of one kind and asset for an attempt, so no fill is booked twice. */
export async function book(
  tx: Tx,
  accountId: string,
  attemptId: string | null,
  entries: Entry[],
): Promise<void> {
  await tx.ledgerEntry.createMany({
    data: entries
      .filter((entry) => entry.amount !== 0n)
      .map((entry) => ({ ...entry, amount: entry.amount.toString(), accountId, attemptId })),
  });
}

/** Oldest first. */
export async function readLedger(tx: Tx, accountId: string): Promise<Entry[]> {
  const rows = await tx.ledgerEntry.findMany({
    where: { accountId },
    orderBy: { id: "asc" },
    omit: { id: true, accountId: true, attemptId: true },
  });
  return rows.map((row) => ({ ...row, kind: row.kind as Entry["kind"], amount: toBigInt(row.amount) }));
}
