import { unitsToUsd } from "@/lib/core/amounts";
import { sum, sumUnits } from "@/lib/core/sum";
import { type FillCause, isWaiting } from "@/lib/core/trading/standing-orders";
import { standingVenue } from "@/lib/execution/standing/registry";
import { remainingOf, termsFormat, termsOrNone, WAITING } from "@/lib/execution/standing/stored";
import type { OrderTransaction } from "@/lib/execution/standing/venue";
import { coinFormat } from "@/lib/execution/stored";
import { type Tx, toBigInt } from "@/lib/platform/db";
import type { StandingOrder } from "@/lib/platform/generated/client";
import { markTargetPartlySold } from "@/lib/portfolio/exit-plans/fills";
import { endEntries, markEntryFilled, setEntryVenue } from "../entries/end-entries";
import { planAfterSale, planExit } from "../plan-exit";
import { planFormat } from "../stored";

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
  const isAtTarget = targetUsd !== null && fill.cause === "target";
  const isTargetSold =
    isAtTarget && remainingOf(order) === 0n && !(await hasOtherOrder(tx, order, targetUsd));
  if (isAtTarget && !isTargetSold)
    await markTargetPartlySold(tx, { accountId, chain, asset: token }, targetUsd, fill.amountIn);
  const plan = planFormat.write({
    ...planFormat.read(order.plan),
    targetsUsd: isTargetSold ? [targetUsd] : [],
  });
  // The run proposed the buy, so this sale is not one of its fills.
  await planAfterSale(tx, { ...order, runId: null, plan }, view);
  if (fill.cause === "stop")
    await endEntries(tx, { accountId, chain, token }, "cancelled", "The stop was reached.");
}

/** A position that grew after its targets were placed has two orders for each. */
async function hasOtherOrder(
  tx: Tx,
  { id, accountId, chain, token }: StandingOrder,
  targetUsd: number,
): Promise<boolean> {
  const others = await tx.standingOrder.findMany({
    where: { accountId, chain, token, side: "SELL", id: { not: id }, ...WAITING },
  });
  return others.some((other) => termsOrNone(other).targetUsd === targetUsd);
}

/**
 * While any order of a waiting entry waits at a venue, Parley does not offer to buy that entry. When none does, the
 * entry is filled if they bought anything, and is otherwise watched again.
 */
export async function syncWaitingEntry(tx: Tx, { entryId, output }: StandingOrder): Promise<void> {
  if (!entryId) return;
  const orders = await tx.standingOrder.findMany({ where: { entryId }, include: { transactions: true } });
  const waiting = orders.find(isWaiting);
  const fills = orders
    .flatMap(({ transactions }) => transactions)
    .filter(({ amountIn }) => !amountIn.isZero());
  if (waiting || fills.length === 0)
    return setEntryVenue(tx, entryId, waiting ? standingVenue(waiting.venue).name : null);
  const valueUsd = sum(fills.map((fill) => fill.valueUsd ?? 0));
  const units = sumUnits(fills.map(({ amountOut }) => toBigInt(amountOut)));
  const tokens = unitsToUsd(units, 1, coinFormat.read(output).decimals);
  await markEntryFilled(tx, entryId, { valueUsd, priceUsd: tokens > 0 ? valueUsd / tokens : null });
}
