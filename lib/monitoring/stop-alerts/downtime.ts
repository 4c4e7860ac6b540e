import type { Series } from "@/lib/core/market/candles";
import type { Levels } from "@/lib/core/monitoring/watch";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/core/time";
import { type ExitTarget, NO_EXITS } from "@/lib/core/trading/exits";
import { openLookup } from "@/lib/market/lookup";
import { type Answered, isAnswered } from "@/lib/market/router";
import { raiseAlert } from "@/lib/notifications/alerts";
import type { Tx } from "@/lib/platform/db";
import type { Downtime, Watch } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import { readTargets, writeTargets } from "@/lib/portfolio/exit-plans/stored-targets";
import { onWatchTime, toLevelState, watchIntervalMs, watchToken } from "@/lib/portfolio/exit-plans/watches";
import { crossingsInCandles } from "@/lib/risk/crossings";
import { type AlertReason, downtimeWording, missedCrossingReason, uncheckedWording } from "../alert-wording";
import { readWalletHolding } from "../wallet-holding";
import { raiseWatchAlerts } from "../watch-alert";

/** A restart, or a round that was lost and sent again, is shorter than this. */
const MIN_DOWNTIME_MS = 5 * MINUTE_MS;

/** One token's candles take one of GeckoTerminal's five calls a minute. This leaves three for analyses. */
export const CANDLES_ROUND_MS = 30_000;

const MAX_MISSES = 10;

/** The most candles that a vendor gives in one call. */
const MAX_CANDLES = 1000;
const INTERVALS_MS = [MINUTE_MS, 5 * MINUTE_MS, 15 * MINUTE_MS, HOUR_MS];

type WatchDowntime = Downtime & { watch: Watch };

const hasPriceLevel = ({
  stopUsd,
  targetUsd,
  trailPct,
}: Pick<Levels, "stopUsd" | "targetUsd" | "trailPct">): boolean =>
  (stopUsd ?? targetUsd ?? trailPct) !== null;

/**
 * Tells each owner how long nothing was watched, if the last round of prices is long past, and stores each watch's
 * levels for `checkDowntime`. Call it in the transaction that starts the next round.
 */
export async function recordDowntime(platform: Platform, tx: Tx, lastRoundAt: Date | null): Promise<void> {
  const endedAt = platform.now();
  const longAgo = endedAt.getTime() - watchIntervalMs(platform.config) - MIN_DOWNTIME_MS;
  if (lastRoundAt && lastRoundAt.getTime() > longAgo) return;

  const unwatched = (await tx.watch.findMany()).flatMap((watch) => {
    const startMs = Math.max(lastRoundAt?.getTime() ?? 0, (watch.checkedAt ?? watch.createdAt).getTime());
    return startMs > longAgo ? [] : { ...watch, startMs };
  });
  const data = unwatched.filter(hasPriceLevel).map((watch) => {
    const { stopUsd, trailPct, peakUsd, targets } = toLevelState(watch);
    const span = { watchId: watch.id, startedAt: new Date(watch.startMs), endedAt };
    return { ...span, stopUsd, trailPct, peakUsd, ...writeTargets(targets) };
  });
  await tx.downtime.createMany({ data });
  for (const [ownerId, own] of Map.groupBy(unwatched, ({ ownerId }) => ownerId)) {
    const durationMs = endedAt.getTime() - Math.min(...own.map(({ startMs }) => startMs));
    const wording = downtimeWording(durationMs, own.some(hasPriceLevel));
    await raiseAlert(platform, tx, { ownerId, kind: "downtime", ...wording });
  }
}

