import { formatUsd } from "@/lib/core/format";
import { CHAINS } from "@/lib/core/market/chains";
import type { PositionRef, WatchView } from "@/lib/core/monitoring/watch";
import { sum } from "@/lib/core/sum";
import { isStopAboveTrail, stopLeftBehind } from "@/lib/core/trading/split-exits";
import { hasStop, type Protection } from "@/lib/core/trading/standing-orders";
import { isConfirmed, standingVenueFor } from "@/lib/execution/standing/registry";
import { remainingOf, termsOrNone } from "@/lib/execution/standing/stored";
import type { StandingOrder } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";

/** A stop on this share of a position covers it: the rest is dust, or arrived since. */
const COVERED_PCT = 99;

export interface ProtectedPosition extends PositionRef {
  paper: boolean;
  /** Base units, with any that a venue holds. */
  amount: bigint;
  /** Null for a position with no exit plan. */
  plan: Pick<WatchView, "stopUsd" | "trailPct" | "trailUsd"> | null;
}

/** Reads all of the owner's open sells in one query, and gives the look-up. */
export async function readProtections({
  db,
  ownerId,
  now,
}: Pick<Session, "db" | "ownerId" | "now">): Promise<(position: ProtectedPosition) => Protection> {
  const sells = await db.standingOrder.findMany({
    where: { account: { ownerId }, side: "SELL", status: "open", expiresAt: { gt: now() } },
  });
  const byPosition = Map.groupBy(sells, ({ accountId, chain, token }) => `${accountId} ${chain} ${token}`);
  return (position) => {
    const { accountId, token } = position;
    return toProtection(position, byPosition.get(`${accountId} ${token.chain} ${token.address}`) ?? []);
  };
}

function toProtection({ token, paper, amount, plan }: ProtectedPosition, open: StandingOrder[]): Protection {
  const sells = open.filter(isConfirmed);
  const shareOf = (orders: StandingOrder[]): number =>
    amount > 0n
      ? Math.min(100, (100 * sum(orders.map((order) => Number(remainingOf(order))))) / Number(amount))
      : 0;
  const stopPct = shareOf(sells.filter((order) => hasStop(termsOrNone(order))));
  const targetPct = shareOf(sells.filter((order) => termsOrNone(order).targetUsd !== null));
  const verdict = (status: Protection["status"], detail: string): Protection => ({
    status,
    stopPct,
    targetPct,
    detail,
  });

  const watched = plan !== null && (plan.stopUsd !== null || plan.trailPct !== null);
  const venue = standingVenueFor(token.chain);
  // A plan's stop can be raised, as to break-even, and an order's cannot.
  const lowestUsd = Math.min(...sells.flatMap((order) => termsOrNone(order).stopUsd ?? []));
  const trails = sells.some((order) => termsOrNone(order).trailPct !== null);
  if (stopPct >= COVERED_PCT && plan) {
    const below = (placed: string, planUsd: number): Protection =>
      verdict("alert", `${placed}, below your plan's stop of ${formatUsd(planUsd)}, which is only an alert.`);
    const planUsd = stopLeftBehind(lowestUsd, plan);
    if (planUsd) return below(`A stop is placed at ${formatUsd(lowestUsd)}`, planUsd);
    if (trails && plan.stopUsd && isStopAboveTrail(plan))
      return below("A trailing stop is placed", plan.stopUsd);
  }
  if (stopPct >= COVERED_PCT)
    return verdict(
      "order",
      `A stop is placed at ${venue?.name}, and can sell while Parley is off. Its price is not guaranteed.`,
    );
  if (paper && watched)
    return verdict("order", "Parley sells it on paper at the stop, while Parley is running.");
  if (stopPct > 0) {
    const rest = watched ? "For the rest, the stop is only an alert." : "The rest has no stop.";
    return verdict(watched ? "alert" : "none", `A placed stop covers ${Math.floor(stopPct)}% of it. ${rest}`);
  }
  if (sells.length < open.length)
    return verdict(
      watched ? "alert" : "none",
      `${venue?.name} has not confirmed that its order is live with its stop, so do not count on it to sell. Check it there, or cancel it and place it again.`,
    );
  if (!watched)
    return verdict("none", "It has no stop. If the price falls, nothing is sold and no stop alert is sent.");
  const why = venue?.stops ? "" : ` Parley cannot place a stop on ${CHAINS[token.chain].name}.`;
  return verdict("alert", `At the stop Parley alerts you, and nothing is sold until you sign.${why}`);
}
