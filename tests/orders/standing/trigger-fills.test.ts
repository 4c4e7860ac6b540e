import { expect, test } from "vitest";
import { SOL } from "@/lib/core/market/chains";
import { NO_LEVELS } from "@/lib/core/monitoring/watch";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/core/time";
import { alertOnOutdatedOrders } from "@/lib/monitoring/stop-alerts/outdated-orders";
import { draftExits } from "@/lib/orders/standing/protect";
import { withdrawTriggerOrder } from "@/lib/orders/standing/trigger/cancel";
import { saveExitPlan } from "@/lib/portfolio/exit-plans/exit-plans";
import { expectCode } from "@/tests/support/desk";
import { USDC, WSOL } from "@/tests/support/solana/addresses";
import { HELD, openTriggerDesk } from "./trigger-desk";

const PAIR = { stopUsd: 1.8, targetUsd: 2.5 };

test.each([
  ["a stop", { stopUsd: 1.8 }, [1.81, 1.75], 175_000_000n, "sold at its stop"],
  ["a target", { targetUsd: 2.5 }, [1, 2.6], 260_000_000n, "sold at its target"],
  ["the stop of a pair", PAIR, [2.4, 1.7], 170_000_000n, "sold at its stop"],
  ["a trailing stop", { trailPct: 10 }, [3, 2.71, 2.6], 260_000_000n, "sold at its stop"],
  ["a limit buy", { entryUsd: 1.7 }, [1.71, 1.6], 62_500_000n, "bought at its limit"],
])(
  "%s fills with no call to Jupiter, as one trade for the chain's amounts",
  async (_, terms, prices, amountOut, said) => {
    const { trigger, place, poll, movePrice, entries, alerts, expectLedgerExplained } =
      await openTriggerDesk();
    const { id } = await place(terms);
    const calls = trigger.requests.length;
    for (const price of prices) {
      expect(await poll(id)).toMatchObject({ status: "open", fills: [] });
      movePrice(price);
    }
    // The wallet is read before the fill is known, and the order is polled twice at once.
    await entries();
    await Promise.all([poll(id), poll(id)]);
    const fills = [{ amountIn: `${HELD}`, amountOut: `${amountOut}` }];
    expect(await poll(id)).toMatchObject({ status: "filled", held: "0", fills, problem: null });
    expect(await poll(id)).toMatchObject({ final: true });
    expect((await entries()).filter(({ kind }) => kind === "trade")).toHaveLength(2);
    expect((await alerts()).map(({ title }) => title)).toEqual([expect.stringContaining(said)]);
    expect(trigger.requests).toHaveLength(calls);
    await expectLedgerExplained();
  },
);

test("a fill's alert counts a scaled token as wallets show it", async () => {
  const { token, place, poll, movePrice, alerts } = await openTriggerDesk();
  const { id } = await place({ stopUsd: 1.8 }, { coin: { ...token, multiplier: 1.5 } });
  movePrice(1.75);
  await poll(id);
  expect((await alerts()).at(-1).body).toContain("traded 150 TKN for 175 USDC. The price was $1.167.");
});

test("SOL is deposited, sold in part, withdrawn and bought, apart from its own fees and rent", async () => {
  const { trigger, place, poll, withdraw, movePrice, expectLedgerExplained } = await openTriggerDesk();
  const sell = await place({ stopUsd: 90 }, { coin: SOL, amountIn: 2n * 10n ** 9n });
  await expectLedgerExplained();
  trigger.fill(trigger.orders[0], { amount: 10n ** 9n });
  expect((await withdraw(sell.id)).fills).toMatchObject([{ amountIn: "1000000000", amountOut: "100000000" }]);

  const buy = await place({ entryUsd: 90 }, { coin: SOL });
  movePrice(80, WSOL);
  expect((await poll(buy.id)).fills).toMatchObject([{ amountIn: `${HELD}`, amountOut: "1250000000" }]);
  for (const { id } of [sell, buy, sell, buy]) await poll(id);
  await expectLedgerExplained();
});

