import type { ChainId } from "@/lib/core/market/chains";
import { errorsOf, isAnswered, type VendorResult, type VendorRouter, withFallback } from "../router";
import type { Price } from "../vendor";
import {
  type CheckedPrice,
  checkPrice,
  confirms,
  type LastPrice,
  needsSecondSource,
  type VendorPrice,
} from "./confirm-price";

/** The most tokens of one batch whose pools are read one by one, which keeps a market-wide move within the rate limit. */
const MAX_POOL_READS = 5;

/** A way to ask one vendor for some tokens' prices, by address. */
interface Source {
  vendor: string;
  ask(addresses: string[], confirming: boolean): Promise<VendorResult<Map<string, Price>>>;
}

interface PriceRequest {
  chain: ChainId;
  addresses: string[];
  /** Uses the vendors' routes for many tokens at once. Otherwise there is one address. */
  batch: boolean;
  /** By address. Null on a simulated chain, whose one vendor is the market itself. */
  last: Promise<ReadonlyMap<string, LastPrice>> | null;
}

export interface VendorPrices {
  /** By address. */
  prices: Map<string, CheckedPrice>;
  /** They explain the tokens that are left out. */
  results: VendorResult<unknown>[];
}

/** Checks each price against the last one. With no jump, a vendor is asked only for what those before it did not have. */
export async function askVendorPrices(router: VendorRouter, request: PriceRequest): Promise<VendorPrices> {
  const { chain, addresses, batch } = request;
  const sources = batch ? batchSources(router, chain) : singleSources(router, chain);
  const [{ found, results }, last] = await Promise.all([askUntilPriced(sources, addresses), request.last]);
  const lastOf = (address: string): LastPrice | null => last?.get(address) ?? null;
  const doubtful = (): [string, VendorPrice][] =>
    last ? [...found].filter(([address, price]) => needsSecondSource(price, lastOf(address))) : [];

  // A batch may show one pool for each token, and the vendor's other pools are the cheapest check on it.
  const unchecked = batch ? doubtful().filter(([, price]) => price.onePoolOnly) : [];
  // Those that the last round left without a price go first, or the same few would take every turn.
  const wasPriced = (address: string): number => Number(lastOf(address)?.doubtedSince === null);
  unchecked.sort(([a], [b]) => wasPriced(a) - wasPriced(b));
  const toRead = unchecked.slice(0, MAX_POOL_READS);
  const poolsRead = Promise.all(
    toRead.map(async ([address, { vendor }]) => {
      const own = singleSources(router, chain).filter((source) => source.vendor === vendor);
      const price = (await askUntilPriced(own, [address])).found.get(address);
      if (price) found.set(address, price);
    }),
  );
  // If the pools cannot clear every doubt, as in a crash, a second vendor is needed anyway and is asked at once.
  if (doubtful().length === toRead.length) await poolsRead;
  const [seconds] = await Promise.all([askSecondSources(sources, doubtful, lastOf, poolsRead), poolsRead]);

  const prices = new Map<string, CheckedPrice>();
  for (const [address, price] of found) {
    const others = { prices: seconds.heard.get(address) ?? [], anyFailed: seconds.anyFailed };
    const trusted = { ...price, corroborated: true, doubt: null };
    prices.set(address, last ? checkPrice(price, lastOf(address), others) : trusted);
  }
  return { prices, results };
}

function batchSources(router: VendorRouter, chain: ChainId): Source[] {
  return router.inOrder("prices", chain).map(({ vendor, ask }) => ({
    vendor,
    ask: (addresses, confirming) => ask({ chain, addresses, confirming }),
  }));
}

function singleSources(router: VendorRouter, chain: ChainId): Source[] {
  return router.inOrder("price", chain).map(({ vendor, ask }) => ({
    vendor,
    async ask([address = ""]) {
      const result = await ask({ chain, address });
      return isAnswered(result) ? { ...result, answer: new Map([[address, result.answer]]) } : result;
    },
  }));
}

function pricesIn(result: VendorResult<Map<string, Price>>, addresses: string[]): [string, VendorPrice][] {
  if (!isAnswered(result)) return [];
  const { answer, vendor, time } = result;
  return addresses.flatMap((address) => {
    const price = answer.get(address);
    return price ? [[address, { ...price, vendor, time }]] : [];
  });
}

async function askUntilPriced(
  sources: Source[],
  addresses: string[],
): Promise<{ found: Map<string, VendorPrice>; results: VendorResult<unknown>[] }> {
  const found = new Map<string, VendorPrice>();
  const missing = (): string[] => addresses.filter((address) => !found.has(address));
  const attempts = sources.map(({ ask }) => async () => {
    const result = await ask(missing(), false);
    for (const [address, price] of pricesIn(result, missing())) found.set(address, price);
    return result;
  });
  return { found, results: await withFallback(attempts, () => missing().length === 0) };
}

/** Asks the other vendors in turn about each suspect price, until one agrees with it. Those prices are final after `poolsRead`. */
async function askSecondSources(
  sources: Source[],
  doubtful: () => [string, VendorPrice][],
  lastOf: (address: string) => LastPrice | null,
  poolsRead: Promise<unknown>,
): Promise<{ heard: Map<string, VendorPrice[]>; anyFailed: boolean }> {
  const heard = new Map<string, VendorPrice[]>(doubtful().map(([address]) => [address, []]));
  const open = (): [string, VendorPrice][] =>
    doubtful().filter(
      ([address, first]) => !heard.get(address)?.some((second) => confirms(second, first, lastOf(address))),
    );
  let isAnyHeard = false;
  const attempts = sources.map(({ vendor, ask }) => async (): Promise<VendorResult<unknown>> => {
    // What a vendor confirms can be told only from the final prices.
    if (isAnyHeard) await poolsRead;
    const addresses = open().flatMap(([address, first]) => (first.vendor === vendor ? [] : address));
    if (addresses.length === 0) return { vendor, answer: null, error: null };
    // A token that has no last price is not urgent, so it gets only the vendor's ordinary share of the rate limit.
    const result = await ask(addresses, addresses.some(lastOf));
    for (const [address, price] of pricesIn(result, addresses)) heard.get(address)?.push(price);
    isAnyHeard ||= isAnswered(result);
    if (isAnyHeard) await poolsRead;
    return result;
  });
  const results = await withFallback(attempts, () => open().length === 0);
  return { heard, anyFailed: errorsOf(results).length > 0 };
}
