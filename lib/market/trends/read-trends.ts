import { isSimulated } from "@/lib/core/market/chains";
import type { Subject, TokenRef } from "@/lib/core/market/tokens";
import type { Trend } from "@/lib/core/market/trend";
import { before, MINUTE_MS } from "@/lib/core/time";
import { fromJson } from "@/lib/platform/db";
import type { Session } from "@/lib/platform/session";
import { onChainTime } from "../clock";
import { readPrices } from "../prices/prices";
import { changePct } from "../series";
import { type Closes, periodAt, weekOf } from "./closes";
import { type LatestFigures, readSamples, toLatestFigures } from "./refresh-trends";

/** Older figures are not shown as the present ones. */
const MAX_AGE_MS = 30 * MINUTE_MS;

const UNKNOWN: LatestFigures = { priceUsd: null, change24hPct: null, volume24hUsd: null, liquidityUsd: null };

type Listed = Pick<Subject, "chain" | "address">;

const keyOf = ({ chain, address }: { chain: string; address: string }): string => `${chain} ${address}`;

/** Gives the look-up. It waits for no network: real tokens are as `refreshTrends` last stored them. */
export async function readTrends(
  session: Session,
  tokens: readonly Listed[],
): Promise<(token: Listed) => Trend> {
  const practice = new Set(tokens.filter(({ chain }) => isSimulated(chain)).map(({ address }) => address));
  const real = tokens.filter(({ chain }) => !isSimulated(chain));
  const parts = await Promise.all([
    real.length > 0 ? readStored(session, real) : [],
    practice.size > 0 ? readPractice(session, [...practice]) : [],
  ]);
  const trends = new Map(parts.flat());
  return (token) => trends.get(keyOf(token)) ?? { ...UNKNOWN, change7dPct: null, closes: [] };
}

async function readStored({ db, now }: Session, tokens: readonly Listed[]): Promise<[string, Trend][]> {
  const rows = await db.tokenTrend.findMany({
    where: { token: { in: tokens.map(({ address }) => address) } },
  });
  return rows.map(({ chain, token: address, latest, pricedAt, closes }) => {
    const isFresh = pricedAt !== null && pricedAt > before(now(), MAX_AGE_MS);
    return [keyOf({ chain, address }), toTrend(isFresh ? fromJson(latest) : null, fromJson(closes), now())];
  });
}

/** The practice market follows its owner's clock and costs nothing to ask, so it is not stored. */
async function readPractice(session: Session, addresses: string[]): Promise<[string, Trend][]> {
  const market = await onChainTime(session, "practice");
  const tokens = addresses.map((address): TokenRef => ({ chain: "practice", address }));
  const [priceOf, sampled] = await Promise.all([readPrices(market, tokens), readSamples(market, tokens)]);
  return tokens.map((token) => [
    keyOf(token),
    toTrend(toLatestFigures(priceOf(token)), sampled.get(token) ?? {}, market.now()),
  ]);
}

function toTrend(latest: LatestFigures | null, stored: Closes, now: Date): Trend {
  const figures = latest ?? UNKNOWN;
  const closes = weekOf(now).map(
    (period) => (period === periodAt(now) ? figures.priceUsd : null) ?? stored[period] ?? null,
  );
  return { ...figures, change7dPct: changePct(closes[0], figures.priceUsd), closes };
}
