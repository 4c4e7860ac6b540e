import { expect, test, vi } from "vitest";
import { readPrices } from "@/lib/market/prices/prices";
import { testPlatform } from "../support/platform";
import { startVendors } from "../support/vendors/all";

test("prices come 30 to a call, and each vendor is asked only for what is still missing", async () => {
  await using vendors = await startVendors();
  const platform = await testPlatform(vendors.env);
  const tokens = Array.from({ length: 45 }, (_, n) =>
    vendors.add({
      chain: "base",
      address: `0x${String(n + 10).padStart(40, "a")}`,
      priceUsd: n + 1,
      isQuote: n === 3,
    }),
  );
  const last = tokens.at(-1);
  last.hasPool = false;

  // A token's first price is checked against a second source, and later ones only when they jump.
  await readPrices(platform, tokens);
  vendors.calls.length = 0;
  vendors.requests.length = 0;
  const priceOf = await readPrices(platform, [...tokens, ...tokens]);
  for (const token of tokens.slice(0, -1)) expect(priceOf(token).priceUsd).toBeCloseTo(token.priceUsd);
  expect(priceOf(last)).toEqual({ priceUsd: null, problem: "No vendor has a price." });
  // The two batches run at once, so their calls may come in any order.
  expect(vendors.calls.toSorted()).toEqual([
    "defillama_coins",
    "dexscreener",
    "dexscreener",
    "geckoterminal",
  ]);
  const lastResort = vendors.requests[vendors.calls.indexOf("defillama_coins")];
  expect(lastResort.url.pathname).toMatch(new RegExp(`/current/base:${last.address}$`));

  const down = () => ({ status: 500, json: {} });
  for (const [id, next] of [
    ["dexscreener", "GeckoTerminal"],
    ["geckoterminal", "DefiLlama"],
  ]) {
    vendors.override(id, down);
    expect((await readPrices(platform, tokens))(tokens[7])).toMatchObject({ priceUsd: 8, vendor: next });
  }
  vendors.override("defillama_coins", down);
  expect((await readPrices(platform, tokens))(tokens[7]).problem).toMatch(
    /DexScreener is failing.*DefiLlama is failing/,
  );
});

test.each([
  [5, false],
  [6, true],
])(
  "when %i tokens jump, the second vendor is asked before their pools have come: %s",
  async (count, isEarly) => {
    await using vendors = await startVendors();
    const platform = await testPlatform(vendors.env);
    const tokens = Array.from({ length: count }, (_, n) =>
      vendors.add({ chain: "base", address: `0x${String(n + 10).padStart(40, "a")}`, priceUsd: 2 }),
    );
    await readPrices(platform, tokens);
    for (const token of tokens) token.priceUsd = 1;
    const pools = Promise.withResolvers();
    let asked = 0;
    vendors.override("dexscreener", (own) => (asked++ === 0 ? own() : pools.promise.then(own)));
    vendors.calls.length = 0;

    const reading = readPrices(platform, tokens);
    const expected = [...Array(6).fill("dexscreener"), ...(isEarly ? ["geckoterminal"] : [])];
    await vi.waitFor(() => expect(vendors.calls.toSorted()).toEqual(expected), 5000);
    pools.resolve();
    const priceOf = await reading;
    for (const token of tokens) expect(priceOf(token)).toMatchObject({ priceUsd: 1, corroborated: true });
  },
);
