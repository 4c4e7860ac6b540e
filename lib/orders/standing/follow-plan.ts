import { unitsToUsd, usdToUnits } from "@/lib/core/amounts";
import { sum, sumUnits } from "@/lib/core/sum";
import { type FillCause, isWaiting } from "@/lib/core/trading/standing-orders";
import { standingVenue } from "@/lib/execution/standing/registry";
import { remainingOf, termsFormat } from "@/lib/execution/standing/stored";
import type { OrderTransaction } from "@/lib/execution/standing/venue";
import { coinFormat } from "@/lib/execution/stored";
import { type Tx, toBigInt } from "@/lib/platform/db";
import type { StandingOrder } from "@/lib/platform/generated/client";
import { countTowardTarget } from "@/lib/portfolio/exit-plans/fills";
import { cancelOpenOrders } from "../cancel";
import { endEntries, markEntryFilled, markEntryPartlyFilled, setEntryVenue } from "../entries/end-entries";
import { planAfterSale, planExit } from "../plan-exit";
import { planFormat } from "../stored";

/** What a filled order leaves of its target's share is not worth an alert, up to this much. */
const DUST_USD = 1;

export interface ValuedFill extends OrderTransaction {
  valueUsd: number;
  /** For one token, after the venue's fees. */
  priceUsd: number | null;
  cause: FillCause;
}

/** Tells the position's plan of a fill. Call it with the account locked, before the fill is in the ledger. */
export async function followFill(tx: Tx, order: StandingOrder, fill: ValuedFill): Promise<void> {
  const view = { ...fill, amountIn: `${fill.amountIn}`, amountOut: `${fill.amountOut}` };
  if (order.side === "BUY") return planExit(tx, order, view);
  const { targetUsd } = termsFormat.read(order.terms);
  const { accountId, chain, token } = order;
  if (targetUsd !== null && fill.cause === "target") {
    const { decimals } = coinFormat.read(order.input);
    const dust = remainingOf(order) === 0n ? usdToUnits(DUST_USD, targetUsd, decimals) : 0n;
    await countTowardTarget(tx, { accountId, chain, asset: token }, targetUsd, {
      amount: fill.amountIn,
      dust,
    });
  }
  const plan = planFormat.write({ ...planFormat.read(order.plan), targetsUsd: [] });
  // The run proposed the buy, so this sale is not one of its fills.
  await planAfterSale(tx, { ...order, runId: null, plan }, view);
  if (fill.cause === "stop")
    await endEntries(tx, { accountId, chain, token }, "cancelled", "The stop was reached.");
}

/**
 * While any order of a waiting entry waits at a venue, Parley does not offer to buy that entry. When none does, the
 * entry is filled if they bought anything, and is otherwise watched again.
 */
export async function syncWaitingEntry(tx: Tx, { accountId, entryId, output }: StandingOrder): Promise<void> {
  if (!entryId) return;
  const orders = await tx.standingOrder.findMany({ where: { entryId }, include: { transactions: true } });
  const waiting = orders.find(isWaiting);
  const fills = orders
    .flatMap(({ transactions }) => transactions)
    .filter(({ amountIn }) => !amountIn.isZero());
  const valueUsd = sum(fills.map((fill) => fill.valueUsd ?? 0));
  if (!waiting && fills.length > 0) {
    // After a free cancel the entry may have a ticket, which would buy it again.
    await cancelOpenOrders(tx, { accountId, plan: { path: ["entryId"], equals: entryId } });
    const units = sumUnits(fills.map(({ amountOut }) => toBigInt(amountOut)));
    const tokens = unitsToUsd(units, 1, coinFormat.read(output).decimals);
    return markEntryFilled(tx, entryId, { valueUsd, priceUsd: tokens > 0 ? valueUsd / tokens : null });
  }
  await setEntryVenue(tx, entryId, waiting ? standingVenue(waiting.venue).name : null);
  if (fills.length > 0) await markEntryPartlyFilled(tx, entryId, valueUsd);
  // A solver can settle an order after its free cancel, when the entry has been placed again.
  if (fills.some(({ orderId }) => orderId !== waiting?.id))
    await endEntries(tx, { id: entryId }, "cancelled", "An earlier order for it has filled.");
}
