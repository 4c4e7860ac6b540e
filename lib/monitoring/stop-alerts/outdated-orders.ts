// A plan can move or end, and an order at a venue stays as it was placed.
import { formatUsd } from "@/lib/core/format";
import type { ChainId } from "@/lib/core/market/chains";
import { followsPlan, stopLeftBehind } from "@/lib/core/trading/split-exits";
import { standingVenue } from "@/lib/execution/standing/registry";
import { remainingOf, termsFormat } from "@/lib/execution/standing/stored";
import { coinFormat } from "@/lib/execution/stored";
import { type NewAlert, raiseAlert } from "@/lib/notifications/alerts";
import { IS_UNWANTED_ENTRY } from "@/lib/orders/entries/end-entries";
import { entryToken } from "@/lib/orders/entries/rows";
import { claimOrderAlert, type OutdatedMark } from "@/lib/orders/standing/stop-checks";
import type { StandingOrder } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import { toWatchView, watchToken } from "@/lib/portfolio/exit-plans/watches";
import { isHeld } from "@/lib/portfolio/ledger/balances";
import { tokenName, watchName } from "../alert-wording";

/** After a round of price checks: alerts once for each order that its plan has left behind, whatever changed the plan. */
export async function alertOnOutdatedOrders(platform: Platform): Promise<void> {
  const { db, log } = platform;
  const open = await db.standingOrder.findMany({ where: { status: "open" } });
  const groups = Map.groupBy(
    open,
    ({ accountId, chain, token, side }) => `${accountId} ${chain} ${token} ${side}`,
  );
  for (const orders of groups.values())
    await (orders[0]?.side === "SELL" ? checkSells : checkBuys)(platform, orders).catch((err) =>
      log.error({ err }, "A placed order could not be compared with its plan"),
    );
}

async function checkSells(platform: Platform, sells: StandingOrder[]): Promise<void> {
  const { accountId, chain, token, venue: venueId } = sells[0] as StandingOrder;
  const watch = await platform.db.watch.findFirst({ where: { accountId, chain, token } });
  if (!watch) return checkUnplanned(platform, sells);
  const [plan, venue] = [toWatchView(platform, watch), standingVenue(venueId)];
  const outdated = unmarked(sells, "outdated").filter(
    (order) => remainingOf(order) > 0n && !followsPlan(termsFormat.read(order.terms), plan, venue),
  );
  if (!outdated[0]) return;
  const { stopUsd } = termsFormat.read(outdated[0].terms);
  const planUsd = stopUsd && (plan.trailPct === null ? plan.stopUsd : stopLeftBehind(stopUsd, plan));
  const difference =
    planUsd && stopUsd !== planUsd
      ? `still stops at ${formatUsd(stopUsd)}, and the plan's stop is now ${formatUsd(planUsd)}`
      : "still has the levels that it was placed with, and the plan has changed";
  await alertOnce(platform, outdated, "outdated", {
    ownerId: watch.ownerId,
    token: watchToken(watch),
    title: `${watchName(watch)} has an order that no longer follows its plan`,
    body: `Your order at ${venue.name} ${difference}. The plan's new levels are only alerts until you cancel it and protect the position again.`,
  });
}

/** A sale ends a position's plan, and not its orders. */
async function checkUnplanned(platform: Platform, sells: StandingOrder[]): Promise<void> {
  const { accountId, chain, token: address, venue, input } = sells[0] as StandingOrder;
  if (await isHeld(platform.db, { accountId, chain, asset: address })) return;
  const { ownerId } = await platform.db.account.findUniqueOrThrow({ where: { id: accountId } });
  const token = { chain: chain as ChainId, address, symbol: coinFormat.read(input).symbol };
  await alertOnce(platform, sells, "unheld", {
    ownerId,
    token,
    title: `${tokenName(token)} is no longer held, and still has a sell order`,
    body: `Your order at ${standingVenue(venue).name} can sell tokens that you buy later. Cancel it on the Portfolio page.`,
  });
}

async function checkBuys(platform: Platform, buys: StandingOrder[]): Promise<void> {
  const entries = await platform.db.waitingEntry.findMany({
    where: { id: { in: buys.flatMap(({ entryId }) => entryId ?? []) }, ...IS_UNWANTED_ENTRY },
    include: { account: true },
  });
  for (const entry of entries) {
    const own = buys.filter(({ entryId }) => entryId === entry.id);
    await alertOnce(platform, own, "outdated", {
      ownerId: entry.account.ownerId,
      token: entryToken(entry),
      title: `${watchName(entry)} has a buy order whose plan has ended`,
      body: `${entry.note} Your order at ${entry.venue} may still buy at ${formatUsd(entry.levelUsd)} until you cancel it.`,
    });
  }
}

async function alertOnce(
  platform: Platform,
  orders: StandingOrder[],
  mark: OutdatedMark,
  alert: Omit<NewAlert, "kind">,
): Promise<void> {
  const accountId = unmarked(orders, mark)[0]?.accountId;
  if (!accountId) return;
  await platform.db.$transaction(async (tx) => {
    if (await claimOrderAlert(tx, orders, mark))
      await raiseAlert(platform, tx, { kind: "order", accountId, ...alert });
  });
}

function unmarked(orders: StandingOrder[], mark: OutdatedMark): StandingOrder[] {
  return orders.filter(({ alerted }) => !alerted.includes(mark));
}