test("a partial fill stays open, and its proceeds are not lost while they wait in the vault", async () => {
  const { trigger, place, poll, entries, expectLedgerExplained } = await openTriggerDesk();
  const { id } = await place(PAIR);
  const [order] = trigger.orders;
  trigger.fill(order, { amount: HELD / 4n, pay: false });
  expect(await poll(id)).toMatchObject({
    status: "open",
    held: "75000000",
    remaining: "75000000",
    problem: null,
  });
  trigger.ahead = 11 * MINUTE_MS;
  expect((await poll(id)).problem).toContain("has not yet sent the USDC");
  expect((await entries()).map(({ kind }) => kind)).not.toContain("withdrawal");

  trigger.payOut(order);
  expect(await poll(id)).toMatchObject({ problem: null });
  trigger.fill(order, { direct: true });
  expect(await poll(id)).toMatchObject({
    status: "filled",
    final: true,
    fills: [{}, { amountOut: "150000000" }],
  });
  await expectLedgerExplained();
});

test("strangers' transfers and a withdrawal made elsewhere are not fills", async () => {
  const { chain, trigger, token, wallet, place, poll, entries } = await openTriggerDesk();
  const { id } = await place(PAIR);
  const [order] = trigger.orders;
  for (let n = 0; n < 25; n++) trigger.donate(order.account, token.address, 1n);
  trigger.donate(chain.tokens.accountOf(wallet.address, USDC), USDC, 180_000_000n);
  expect(await poll(id)).toMatchObject({ status: "open", held: `${HELD}`, fills: [] });

  trigger.refund(order);
  expect(await poll(id)).toMatchObject({
    status: "cancelled",
    held: "0",
    fills: [],
    final: true,
    problem: null,
  });
  expect((await entries()).map(({ kind }) => kind)).not.toContain("trade");
});

test("funds that leave for nothing are reported, and are no sale", async () => {
  const { trigger, place, poll, alerts } = await openTriggerDesk();
  const { id } = await place(PAIR);
  trigger.lose(trigger.orders[0], HELD);
  expect(await poll(id)).toMatchObject({ status: "failed", fills: [], held: "0" });
  expect((await alerts()).at(-1).body).toContain("neither they nor any proceeds reached your wallet");
});

test("a node that fails or lags loses no fill", async () => {
  const { chain, place, poll, movePrice, entries, expectLedgerExplained } = await openTriggerDesk();
  const { id } = await place(PAIR);
  movePrice(1.7);
  const empty = (result) => () => ({ json: { jsonrpc: "2.0", id: 1, result } });
  for (const [method, fault] of [
    ["getSignaturesForAddress", empty([])],
    ["getTransaction", empty(null)],
    ["getTransaction", () => ({ status: 500, json: {} })],
  ]) {
    chain.rpc.intercept(method, fault);
    expect(await poll(id)).toMatchObject({ status: "open", fills: [], final: false });
    await entries();
    chain.rpc.intercept(method, null);
  }
  expect(await poll(id)).toMatchObject({ status: "filled", problem: null });
  await poll(id);
  await expectLedgerExplained();
});

test("an order is announced before it expires and after, and holds its funds until they are withdrawn", async () => {
  const {
    chain,
    trigger,
    token,
    wallet,
    place,
    poll,
    signIn,
    withdraw,
    movePrice,
    alerts,
    expectLedgerExplained,
  } = await openTriggerDesk();
  const { id } = await place(PAIR);
  for (const ahead of [5 * DAY_MS, 7 * DAY_MS - HOUR_MS, 7 * DAY_MS - MINUTE_MS, 7 * DAY_MS, 8 * DAY_MS]) {
    trigger.ahead = ahead;
    await poll(id);
  }
  movePrice(1.7);
  expect(await poll(id)).toMatchObject({ status: "expired", held: `${HELD}`, final: false });
  expect((await alerts()).map(({ title }) => title)).toEqual([
    expect.stringContaining("expires soon"),
    expect.stringContaining("still holds funds"),
  ]);
  await expectLedgerExplained();

  await expectCode(withdraw(id), "venue_sign_in_needed");
  await signIn(id);
  expect(await withdraw(id)).toMatchObject({ status: "expired", held: "0", final: true });
  expect(chain.balance(wallet.address, token.address)).toBe(HELD);
  await expectLedgerExplained();
});

