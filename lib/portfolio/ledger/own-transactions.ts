import { sumUnits } from "@/lib/core/sum";
import type { Tx } from "@/lib/platform/db";
import type { AccountAsset } from "./balances";
import { assetKey, isTransfer, type NewEntry, type PostedEntry, postToLedger, transferKind } from "./entries";
import { sumKnown } from "./lots";

/** A transaction that Parley knows of with no attempt behind it, such as a standing order's fill. */
export interface OwnTransactionRef {
  accountId: string;
  chain: string;
  /** Lower case on EVM chains. */
  hash: string;
  /** Tells apart two fills in one transaction, such as by the order's id. */
  part: string;
  /** Its block or slot. */
  height: number;
  /** The debate that it followed. */
  runId: string | null;
}

/**
 * Posts its trade, fee and rent entries once, and says whether this call did. An import then leaves the transaction
 * alone, even if it has no entries. `beforePosting` runs while the ledger holds what the account held before the
 * transaction. Call it with the account locked.
 */
export async function postOwnTransaction(
  tx: Tx,
  transaction: OwnTransactionRef,
  entries: NewEntry[],
  beforePosting?: () => Promise<void>,
): Promise<boolean> {
  const [posted] = await tx.ownTransaction.createManyAndReturn({ data: transaction, skipDuplicates: true });
  if (!posted) return false;

  const own = (entry: NewEntry): NewEntry => ({ ...entry, ownTransactionId: posted.id });
  const reversals = await reversalsOf(tx, transaction, entries);
  await postToLedger(tx, transaction.accountId, null, reversals.map(own));
  await beforePosting?.();
  await postToLedger(tx, transaction.accountId, null, entries.map(own));
  return true;
}

/**
 * A read of the wallet may have found a transaction's amounts before it was posted. These entries
 * give them back, or they would count twice. Post them ahead of the transaction's own.
 */
export async function reversalsOf(
  tx: Tx,
  { accountId, chain, height }: Pick<OwnTransactionRef, "accountId" | "chain" | "height">,
  entries: NewEntry[],
): Promise<NewEntry[]> {
  const found = await tx.ledgerEntry.findMany({
    where: { accountId, chain, height: { gte: height }, ownTransactionId: null, attemptId: null },
    distinct: "asset",
    select: { asset: true },
  });
  const wasFound = (entry: NewEntry): boolean => found.some(({ asset }) => asset === entry.asset);
  return toReversals(entries.filter(wasFound), height);
}

/** While a transaction is being posted: whether a read of the wallet had found its move of this asset first. */
export async function wasFoundFirst(tx: Tx, held: AccountAsset): Promise<boolean> {
  const last = await tx.ledgerEntry.findFirst({ where: held, orderBy: { id: "desc" } });
  return last?.kind === "withdrawal" && (last.attemptId ?? last.ownTransactionId) !== null;
}

/** One for each asset, since an attempt may post only one entry of a kind for it. */
export function toReversals(entries: NewEntry[], height: number): NewEntry[] {
  return [...Map.groupBy(entries, assetKey).values()].map((moves) => {
    const amount = -sumUnits(moves.map((move) => move.amount));
    const netUsd = sumKnown(
      moves.map(({ amount, valueUsd }) => valueUsd && (amount < 0n ? -valueUsd : valueUsd)),
    );
    const valueUsd = netUsd && Math.abs(netUsd);
    return { ...(moves[0] as NewEntry), kind: transferKind(amount), amount, valueUsd, height };
  });
}

/** Whether the entry is one of those that give back what a read had found. */
export function isReversal(entry: PostedEntry): boolean {
  return entry.origin !== undefined && entry.height !== undefined && isTransfer(entry);
}
