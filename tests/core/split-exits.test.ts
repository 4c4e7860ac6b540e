import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sumUnits } from "@/lib/core/sum";
import { followsPlan, splitExits, unfundedBy, unplacedSlices } from "@/lib/core/trading/split-exits";
import { fillCause, NO_TERMS } from "@/lib/core/trading/standing-orders";

const LIMITS = { name: "Limits", stops: false, minOrderUsd: 0 };
const STOPS = { name: "Stops", stops: true, minOrderUsd: 10 };

const planOf = (shares, levels = {}) => ({
  stopUsd: 1.5,
  trailPct: null,
  trailUsd: null,
  soldPct: 0,
  targets: shares.map((sellPct, index) => ({ priceUsd: 3 + index, sellPct, state: "open" })),
  ...levels,
});
const split = (plan, venue, { amount = 100n, priceUsd = 2 } = {}) =>
  splitExits(plan, { amount, decimals: 0, priceUsd }, venue);
const slice = (amountIn, terms) => ({ amountIn, terms: { ...NO_TERMS, ...terms } });

test("each target carries the stop where the venue has stops, and a limit order never does", () => {
  expect(split(planOf([40, 30]), STOPS).slices).toEqual([
    slice(40n, { targetUsd: 3, stopUsd: 1.5 }),
    slice(30n, { targetUsd: 4, stopUsd: 1.5 }),
    slice(30n, { stopUsd: 1.5 }),
  ]);
  expect(split(planOf([25], { soldPct: 50 }), LIMITS).slices).toEqual([slice(50n, { targetUsd: 3 })]);
});

test("a target that is too small or already reached stays an alert, and its tokens keep the stop", () => {
  const { slices, notes } = split(planOf([50, 2]), STOPS, { priceUsd: 3.2 });
  expect(slices).toEqual([slice(100n, { stopUsd: 1.5 })]);
  expect(notes).toEqual([
    expect.stringContaining("already there"),
    expect.stringContaining("smallest order"),
  ]);
});

test("a trailing stop is placed only where it would start no lower than the plan's stop stands", () => {
  const plan = planOf([], { trailPct: 10, trailUsd: 1.8 });
  expect(split(plan, STOPS).slices).toEqual([slice(100n, { trailPct: 10 })]);
  expect(split(plan, STOPS, { priceUsd: 1.85 }).slices).toEqual([slice(100n, { stopUsd: 1.8 })]);
});

test("a stop that trails only after a target is placed as the fixed stop that it is until then", () => {
  const plan = planOf([50], { stopUsd: 1.8, trailPct: 10, trailUsd: null });
  expect(split(plan, STOPS).slices[1]).toEqual(slice(50n, { stopUsd: 1.8 }));
});

test("the slices cover the whole position to the last unit, and only what is free and missing is offered", async () => {
  const property = fc.property(fc.bigInt(1000n, 10n ** 30n), fc.bigInt(0n, 1000n), (amount, added) => {
    const plan = planOf([100 / 3, 100 / 3, 100 / 3]);
    const { slices } = split(plan, STOPS, { amount });
    expect([slices.length, sumUnits(slices.map(({ amountIn }) => amountIn))]).toEqual([3, amount]);
    const more = unplacedSlices(split(plan, STOPS, { amount: amount + added }).slices, slices, added);
    expect(sumUnits(more.map(({ amountIn }) => amountIn))).toBe(added);
  });
  await fc.assert(property);
});

test("an order is out of date once the plan's stop or target has moved", () => {
  const terms = { ...NO_TERMS, targetUsd: 3, stopUsd: 1.5 };
  const plans = [
    planOf([50]),
    planOf([50], { stopUsd: 2 }),
    planOf([]),
    planOf([50], { trailPct: 5, trailUsd: 1.57 }),
    planOf([50], { trailPct: 5, trailUsd: 1.59 }),
  ];
  expect(plans.map((plan) => followsPlan(terms, plan, STOPS))).toEqual([true, false, false, true, false]);
  expect([1.2, 2.9].map((priceUsd) => fillCause(terms, priceUsd))).toEqual(["stop", "target"]);
});

test("a sale leaves the furthest targets unfunded first", () => {
  const sells = [4, 3].map((targetUsd) => ({ remaining: "50", terms: { targetUsd } }));
  expect([100n, 99n, 49n].map((left) => unfundedBy(sells, left).length)).toEqual([0, 1, 2]);
  expect(unfundedBy(sells, 50n)).toEqual([sells[0]]);
});
