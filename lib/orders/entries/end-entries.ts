import { ParleyError } from "@/lib/core/errors";
import { formatUsd } from "@/lib/core/format";
import type { FillView } from "@/lib/core/trading/trades";
import type { EntryStatus, WaitingEntryView } from "@/lib/core/trading/waiting-entries";
import type { Tx } from "@/lib/platform/db";
import type { Prisma, WaitingEntry } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";
import { lockAccount } from "@/lib/portfolio/accounts";
import { findWaitingEntry, IS_OPEN_ENTRY, toEntryView } from "./rows";

const AT_VENUE = { venue: { not: null } };

/** Matches an entry that would have ended, had a venue not held it. Its note says why. */
export const IS_UNWANTED_ENTRY = { ...IS_OPEN_ENTRY, ...AT_VENUE, note: { not: null } };

/**
 * Ends the open entries that match, with their unsigned orders, and gives them. One that a venue holds stays, since it
 * can fill until it is cancelled there. It keeps `note`, and ends when the venue hands it back.
 */
export async function endEntries(
  tx: Tx,
  where: Prisma.WaitingEntryWhereInput,
  status: Extract<EntryStatus, "cancelled" | "expired">,
  note: string,
): Promise<WaitingEntry[]> {
  await tx.waitingEntry.updateMany({ where: { ...where, ...IS_OPEN_ENTRY, ...AT_VENUE }, data: { note } });
  const ended = await tx.waitingEntry.updateManyAndReturn({
    where: { ...where, ...IS_OPEN_ENTRY, venue: null },
    data: { status, note, due: false },
  });
  const orderIds = ended.flatMap(({ orderId }) => orderId ?? []);
  if (orderIds.length > 0)
    await tx.order.updateMany({
      where: { id: { in: orderIds }, status: "open" },
      data: { status: "cancelled" },
    });
  return ended;
}

/** What was bought already stays, with its stop and targets. Cancelling twice does no harm. */
export async function cancelWaitingEntry(session: Session, id: string): Promise<WaitingEntryView> {
  const { accountId } = await findWaitingEntry(session, id);
  await session.db.$transaction(async (tx) => {
    await lockAccount(tx, accountId);
    const { status, venue, orderId } = await tx.waitingEntry.findUniqueOrThrow({ where: { id } });
    if (status === "filled") throw new ParleyError("wrong_state", "This entry has already been bought.");
    if (venue)
      throw new ParleyError("wrong_state", `This entry is an order at ${venue}. Cancel that order first.`);
    if (orderId && (await tx.order.count({ where: { id: orderId, status: "pending" } })))
      throw new ParleyError("wrong_state", "This entry's buy was already signed and sent.");
    await endEntries(tx, { id }, "cancelled", "You cancelled it.");
  });
  return toEntryView(await findWaitingEntry(session, id));
}

export async function markEntryFilled(
  tx: Tx,
  id: string,
  { priceUsd, valueUsd }: Pick<FillView, "priceUsd" | "valueUsd">,
): Promise<void> {
  const note = priceUsd && valueUsd ? `Bought ${formatUsd(valueUsd)} at ${formatUsd(priceUsd)}.` : null;
  await tx.waitingEntry.update({ where: { id }, data: { status: "filled", due: false, note } });
}

export async function markEntryPartlyFilled(tx: Tx, id: string, boughtUsd: number): Promise<void> {
  await tx.waitingEntry.update({ where: { id }, data: { boughtUsd } });
}

/** While a venue holds the entry as an order, Parley neither offers to buy it nor ends it. Null hands it back. */
export async function setEntryVenue(tx: Tx, id: string, venue: string | null): Promise<void> {
  if (await tx.waitingEntry.count({ where: { id, venue } })) return;
  const isUnwanted = (await tx.waitingEntry.count({ where: { id, ...IS_UNWANTED_ENTRY } })) > 0;
  await tx.waitingEntry.updateMany({
    where: { id, ...IS_OPEN_ENTRY },
    data: isUnwanted
      ? { venue, ...(!venue && { status: "cancelled" }) }
      : { venue, status: "waiting", note: null },
  });
}
