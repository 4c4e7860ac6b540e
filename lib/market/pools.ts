import { plainLine } from "@/lib/core/text";
import { DAY_MS } from "@/lib/core/time";
import type { Listing, Named, Pool, Price } from "./vendor";

/** A pool whose day's volume is under this share of the busiest pool's is not where the token trades. */
const IDLE_SHARE = 0.01;

/**
 * The deepest pool in use. Reported depth alone would not do: a drained pool keeps its last figure,
 * and a pool against a worthless token can claim any.
 */
export function deepestPool(pools: readonly Pool[]): Pool | null {
  const priced = pools.filter((pool) => pool.priceUsd !== null);
  const busiest = Math.max(...priced.map((pool) => pool.volume24hUsd ?? 0));
  const inUse = priced.filter((pool) => (pool.volume24hUsd ?? 0) >= busiest * IDLE_SHARE);
  return inUse.toSorted((a, b) => (b.liquidityUsd ?? 0) - (a.liquidityUsd ?? 0))[0] ?? null;
}

export function oldestPool(pools: readonly Pool[]): Pool | null {
  const dated = pools.filter((pool) => pool.createdAt !== null);
  const byAge = (a: Pool, b: Pool): number =>
    Number(a.createdAt) - Number(b.createdAt) || a.address.localeCompare(b.address);
  return dated.toSorted(byAge)[0] ?? null;
}

export function ageDays(pool: Pool | null, asOf: Date): number | null {
  return pool?.createdAt ? Math.max(0, asOf.getTime() - pool.createdAt) / DAY_MS : null;
}

export function priceOf(listing: Listing | null): Price | null {
  const pool = deepestPool(listing?.pools ?? []);
  return pool?.priceUsd ? { priceUsd: pool.priceUsd, liquidityUsd: pool.liquidityUsd } : null;
}

export function pricesOf(listings: readonly Listing[]): Map<string, Price> {
  return new Map(
    listings.flatMap((listing) => {
      const price = priceOf(listing);
      return price ? [[listing.address, price] as const] : [];
    }),
  );
}

/** Joins listings of the same token, as come from reading a list of pools one by one. */
export function byToken(listings: readonly Listing[]): Listing[] {
  const groups = Map.groupBy(listings, ({ chain, address }) => `${chain} ${address}`);
  return [...groups.values()].flatMap((group) =>
    group[0] ? { ...group[0], pools: group.flatMap(({ pools }) => pools) } : [],
  );
}

/** A token's creator chooses its symbol and name. */
export function tidyNames({ symbol, name }: { symbol?: string | null; name?: string | null }): Named {
  const tidySymbol = plainLine(symbol ?? "", 20) || "?";
  return { symbol: tidySymbol, name: plainLine(name ?? "", 60) || tidySymbol };
}
