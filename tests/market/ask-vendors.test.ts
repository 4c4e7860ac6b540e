import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { askVendorPrices } from "@/lib/market/prices/ask-vendors";
import { FALLBACK_MS } from "@/lib/market/router";

test("a price that slow pools change is put to the third vendor, though the second agreed with the batch", async () => {
  const addresses = ["a", "b", "c", "d", "e", "f"];
  const time = new Date();
  const inBatch = (vendor, price) => ({
    vendor,
    ask: async (query) => ({
      vendor,
      time,
      answer: new Map(query.addresses.map((address) => [address, price])),
    }),
  });
  const sources = {
    prices: [
      inBatch("First", { priceUsd: 0.84, onePoolOnly: true }),
      inBatch("Second", { priceUsd: 0.9 }),
      inBatch("Third", { priceUsd: 0.6 }),
    ],
    price: [
      {
        vendor: "First",
        ask: () => sleep(FALLBACK_MS + 100, { vendor: "First", time, answer: { priceUsd: 0.6 } }),
      },
    ],
  };
  const last = new Map(addresses.map((address) => [address, { priceUsd: 1, time, doubtedSince: null }]));
  const { prices } = await askVendorPrices(
    { inOrder: (kind) => sources[kind] },
    { chain: "base", addresses, batch: true, last: Promise.resolve(last) },
  );
  expect(prices.get("a")).toMatchObject({ priceUsd: 0.6, corroborated: true });
  expect(prices.get("f")).toMatchObject({ priceUsd: 0.84, corroborated: true });
});
