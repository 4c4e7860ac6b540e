import { isChainId, isSimulated } from "@/lib/core/market/chains";
import { MINUTE_MS } from "@/lib/core/time";
import { readPrices } from "@/lib/market/prices/prices";
import { fromJson, type Tx, toJson } from "@/lib/platform/db";
import type { Session } from "@/lib/platform/session";
import { type Asset, isDollar } from "../assets";
import type { PlanLookup } from "../exit-plans/exit-plans";
import type { AccountAsset } from "../ledger/balances";
import { assetKey, unsigned } from "../ledger/entries";
import type { Replay } from "../ledger/replay";

/** An older price is no price. */
const MAX_PRICE_AGE_MS = 30 * MINUTE_MS;

/** USD by `assetKey`. What is missing has no price. */
export type AssetPrices = Record<string, number>;

export interface PricedAssets {
  prices: AssetPrices;
  /** By `assetKey`: when the vendor was asked, in Unix milliseconds, and the change over 24 hours in percent. */
  details: Record<string, { time: number; change24hPct: number | null }>;
}

export interface PriceSheet extends PricedAssets {
  /** Null when there is none, or it is too old. */
  time: Date | null;
}

export async function priceAssets(
  session: Session,
  assets: Asset[],
  signal?: AbortSignal,
): Promise<PricedAssets> {
  const tokens = assets.flatMap(({ chain, asset }) =>
    isChainId(chain) && !isDollar({ chain, asset }) ? { chain, address: asset } : [],
  );
  const askedAt = session.now();
  const priceOf = await readPrices(session, tokens, signal);
  const prices: AssetPrices = Object.fromEntries(assets.filter(isDollar).map((held) => [assetKey(held), 1]));
  const details: PricedAssets["details"] = {};
  for (const token of tokens) {
    const price = priceOf(token);
    if (price.priceUsd === null) continue;
    const key = assetKey({ chain: token.chain, asset: token.address });
    prices[key] = price.priceUsd;
    // The practice market dates its prices by its own clock.
    const time = (isSimulated(token.chain) ? askedAt : price.time).getTime();
    details[key] = { time, change24hPct: price.change24hPct ?? null };
  }
  return { prices, details };
}

export async function savePriceSheet(
  tx: Tx,
  ownerId: string,
  priced: PricedAssets,
  time: Date,
): Promise<void> {
  const sheet = { prices: toJson(priced.prices), details: toJson(priced.details), time };
  await tx.priceSheet.upsert({ where: { ownerId }, create: { ownerId, ...sheet }, update: sheet });
}

export async function readPriceSheet({ db, ownerId, now }: Session): Promise<PriceSheet> {
  const sheet = await db.priceSheet.findFirst({
    where: { ownerId, time: { gt: new Date(now().getTime() - MAX_PRICE_AGE_MS) } },
  });
  if (!sheet) return { prices: {}, details: {}, time: null };
  return {
    prices: fromJson<AssetPrices>(sheet.prices),
    details: fromJson<PricedAssets["details"]>(sheet.details),
    time: sheet.time,
  };
}

/** A price in USD, and when Parley learned of it, in Unix milliseconds. */
type Dated = { priceUsd: number; time: number };

/**
 * The sheet's prices, except that a held token's fill, or the watcher's last check of it, stands for its price until a
 * vendor has answered since. For display only.
 */
export function withNewerPrices(
  sheet: PriceSheet,
  { assets, positions }: Replay,
  planOf: PlanLookup,
  now: Date,
): AssetPrices {
  const oldest = now.getTime() - MAX_PRICE_AGE_MS;
  function lastFill(key: string): Dated[] {
    const fill = assets.get(key)?.lastFill;
    const time = fill?.origin?.postedAt?.getTime();
    if (!fill?.valueUsd || !time || fill.time.getTime() < oldest) return [];
    return [{ priceUsd: (fill.valueUsd * 10 ** fill.decimals) / Number(unsigned(fill.amount)), time }];
  }
  function lastCheck({ accountId, chain, asset: address }: AccountAsset): Dated[] {
    const plan = isChainId(chain) ? planOf({ accountId, token: { chain, address } }) : null;
    const time = Date.parse(plan?.checkedAt ?? "");
    return plan?.priceUsd && plan.problem === null && time >= oldest
      ? [{ priceUsd: plan.priceUsd, time }]
      : [];
  }

  const prices = { ...sheet.prices };
  const held = positions.filter(({ amount }) => amount > 0n);
  for (const [key, own] of Map.groupBy(held, assetKey)) {
    const pricedAt = key in prices ? (sheet.details[key]?.time ?? sheet.time?.getTime() ?? 0) : 0;
    const [newest] = [...lastFill(key), ...own.flatMap(lastCheck)].sort((a, b) => b.time - a.time);
    if (newest && newest.time > pricedAt) prices[key] = newest.priceUsd;
  }
  return prices;
}
