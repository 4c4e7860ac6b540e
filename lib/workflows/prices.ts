import { CHAINS, type Coin, type RealChainId } from "@/lib/core/chains";
import { isParleyError, ParleyError } from "@/lib/core/errors";
import { shortAddress, type TokenRef } from "@/lib/core/tokens";
import { inTurn, isAnswered, withCauses } from "@/lib/market/router";
import { PRICES_PER_CALL, type PricesQuery } from "@/lib/market/vendor";
import type { Platform } from "@/lib/platform/platform";
import { inquire, marketRouter } from "./market";
import { onChainTime } from "./practice-clock";

const NO_PRICE = "No vendor has a price.";

export interface FreshPrice {
  priceUsd: number;
  /** Of the deepest pool. */
  liquidityUsd: number | null;
  /** When the vendor was asked: a few seconds ago at most. */
  time: Date;
}

/** A price to fill at. Set `urgent` for a sell, which goes first in every rate limiter. Throws `no_price`. */
export async function readPrice(
  platform: Platform,
  ref: TokenRef,
  options: { urgent?: boolean; signal?: AbortSignal } = {},
): Promise<FreshPrice> {
  const { router, token } = inquire(await onChainTime(platform, ref.chain), ref, null, options);
  const outcomes = await router.first("price", token).finally(router.close);
  options.signal?.throwIfAborted();
  const found = outcomes.find(isAnswered);
  if (found) return { ...found.answer, time: found.time };
  throw new ParleyError(
    "no_price",
    withCauses(`No vendor has a price for ${shortAddress(token.address)}.`, outcomes),
  );
}

/** Null when no vendor has a price. */
export function tryPrice(platform: Platform, token: TokenRef, urgent = false): Promise<FreshPrice | null> {
  return readPrice(platform, token, { urgent }).catch((error: unknown) => {
    if (isParleyError(error)) return null;
    throw error;
  });
}

/** USDC counts as a dollar. */
export async function coinPrice(
  platform: Platform,
  chain: RealChainId,
  coin: Coin,
  urgent = false,
): Promise<number | null> {
  if (coin.address === CHAINS[chain].usdc.address) return 1;
  return (await tryPrice(platform, { chain, address: coin.address }, urgent))?.priceUsd ?? null;
}

/** A price and who gave it, or why there is none. */
export type PriceReading = (FreshPrice & { vendor: string }) | { priceUsd: null; problem: string };

/**
 * Prices many stored tokens in as few calls as the vendors allow, and gives the look-up. For watching and
 * valuing: a fill needs `readPrice`. Pass a session for practice tokens, which follow their owner's clock.
 */
export async function readPrices(
  platform: Platform,
  tokens: readonly TokenRef[],
  signal?: AbortSignal,
): Promise<(token: TokenRef) => PriceReading> {
  const batches = [...Map.groupBy(tokens, ({ chain }) => chain)].flatMap(([chain, own]) => {
    // Sorted, so that the same tokens make the same calls and share the replies.
    const all = [...new Set(own.map(({ address }) => address))].sort();
    return Array.from({ length: Math.ceil(all.length / PRICES_PER_CALL) }, (_, batch) => ({
      chain,
      addresses: all.slice(batch * PRICES_PER_CALL, (batch + 1) * PRICES_PER_CALL),
    }));
  });
  const readings = new Map(
    (await Promise.all(batches.map((batch) => readBatch(platform, batch, signal)))).flat(),
  );
  signal?.throwIfAborted();
  return ({ chain, address }) => readings.get(`${chain} ${address}`) ?? { priceUsd: null, problem: NO_PRICE };
}

/** Each vendor is asked only for what those before it did not have. */
async function readBatch(
  platform: Platform,
  { chain, addresses }: PricesQuery,
  signal?: AbortSignal,
): Promise<[key: string, PriceReading][]> {
  const router = marketRouter(await onChainTime(platform, chain), chain, { signal });
  const found = new Map<string, PriceReading>();
  const missing = (): string[] => addresses.filter((address) => !found.has(address));
  const attempts = router.line("prices", chain).map((ask) => async () => {
    const outcome = await ask({ chain, addresses: missing() });
    if (!isAnswered(outcome)) return outcome;
    for (const address of missing()) {
      const price = outcome.answer.get(address);
      if (price) found.set(address, { ...price, time: outcome.time, vendor: outcome.vendor });
    }
    return outcome;
  });
  const outcomes = await inTurn(attempts, () => missing().length === 0).finally(router.close);
  const none = { priceUsd: null, problem: withCauses(NO_PRICE, outcomes) };
  return addresses.map((address) => [`${chain} ${address}`, found.get(address) ?? none]);
}
