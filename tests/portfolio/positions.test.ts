import { expect, test } from "vitest";
import { toPositions } from "@/lib/portfolio/positions";

const asset = { chain: "solana", asset: "mint", symbol: "TKN", decimals: 0 };
const trade = (amount, valueUsd, day = 1) => ({
  ...asset,
  kind: "trade",
  amount,
  valueUsd,
  time: new Date(day),
});

test("a sale uses up the oldest lots first", () => {
  const [position] = toPositions([trade(10n, 100), trade(10n, 300), trade(-15n, 450, 7)]);
  expect(position).toMatchObject({ amount: 5n, costUsd: 150, sales: [{ time: new Date(7), gainUsd: 200 }] });
});

test("assets are kept apart by chain and address, not by symbol", () => {
  const positions = toPositions([
    trade(1n, 1),
    { ...trade(2n, 1), asset: "other" },
    { ...trade(3n, 1), chain: "base" },
  ]);
  expect(positions.map((position) => position.amount)).toEqual([1n, 2n, 3n]);
});

test("what was bought elsewhere has an unknown cost, so its sale is not all profit", () => {
  const [position] = toPositions([trade(10n, 100), trade(-25n, 500)]);
  expect(position).toMatchObject({ amount: 0n, costUsd: 0, sales: [{ gainUsd: null }] });
});

test("a lot with no known value makes the cost unknown until it is sold", () => {
  expect(toPositions([trade(10n, null), trade(10n, 50)])[0].costUsd).toBeNull();
  expect(toPositions([trade(10n, null), trade(10n, 50), trade(-10n, 70)])[0].costUsd).toBe(50);
});

test("a fee leaves the account without being a sale", () => {
  const [position] = toPositions([trade(10n, 100), { ...trade(-1n, 10), kind: "fee" }]);
  expect(position).toMatchObject({ amount: 9n, costUsd: 90, sales: [] });
});
