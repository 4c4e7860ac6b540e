import * as fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR_MS } from "@/lib/core/time";
import { positionKey } from "@/lib/portfolio/ledger/entries";
import { toPositions, toPositionsSince } from "@/lib/portfolio/ledger/positions";
import { matchTransfers } from "@/lib/portfolio/ledger/transfers";
import { COIN, ledger } from "./entries";

const replay = (...moves) => toPositions(ledger(...moves));
const B = { accountId: "B" };

test("a sale uses up the oldest lots first", () => {
  const [position] = replay(["trade", 10n, 100], ["trade", 10n, 300], ["trade", -15n, 450]);
  expect(position).toMatchObject({ amount: 5n, costUsd: 150, sales: [{ entry: { id: 3 }, gainUsd: 200 }] });
});

test("assets are kept apart by chain and address, not by symbol", () => {
  const positions = replay(
    ["trade", 1n, 1],
    ["trade", 2n, 1, { asset: "x" }],
    ["trade", 3n, 1, { chain: "base" }],
  );
  expect(positions.map((position) => position.amount)).toEqual([1n, 2n, 3n]);
});

test("what was bought elsewhere has an unknown cost, so its sale is not all profit", () => {
  const unknown = { amount: 0n, sales: [{ gainUsd: null }] };
  expect(replay(["trade", 10n, 100], ["trade", -25n, 500])).toMatchObject([{ ...unknown, overdrawn: 15n }]);
  expect(replay(["deposit", 10n, 400], ["trade", -10n, 500])).toMatchObject([unknown]);
});

test("a cost that the user states gives the sale its result", () => {
  const [position] = replay(["deposit", 10n, 400, { statedCostUsd: 120 }], ["trade", -5n, 500]);
  expect(position).toMatchObject({ costUsd: 60, sales: [{ gainUsd: 440 }] });
});

test("a lot with no known value makes the cost unknown until it is sold", () => {
  const bought = [
    ["trade", 10n],
    ["trade", 10n, 50],
  ];
  expect(replay(...bought)[0].costUsd).toBeNull();
  expect(replay(...bought, ["trade", -10n, 70])[0].costUsd).toBe(50);
});

test("a fee is a cost and a withdrawal is neither that nor a sale", () => {
  const [position] = replay(["trade", 10n, 100], ["fee", -1n, 12], ["withdrawal", -4n, 48]);
  expect(position).toMatchObject({ amount: 5n, costUsd: 50, sales: [], feesUsd: 12 });
});

test.each([
  [
    "the withdrawal",
    [
      ["withdrawal", -4n, 80],
      ["deposit", 4n, 80, B],
    ],
  ],
  [
    "the deposit",
    [
      ["deposit", 4n, 80, B],
      ["withdrawal", -4n, 80],
    ],
  ],
])("cost follows a transfer between own wallets when %s is seen first", (_, ends) => {
  expect(replay(["trade", 10n, 100], ...ends)).toMatchObject([
    { accountId: "A", amount: 6n, costUsd: 60, sales: [], feesUsd: 0 },
    { accountId: "B", amount: 4n, costUsd: 40 },
  ]);
});

test("lots from another wallet are sold in the order in which they were bought", () => {
  const [, to] = replay(
    ["trade", 10n, 100],
    ["trade", 10n, 200, B],
    ["trade", 10n, 300],
    ["trade", 10n, 400, B],
    ["withdrawal", -20n, 900],
    ["deposit", 20n, 900, B],
    ["trade", -35n, 2000, B],
  );
  expect(to.sales[0].lots.map(({ costUsd }) => costUsd)).toEqual([100, 200, 300, 200]);
});

test("a deposit goes by the purchase date that the user gave, and with none by its arrival", () => {
  const firstSold = (acquiredAt) => {
    const stated = { statedCostUsd: 7, correction: { cost: { amount: 10n, usd: 7, acquiredAt } } };
    return replay(["trade", 10n, 100], ["deposit", 10n, 1, stated], ["trade", -10n, 1])[0].sales[0]
      .knownCostUsd;
  };
  expect([firstSold(new Date(-HOUR_MS)), firstSold(null)]).toEqual([7, 100]);
});

test("of a transfer of the coin, only what went on the way is a fee", () => {
  const [from, to] = replay(
    ["trade", 1000n, 100, COIN],
    ["withdrawal", -505n, 101, COIN],
    ["deposit", 500n, 100, { ...COIN, ...B }],
  );
  expect([from.feesUsd, to.costUsd]).toEqual([1, 50]);
});

test.each([
  ["is larger", ["deposit", 101n, 1, B]],
  ["is much smaller", ["deposit", 80n, 1, B]],
  ["comes a day later", ["deposit", 100n, 1, { ...B, time: new Date(24 * HOUR_MS) }]],
  ["is in the same wallet", ["deposit", 100n, 1]],
])("a deposit that %s is no transfer", (_, deposit) => {
  expect(replay(["trade", 100n, 100], ["withdrawal", -100n, 1], deposit).at(-1).costUsd).toBeNull();
});