test("a cancel can be broken off at any step and taken up again", async () => {
  const { session, chain, trigger, wallet, place, poll, signIn, cancel, withdraw, expectLedgerExplained } =
    await openTriggerDesk();
  const { id } = await place(PAIR);
  const loseReplies = (ending) => {
    trigger.intercept = async (path, answer) =>
      path.includes(ending) ? { ...(await answer()), status: 504, json: {} } : null;
  };
  loseReplies("/cancel/");
  await expectCode(cancel(id), "service_unreachable");
  trigger.ahead = 2 * MINUTE_MS;
  expect((await poll(id)).problem).toContain("may no longer fill");

  loseReplies("/confirm-cancel/");
  trigger.harm = (steps) => steps.splice(2);
  await expectCode(cancel(id), "swap_refused");
  expect(await poll(id)).toMatchObject({ status: "cancelled", held: `${HELD}`, final: false, problem: null });
  trigger.harm = null;
  const slow = wallet.sign((await cancel(id)).request.transaction);
  chain.advanceSeconds(35);
  await expectCode(withdrawTriggerOrder(session, id, await signIn(id), slow), "blockhash_expired");

  expect(await withdraw(id)).toMatchObject({ status: "cancelled", held: "0", final: true, fills: [] });
  expect(await cancel(id)).toBeNull();
  await expectLedgerExplained();
});

test("a stop does not show as placed once the plan's is above it, or a cancel has gone unanswered", async () => {
  const { session, position, trigger, place, cancel, protection } = await openTriggerDesk();
  const { id } = await place({ stopUsd: 1.8 });
  const withPlanAt = async (stopUsd) => {
    await saveExitPlan(session, position, { ...NO_LEVELS, stopUsd });
    return protection();
  };
  expect(await withPlanAt(1.9)).toMatchObject({
    status: "alert",
    detail: expect.stringContaining("placed at $1.80, below your plan's stop of $1.90"),
  });
  expect((await withPlanAt(1.8)).status).toBe("order");
  trigger.intercept = async (_path, answer) => ({ ...(await answer()), status: 504, json: {} });
  await expectCode(cancel(id), "service_unreachable");
  expect(await protection()).toMatchObject({ status: "alert", stopPct: 0 });
});

test("a placed stop is reported once a trailing stop that started at a target has left it behind", async () => {
  const { session, position, signDeposit, submit, poll, movePrice, protection, alerts } =
    await openTriggerDesk();
  const levels = { stopUsd: 1.8, trailPct: 10, afterTarget: "trail", targetUsd: 3 };
  await saveExitPlan(session, position, { ...NO_LEVELS, ...levels, targets: [{ priceUsd: 3, sellPct: 50 }] });
  const { orders } = await draftExits(session, position);
  for (const { id } of orders) await submit(id, await signDeposit(id));
  expect((await protection()).status).toBe("order");
  movePrice(3.05);
  for (const { id } of orders) await poll(id);
  await alertOnOutdatedOrders(session);
  expect(await protection()).toMatchObject({
    status: "alert",
    detail: expect.stringContaining("stop of $2.70"),
  });
  expect((await alerts()).at(-1).body).toContain("still stops at $1.80, and the plan's stop is now $2.70");
});

test("cancelling an order that has just filled finds the fill", async () => {
  const { place, poll, cancel, movePrice } = await openTriggerDesk();
  const { id } = await place(PAIR);
  movePrice(2.6);
  expect(await cancel(id)).toBeNull();
  expect(await poll(id)).toMatchObject({ status: "filled" });
});
