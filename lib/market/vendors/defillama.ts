import { z } from "zod";
import { ParleyError } from "@/lib/core/errors";
import type { Series } from "@/lib/core/market/candles";
import type { TokenRef } from "@/lib/core/market/tokens";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/core/time";
import { type HttpReply, MEGABYTE } from "@/lib/platform/http";
import { Numeric } from "../numeric";
import { fromSamples, lastBoundary } from "../series";
import { askService, priceTtlMs, probeToken, type Service } from "../service";
import { slugOf } from "../slugs";
import type {
  CandleQuery,
  DataQuery,
  ExternalVendor,
  Point,
  Price,
  PricesQuery,
  ProtocolHistory,
  VendorCall,
} from "../vendor";

const API: Service = {
  id: "defillama",
  name: "DefiLlama",
  origin: "https://api.llama.fi",
  callsPerMinute: 120,
};
const COINS: Service = { ...API, id: "defillama_coins", origin: "https://coins.llama.fi" };

/** Its prices are samples, often minutes old. An older or more doubtful one than this is no price to fill at. */
const MAX_SAMPLE_AGE_MS = MINUTE_MS;
const MAX_CROSSCHECK_AGE_MS = 5 * MINUTE_MS;
const MIN_CONFIDENCE = 0.9;

const Protocols = z
  .array(z.object({ slug: z.string(), address: z.string().nullish(), parentProtocol: z.string().nullish() }))
  .transform((protocols) => protocols.filter(({ address }) => address));

const Tvl = z.object({ tvl: z.array(z.object({ date: z.number(), totalLiquidityUSD: Numeric })).nullish() });
const Fees = z.object({ totalDataChart: z.array(z.tuple([z.number(), Numeric])) });

const Sample = z.object({ timestamp: z.number(), price: z.number() });
const Prices = z.object({ coins: z.record(z.string(), Sample.extend({ confidence: Numeric })) });
const Charts = z.object({
  coins: z.record(z.string(), z.object({ prices: z.array(Sample.extend({ confidence: Numeric })) })),
});

const coinOf = ({ chain, address }: TokenRef): string => `${slugOf("defillama", chain)}:${address}`;

/** An unknown slug is HTTP 400. */
const isAbsent = ({ status }: HttpReply): boolean => status === 400 || status === 404;
const LARGE = { maxBytes: 64 * MEGABYTE, condense: true };
const HISTORY = { ...LARGE, ttlMs: HOUR_MS, isAbsent };

/** There is no look-up by token. Where several versions of a protocol share one, their parent has the totals. */
export async function protocolSlugs(call: VendorCall, token: TokenRef): Promise<string[]> {
  const protocols = await askService(call, API, {
    path: "/protocols",
    schema: Protocols,
    ttlMs: 12 * HOUR_MS,
    memoise: true,
    ...LARGE,
  });
  const spellings = [coinOf(token), ...(token.chain === "ethereum" ? [token.address] : [])];
  const own = (protocols ?? []).filter(({ address }) =>
    spellings.includes((token.chain === "solana" ? address : address?.toLowerCase()) ?? ""),
  );
  const parent = own.find(({ parentProtocol }) => parentProtocol)?.parentProtocol?.replace("parent#", "");
  return [parent, own.length === 1 || !parent ? own[0]?.slug : undefined].flatMap((slug) => slug ?? []);
}

async function readTvl(call: VendorCall, slug: string): Promise<Point[]> {
  const reply = await askService(call, API, { ...HISTORY, path: `/protocol/${slug}`, schema: Tvl });
  return (reply?.tvl ?? []).flatMap(({ date, totalLiquidityUSD: value }) =>
    value === null ? [] : { time: date * 1000, value },
  );
}

/** A day's fees are stamped with its start, but known only at its end. */
async function readFees(call: VendorCall, slug: string, dataType: string): Promise<Point[]> {
  const query = { dataType, excludeTotalDataChartBreakdown: "true" };
  const reply = await askService(call, API, {
    ...HISTORY,
    path: `/summary/fees/${slug}`,
    query,
    schema: Fees,
  });
  return (reply?.totalDataChart ?? []).flatMap(([day, value]) =>
    value === null ? [] : { time: day * 1000 + DAY_MS - 1, value },
  );
}

async function protocol(call: VendorCall, token: TokenRef): Promise<ProtocolHistory | null> {
  for (const slug of (await protocolSlugs(call, token)).map(encodeURIComponent)) {
    const results = await Promise.allSettled([
      readTvl(call, slug),
      readFees(call, slug, "dailyFees"),
      readFees(call, slug, "dailyRevenue"),
    ]);
    const [tvl = [], fees = [], revenue = []] = results.map((result) =>
      result.status === "fulfilled" ? result.value : [],
    );
    if (tvl.length + fees.length > 0) return { tvl, fees, revenue };
    const failure = results.find((result) => result.status === "rejected");
    if (failure) throw failure.reason;
  }
  return null;
}

