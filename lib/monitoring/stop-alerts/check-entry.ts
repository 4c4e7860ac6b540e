import type { PriceResult } from "@/lib/market/prices/prices";
import { raiseAlert } from "@/lib/notifications/alerts";
import { recordEntryCheck } from "@/lib/orders/entries/checks";
import { endEntries } from "@/lib/orders/entries/end-entries";
import { type EntryRow, entryActionAt, entryToken } from "@/lib/orders/entries/rows";
import type { Tx } from "@/lib/platform/db";
import type { Platform } from "@/lib/platform/platform";
import { lockAccount } from "@/lib/portfolio/accounts";
import { entryExpiredWording, entryReachedWording, NEXT_STEP } from "../alert-wording";
import { readWalletHolding } from "../wallet-holding";

/**
 * Checks a waiting entry against its expiry and its level. At the level, a paper entry is marked to be bought and a
 * wallet's alerts. An unconfirmed price counts as none.
 */
export async function checkEntry(
  platform: Platform,
  entry: EntryRow,
  price: PriceResult,
  chainNow: Date,
): Promise<void> {
  const { db } = platform;
  const { priceUsd } = price;
  const action = entryActionAt(entry, priceUsd, chainNow);
  if (action === "expiry") return expire(platform, entry);
  if (priceUsd === null) return void (await recordEntryCheck(db, entry, { note: price.problem, due: false }));
  if (action === null || entry.account.kind === "paper")
    return void (await recordEntryCheck(db, entry, { priceUsd, note: null, due: action !== null }));

  if (entry.status !== "waiting" || (await wasStarterSold(platform, entry))) return;
  await db.$transaction(async (tx) => {
    if (await recordEntryCheck(tx, entry, { priceUsd, note: null, status: "alerted" }))
      await raiseEntryAlert(platform, tx, entry, entryReachedWording(entry, priceUsd, NEXT_STEP.walletEntry));
  });
}

/** The chain shows a sale outside Parley before the ledger does, which then ends the entry. */
async function wasStarterSold(platform: Platform, { accountId, runId }: EntryRow): Promise<boolean> {
  const watch = await platform.db.watch.findFirst({ where: { accountId, runId } });
  return watch !== null && (await readWalletHolding(platform, watch)) === "sold";
}

export function raiseEntryAlert(
  platform: Platform,
  tx: Tx,
  entry: EntryRow,
  wording: { title: string; body: string },
): Promise<void> {
  const { id: entryId, runId, account } = entry;
  const about = { ownerId: account.ownerId, accountId: account.id, token: entryToken(entry), runId, entryId };
  return raiseAlert(platform, tx, { kind: "entry", ...about, ...wording });
}

async function expire(platform: Platform, entry: EntryRow): Promise<void> {
  const { id, accountId, orderId } = entry;
  await platform.db.$transaction(async (tx) => {
    await lockAccount(tx, accountId);
    // A buy that was signed in time decides the matter.
    if (orderId && (await tx.order.count({ where: { id: orderId, status: "pending" } }))) return;
    const ended = await endEntries(tx, { id }, "expired", "It expired before it was bought.");
    if (ended.length > 0) await raiseEntryAlert(platform, tx, entry, entryExpiredWording(entry));
  });
}