/** Checks one watch's candles for a level that was reached while no worker ran. Positions go before the watchlist. */
export async function checkDowntime(platform: Platform, signal?: AbortSignal): Promise<void> {
  const { db } = platform;
  const waiting = await db.downtime.findMany({
    include: { watch: true },
    orderBy: [{ misses: "asc" }, { watch: { accountId: { sort: "asc", nulls: "last" } } }],
  });
  // The price check goes first: a level that is still passed gets its ordinary alert, and a paper position its sale.
  const downtime = waiting.find(({ watch, endedAt }) => watch.checkedAt && watch.checkedAt >= endedAt);
  if (!downtime) return;

  const { watch } = downtime;
  const market = await onWatchTime(platform, watch);
  const offsetMs = market.now().getTime() - platform.now().getTime();
  const candles = await readCandles(market, downtime, offsetMs, signal);
  signal?.throwIfAborted();
  if (!candles) return recordMiss(platform, downtime);

  const reasons = findCrossings(downtime, candles);
  const holding = reasons.length > 0 ? await readWalletHolding(platform, watch) : "unknown";
  await db.$transaction(async (tx) => {
    const { count } = await tx.downtime.deleteMany({ where: { id: downtime.id } });
    if (count === 1 && holding !== "sold")
      await raiseWatchAlerts(tx, [
        { platform, watch, chainNow: market.now(), reasons, frozen: holding === "frozen" },
      ]);
  });
}

/** The candles that lie wholly within the downtime. `aheadMs` is how far the chain's clock runs ahead of real time. */
async function readCandles(
  market: Platform,
  { watch, startedAt, endedAt }: WatchDowntime,
  aheadMs: number,
  signal?: AbortSignal,
): Promise<Answered<Series> | null> {
  const [fromMs, toMs] = [startedAt.getTime() + aheadMs, endedAt.getTime() + aheadMs];
  const intervalMs = INTERVALS_MS.find((ms) => ms * MAX_CANDLES >= toMs - fromMs) ?? DAY_MS;
  const clip = (series: Series): Series => ({
    ...series,
    candles: series.candles.filter(({ time }) => time >= fromMs && time + series.intervalMs <= toMs),
  });
  const hasCandles = (series: Series): boolean => clip(series).candles.length > 0;
  const { router, token } = openLookup(market, watchToken(watch), null, { signal });
  try {
    const pool = (await router.first("price", token)).find(isAnswered)?.answer.pool ?? null;
    const query = { ...token, pool, intervalMs, asOf: new Date(toMs), live: true };
    const results = await router.first("candles", query, hasCandles);
    const found = results.filter(isAnswered).find(({ answer }) => hasCandles(answer));
    return found ? { ...found, answer: clip(found.answer) } : null;
  } finally {
    router.close();
  }
}

/** Leaves out a level that has had its alert, or that the user has changed since. */
function findCrossings(downtime: WatchDowntime, { answer, vendor }: Answered<Series>): AlertReason[] {
  const { stopUsd, trailPct, peakUsd } = downtime;
  const now = toLevelState(downtime.watch);
  const isStillOpen = ({ priceUsd }: ExitTarget): boolean =>
    now.targets.some((target) => target.state === "open" && target.priceUsd === priceUsd);
  const targets = (readTargets(downtime) ?? []).filter(isStillOpen);
  // A trailing stop with no high had not started.
  const then = { ...NO_EXITS, stopUsd, trailPct: peakUsd === null ? null : trailPct, peakUsd, targets };
  const isUnchanged = { stop: now.stopUsd === stopUsd, trail: now.trailPct === trailPct };
  return crossingsInCandles(then, answer.candles)
    .filter(({ kind }) => kind === "target" || (isUnchanged[kind] && !now.crossed.includes(kind)))
    .map((crossing) => missedCrossingReason(crossing, vendor, downtime.watch.priceUsd));
}

async function recordMiss(platform: Platform, { id, misses, watch }: WatchDowntime): Promise<void> {
  const { db } = platform;
  const where = { id, misses };
  if (misses + 1 < MAX_MISSES)
    return void (await db.downtime.updateMany({ where, data: { misses: misses + 1 } }));
  await db.$transaction(async (tx) => {
    if ((await tx.downtime.deleteMany({ where })).count === 0) return;
    const alert = { ownerId: watch.ownerId, token: watchToken(watch), ...uncheckedWording(watch) };
    await raiseAlert(platform, tx, { kind: "downtime", ...alert });
  });
}
