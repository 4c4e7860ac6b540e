import type { Trend } from "@/lib/core/market/trend";
import type { WatchlistRow, WatchlistView } from "@/lib/core/monitoring/watchlist";
import { readTrends } from "@/lib/market/trends/read-trends";
import type { Session } from "@/lib/platform/session";
import { readLatestVerdicts } from "@/lib/runs/latest-verdicts";
import { readWatchlist } from "./watchlist";

type Priced = WatchlistView & { trend: Trend };

/** The watchlist with each token's market and latest verdict. It waits for no network. */
export async function readWatchlistRows(session: Session): Promise<WatchlistRow[]> {
  return withVerdicts(session, await readPriced(session));
}

/** The watched tokens that moved most in 24 hours, up or down. Those with no known move come last. */
export async function readMovers(session: Session, limit: number): Promise<WatchlistRow[]> {
  const size = ({ trend }: Priced): number =>
    trend.change24hPct === null ? -1 : Math.abs(trend.change24hPct);
  const priced = await readPriced(session);
  return withVerdicts(session, priced.sort((a, b) => size(b) - size(a)).slice(0, limit));
}

async function readPriced(session: Session): Promise<Priced[]> {
  const entries = await readWatchlist(session);
  const trendOf = await readTrends(
    session,
    entries.map(({ token }) => token),
  );
  return entries.map((entry) => {
    const { token, watch } = entry;
    const trend = trendOf(token);
    // The watcher's price is the fresher, for as long as it has one.
    const priceUsd = (watch.problem === null ? watch.priceUsd : null) ?? trend.priceUsd;
    return { ...entry, trend: { ...trend, priceUsd } };
  });
}

async function withVerdicts(session: Session, entries: Priced[]): Promise<WatchlistRow[]> {
  if (entries.length === 0) return [];
  const verdictOf = await readLatestVerdicts(
    session,
    entries.map(({ token }) => token),
  );
  return entries.map((entry) => ({ ...entry, verdict: verdictOf(entry.token) }));
}