const wallet = fc.constantFrom("A", "B", "C");
const step = fc.record({
  does: fc.constantFrom("buy", "sell", "transfer", "fail", "deposit", "withdraw"),
  from: wallet,
  to: wallet,
  units: fc.bigInt(1n, 10n ** 24n),
  pct: fc.bigInt(1n, 100n),
  usd: fc.integer({ min: 1, max: 100_000 }),
  depositFirst: fc.boolean(),
});

test("amounts and cost are conserved over any order of buys, sells, transfers and failures", async () => {
  const property = fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
    const held = { A: 0n, B: 0n, C: 0n };
    const moves = [];
    const flows = { paid: 0, got: 0, fees: 0 };
    for (const [day, { does, from, to, units, pct, usd, depositFirst }] of steps.entries()) {
      const part = (held[from] * pct) / 100n;
      const move = (kind, amount, accountId = from, rest = {}) => {
        held[accountId] += amount;
        moves.push([kind, amount, usd, { accountId, time: new Date(day * 24 * HOUR_MS), ...rest }]);
      };
      if (does === "buy" || does === "deposit") {
        move(does === "buy" ? "trade" : does, units, from, { statedCostUsd: usd });
        flows.paid += usd;
      } else if (part === 0n) continue;
      else if (does === "transfer" && from !== to) {
        const ends = [() => move("withdrawal", -part), () => move("deposit", part - part / 50n, to)];
        for (const end of depositFirst ? ends.reverse() : ends) end();
        flows.fees += (usd * Number(part / 50n)) / Number(part);
      } else if (does === "sell") {
        move("trade", -part);
        flows.got += usd;
      } else {
        move(does === "fail" ? "fee" : "withdrawal", -part);
        flows.fees += does === "fail" ? usd : 0;
      }
    }

    const positions = replay(...moves);
    const total = (figure) => positions.flatMap(figure).reduce((sum, usd) => sum + (usd ?? Number.NaN), 0);
    for (const { accountId, amount, overdrawn } of positions)
      expect([amount, overdrawn]).toEqual([held[accountId], 0n]);
    const soldCost = flows.got - total(({ sales }) => sales.map(({ gainUsd }) => gainUsd));
    expect(total(({ costUsd, disposedCostUsd }) => [costUsd, disposedCostUsd]) + soldCost).toBeCloseTo(
      flows.paid,
      5,
    );
    expect(total(({ feesUsd }) => feesUsd)).toBeCloseTo(flows.fees, 5);
  });
  await fc.assert(property, { numRuns: 300 });
});

test("amounts are conserved even in a ledger that spends what it never saw come", async () => {
  const move = fc.tuple(
    fc.constantFrom(["trade", 1n], ["trade", -1n], ["deposit", 1n], ["withdrawal", -1n], ["fee", -1n]),
    fc.bigInt(1n, 30n),
    wallet,
  );
  const property = fc.property(fc.array(move, { maxLength: 40, size: "max" }), (moves) => {
    const entries = ledger(
      ...moves.map(([[kind, sign], units, accountId]) => [kind, sign * units, 1, { accountId }]),
    );
    for (const { accountId, amount, overdrawn } of toPositions(entries)) {
      const own = entries.filter((entry) => entry.accountId === accountId);
      expect(amount - overdrawn).toBe(own.reduce((sum, entry) => sum + entry.amount, 0n));
      expect(amount * overdrawn).toBe(0n);
    }
  });
  await fc.assert(property, { numRuns: 300 });
});

test("replaying only what has moved gives what replaying everything does", async () => {
  const transaction = fc.record({
    kind: fc.constantFrom("buy", "sell", "deposit", "withdrawal"),
    where: fc.record({
      accountId: wallet,
      asset: fc.constantFrom("x", "y", "z"),
      chain: fc.constantFrom("solana", "base"),
    }),
    units: fc.bigInt(9n, 11n),
  });
  const byKey = (positions) => new Map(positions.map((position) => [positionKey(position), position]));
  const transactions = fc.array(transaction, { maxLength: 40, size: "max" });
  const property = fc.property(transactions, transactions, fc.boolean(), (old, added, isCorrected) => {
    const moves = [...old, ...added].flatMap(({ kind, where, units }) => {
      const isTrade = kind === "buy" || kind === "sell";
      const shared = { ...where, origin: { signature: null }, time: new Date(0) };
      const amount = kind === "buy" || kind === "deposit" ? units : -units;
      return [
        [isTrade ? "trade" : kind, amount, 50, shared],
        ["fee", -1n, 2, { ...shared, ...COIN }],
      ];
    });
    const entries = ledger(...moves);
    const earlier = entries.slice(0, 2 * old.length);
    if (isCorrected && entries[0]) entries[0] = { ...entries[0], valueUsd: 7 };
    const since = toPositionsSince(
      { entries: earlier, positions: toPositions(earlier) },
      entries,
      matchTransfers(entries),
    );
    expect(byKey(since)).toEqual(byKey(toPositions(entries)));
  });
  await fc.assert(property);
});
