import { type ChainId, isSimulated } from "@/lib/core/market/chains";
import type { TokenRef } from "@/lib/core/market/tokens";
import { TREND_DAYS, type Trend } from "@/lib/core/market/trend";
import { before, DAY_MS, MINUTE_MS } from "@/lib/core/time";
import { fromJson, toJson, toJsonText } from "@/lib/platform/db";
import type { TokenTrend } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import { leavingRoom } from "../leaving-room";
import { marketRouter } from "../lookup";
import { type PriceResult, readPrices } from "../prices/prices";
import { errorsOf, isAnswered } from "../router";
import { SAMPLES_PER_CALL } from "../vendor";
import { type Closes, PERIOD_MS, periodAt, thisWeek, toCloses, weekOf, weekQuery } from "./closes";

const REFRESH_MS = 5 * MINUTE_MS;

export type LatestFigures = Omit<Trend, "closes" | "change7dPct">;

type Claimed = TokenRef & Pick<TokenTrend, "closes" | "sampledAt">;

/** Stores the market of those real tokens that are due, in batches. Any number of workers may call it at once. */
export async function refreshTrends(
  platform: Platform,
  tokens: readonly TokenRef[],
  signal?: AbortSignal,
): Promise<void> {
  const due = await claimDue(
    platform,
    tokens.filter(({ chain }) => !isSimulated(chain)),
  );
  const now = platform.now();
  const hasGaps = ({ closes, sampledAt }: Claimed): boolean =>
    (!sampledAt || sampledAt <= before(now, PERIOD_MS)) &&
    weekOf(now)
      .slice(0, -1)
      .some((period) => !fromJson<Closes>(closes)[period]);
  const [priceOf, sampled] = await Promise.all([
    readPrices({ ...platform, http: leavingRoom(platform.http) }, due, signal),
    readSamples(platform, due.filter(hasGaps), signal),
  ]);
  for (const row of due) {
    const latest = toLatestFigures(priceOf(row));
    const closes = {
      ...sampled.get(row),
      ...fromJson<Closes>(row.closes),
      ...(latest && { [periodAt(now)]: latest.priceUsd }),
    };
    await platform.db.tokenTrend.updateMany({
      where: { chain: row.chain, token: row.address },
      data: {
        closes: toJson(thisWeek(closes, now)),
        ...(latest && { latest: toJson(latest), pricedAt: now }),
        ...(sampled.has(row) && { sampledAt: now }),
      },
    });
  }
}

/** Brings the stored market of these tokens up to prices that were read for another reason. A row that is being written is left. */
export async function updateTrendPrices(
  { db, now }: Platform,
  tokens: readonly TokenRef[],
  priceOf: (token: TokenRef) => PriceResult,
): Promise<void> {
  const priced = tokens.flatMap((token) => {
    const latest = isSimulated(token.chain) ? null : toLatestFigures(priceOf(token));
    return latest ? { chain: token.chain, token: token.address, latest } : [];
  });
  if (priced.length === 0) return;
  await db.$executeRaw`
    UPDATE token_trends AS trend SET latest = priced.latest, priced_at = ${now()}
    FROM (
      SELECT chain, token, given.latest FROM token_trends
      JOIN json_to_recordset(${toJsonText(priced)}::json) AS given (chain text, token text, latest jsonb) USING (chain, token)
      FOR UPDATE OF token_trends SKIP LOCKED) priced
    WHERE trend.chain = priced.chain AND trend.token = priced.token`;
}

/** Null for an unconfirmed price too. */
export function toLatestFigures(price: PriceResult): (LatestFigures & { priceUsd: number }) | null {
  if (price.priceUsd === null) return null;
  const { priceUsd, liquidityUsd, change24hPct = null, volume24hUsd = null } = price;
  return { priceUsd, liquidityUsd, change24hPct, volume24hUsd };
}

/** The week's closes of each token that a vendor answered for. It gives up at a failure, until the next refresh. */
export async function readSamples<Token extends TokenRef>(
  platform: Platform,
  tokens: readonly Token[],
  signal?: AbortSignal,
): Promise<Map<Token, Closes>> {
  const week = weekQuery(platform.now());
  const size = Math.floor(SAMPLES_PER_CALL / week.count);
  const found = new Map<Token, Closes>();
  for (const [chain, own] of Map.groupBy(tokens, (token): ChainId => token.chain)) {
    for (let at = 0; at < own.length; at += size) {
      const batch = own.slice(at, at + size);
      const router = marketRouter(platform, chain, { signal });
      const query = { chain, addresses: batch.map(({ address }) => address), ...week };
      const results = await router.first("samples", query).finally(router.close);
      const answer = results.find(isAnswered)?.answer;
      if (!answer && errorsOf(results).length > 0) return found;
      for (const token of batch) found.set(token, toCloses(answer?.get(token.address) ?? []));
    }
  }
  return found;
}

/** Rows are locked in one order, so two workers cannot deadlock. */
async function claimDue({ db, now }: Platform, tokens: readonly TokenRef[]): Promise<Claimed[]> {
  return db.$queryRaw<Claimed[]>`
    INSERT INTO token_trends AS trend (chain, token, tried_at)
    SELECT DISTINCT chain, address, ${now()}::timestamptz
    FROM json_to_recordset(${toJsonText(tokens)}::json) AS wanted (chain text, address text) ORDER BY chain, address
    ON CONFLICT (chain, token) DO UPDATE SET tried_at = EXCLUDED.tried_at
    WHERE trend.tried_at <= ${before(now(), REFRESH_MS)}
    RETURNING chain, token AS address, closes, sampled_at AS "sampledAt"`;
}

export async function pruneTrends({ db, now }: Platform): Promise<void> {
  await db.tokenTrend.deleteMany({ where: { triedAt: { lt: before(now(), TREND_DAYS * DAY_MS) } } });
}