async function candles(call: VendorCall, query: CandleQuery): Promise<Series | null> {
  const intervalMs = Math.max(query.intervalMs, HOUR_MS);
  // It answers with the nearest sample, which may be later than asked for, so each is asked for a little before its close.
  const end = (lastBoundary(query.asOf, intervalMs) - 10 * MINUTE_MS) / 1000;
  const reply = await askService(call, COINS, {
    path: `/chart/${coinOf(query)}`,
    query: { end, span: 365, period: intervalMs < DAY_MS ? "1h" : "1d" },
    schema: Charts,
    ttlMs: 15 * MINUTE_MS,
  });
  const samples = reply?.coins[coinOf(query)]?.prices.map(({ timestamp, price }) => ({
    time: timestamp * 1000,
    value: price,
  }));
  return samples ? fromSamples(samples, intervalMs) : null;
}

async function history(
  call: VendorCall,
  { chain, moments }: DataQuery<"history">,
): Promise<Map<string, Point[]>> {
  const asked = [...Map.groupBy(moments, ({ address }) => address)];
  const coins = asked.map(([address, own]) => [
    coinOf({ chain, address }),
    own.map(({ time }) => time / 1000),
  ]);
  const reply = await askService(call, COINS, {
    path: "/batchHistorical",
    query: { coins: JSON.stringify(Object.fromEntries(coins)) },
    schema: Charts,
    ttlMs: 0,
    // Only imports ask, and they can wait.
    spare: 30,
  });
  if (!reply) throw new ParleyError("service_refused", "DefiLlama did not give past prices (HTTP 404).");
  return pointsByAddress(
    reply,
    chain,
    asked.map(([address]) => address),
  );
}

async function samples(
  call: VendorCall,
  { chain, addresses, end, stepMs, count }: DataQuery<"samples">,
): Promise<Map<string, Point[]> | null> {
  const reply = await askService(call, COINS, {
    path: `/chart/${addresses.map((address) => coinOf({ chain, address })).join(",")}`,
    query: { end: end / 1000, span: count, period: `${stepMs / HOUR_MS}h` },
    schema: Charts,
    ttlMs: 0,
    // Only sparklines ask, and they can wait.
    spare: 60,
  });
  return reply && pointsByAddress(reply, chain, addresses);
}

function pointsByAddress(
  { coins }: z.infer<typeof Charts>,
  chain: TokenRef["chain"],
  addresses: string[],
): Map<string, Point[]> {
  return new Map(
    addresses.map((address) => [
      address,
      (coins[coinOf({ chain, address })]?.prices ?? [])
        .filter(({ price, confidence }) => price > 0 && (confidence ?? 1) >= MIN_CONFIDENCE)
        .map(({ timestamp, price }) => ({ time: timestamp * 1000, value: price })),
    ]),
  );
}

async function latestSamples(
  call: VendorCall,
  tokens: TokenRef[],
  ttlMs = priceTtlMs(call),
): Promise<z.infer<typeof Prices>["coins"]> {
  const reply = await askService(call, COINS, {
    path: `/prices/current/${tokens.map(coinOf).join(",")}`,
    schema: Prices,
    ttlMs,
  });
  return reply?.coins ?? {};
}

async function prices(call: VendorCall, { chain, addresses }: PricesQuery): Promise<Map<string, Price>> {
  const tokens = addresses.map((address) => ({ chain, address }));
  const samples = await latestSamples(call, tokens);
  const found = new Map<string, Price>();
  for (const token of tokens) {
    const fresh = priceWithin(call, samples[coinOf(token)], MAX_SAMPLE_AGE_MS);
    if (fresh) found.set(token.address, fresh);
  }
  return found;
}

function priceWithin(
  { now }: VendorCall,
  sample: z.infer<typeof Prices>["coins"][string] | undefined,
  maxAgeMs: number,
): Price | null {
  if (!sample || sample.price <= 0 || (sample.confidence ?? 1) < MIN_CONFIDENCE) return null;
  const isFresh = now().getTime() - sample.timestamp * 1000 <= maxAgeMs;
  return isFresh ? { priceUsd: sample.price, liquidityUsd: null } : null;
}

async function crosscheck(call: VendorCall, token: TokenRef): Promise<Price | null> {
  const samples = await latestSamples(call, [token], MINUTE_MS);
  return priceWithin(call, samples[coinOf(token)], MAX_CROSSCHECK_AGE_MS);
}

async function price(call: VendorCall, { chain, address }: TokenRef): Promise<Price | null> {
  return (await prices(call, { chain, addresses: [address] })).get(address) ?? null;
}

export const defiLlama: ExternalVendor = {
  ...API,
  supplies: "Value locked, fees, revenue and prices of any age",
  credit: { text: "Protocol data from DefiLlama", url: "https://defillama.com" },
  probe: async (call) => Object.values(await latestSamples(call, [probeToken("ethereum")]))[0] ?? null,
  answers: { protocol, candles, price, prices, crosscheck, history, samples },
};
