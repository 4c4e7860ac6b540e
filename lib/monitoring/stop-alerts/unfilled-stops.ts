import { randomUUID } from "node:crypto";
import { sentences } from "@/lib/agents/markdown";
import { formatDuration, formatUsd } from "@/lib/core/format";
import { trailLevel } from "@/lib/core/monitoring/watch";
import { MINUTE_MS } from "@/lib/core/time";
import { hasStop } from "@/lib/core/trading/standing-orders";
import { standingVenue } from "@/lib/execution/standing/registry";
import { termsFormat } from "@/lib/execution/standing/stored";
import { raiseAlert } from "@/lib/notifications/alerts";
import { claimOrderAlert, recordStopCheck } from "@/lib/orders/standing/stop-checks";
import type { StandingOrder, Watch } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import { watchToken } from "@/lib/portfolio/exit-plans/watches";
import { watchName } from "../alert-wording";

/** How long a venue has to fill a stop that the price has passed, and Parley to see the fill. */
const FILL_PATIENCE_MS = MINUTE_MS;

/** After a round of price checks: alerts for each position whose price has stayed past a placed stop that has not filled. */
export async function alertOnUnfilledStops(platform: Platform): Promise<void> {
  const { db, log } = platform;
  const sells = await db.standingOrder.findMany({ where: { side: "SELL", status: "open" } });
  for (const orders of Map.groupBy(
    sells,
    ({ accountId, chain, token }) => `${accountId} ${chain} ${token}`,
  ).values())
    await checkPosition(platform, orders).catch((err) =>
      log.error({ err }, "A placed stop could not be checked"),
    );
}

async function checkPosition(platform: Platform, sells: StandingOrder[]): Promise<void> {
  const stops = sells.filter(({ terms }) => hasStop(termsFormat.read(terms)));
  if (!stops[0]) return;
  const { accountId, chain, token, venue } = stops[0];
  const watch = await platform.db.watch.findFirst({ where: { accountId, chain, token } });
  if (!watch?.priceUsd || !watch.checkedAt) return;

  const overdue: StandingOrder[] = [];
  for (const order of stops)
    if (await isOverdue(platform, order, watch.priceUsd, watch.checkedAt)) overdue.push(order);
  if (overdue.length === 0) return;
  await platform.db.$transaction(async (tx) => {
    if (!(await claimOrderAlert(tx, overdue, "unfilled"))) return;
    await raiseAlert(platform, tx, {
      ownerId: watch.ownerId,
      kind: "stop",
      ...wording(watch, standingVenue(venue).name, overdue),
      token: watchToken(watch),
      accountId,
      watchId: watch.id,
      orderId: randomUUID(),
    });
  });
}

/** Follows one order's own level, which for a trailing stop counts from the high since it was placed. */
async function isOverdue(
  { db, now }: Platform,
  order: StandingOrder,
  priceUsd: number,
  seenAt: Date,
): Promise<boolean> {
  if (seenAt < order.createdAt) return false;
  const { stopUsd, trailPct } = termsFormat.read(order.terms);
  const peakUsd = trailPct === null ? null : Math.max(order.peakUsd ?? 0, priceUsd);
  if (priceUsd > (stopUsd ?? trailLevel(trailPct, peakUsd) ?? 0)) {
    if (order.pastStopAt || peakUsd !== order.peakUsd)
      await recordStopCheck(db, order, { peakUsd, pastStopAt: null });
    return false;
  }
  if (order.pastStopAt) return seenAt.getTime() - order.pastStopAt.getTime() >= FILL_PATIENCE_MS;
  await recordStopCheck(db, order, { pastStopAt: seenAt, nextPollAt: now() });
  return false;
}

function wording(watch: Watch, venue: string, overdue: StandingOrder[]): { title: string; body: string } {
  const problem = overdue.find((order) => order.problem)?.problem;
  const body = sentences(
    `The price is ${formatUsd(watch.priceUsd ?? 0)}, and has been past your stop at ${venue} for at least ${formatDuration(FILL_PATIENCE_MS)}.`,
    "The chain shows tokens still unsold.",
    problem,
    "The order may yet fill. To sell now, cancel it and sign a sale.",
  );
  return {
    title: `${watchName(watch)} is past its placed stop, and nothing filled`,
    body,
  };
}
