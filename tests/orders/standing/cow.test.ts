import { randomUUID } from "node:crypto";
import { afterAll, afterEach, expect, test } from "vitest";
import { NO_LEVELS } from "@/lib/core/monitoring/watch";
import { MARKET_ENTRY } from "@/lib/core/trading/trade-plan";
import { haltBuying } from "@/lib/desks/halt";
import { updateDesk } from "@/lib/desks/settings";
import { findWaitingEntry } from "@/lib/orders/entries/rows";
import { startWaitingEntry } from "@/lib/orders/entries/start-entry";
import { readFunds } from "@/lib/orders/placing/funds";
import { placeManualOrder } from "@/lib/orders/placing/manual";
import { approveProposal } from "@/lib/orders/proposals/approve";
import { listAllowances } from "@/lib/orders/signing/allowances";
import { quoteOrder } from "@/lib/orders/signing/quote";
import { createFirmCancel, requestFreeCancel, submitFreeCancel } from "@/lib/orders/standing/cow/cancel";
import { requestCowSignature, submitCowOrder } from "@/lib/orders/standing/cow/place";
import { draftLimitBuy, draftWaitingEntry } from "@/lib/orders/standing/limit-buy";
import { countPlacedBuys, listStandingOrders } from "@/lib/orders/standing/list";
import { pollDueStandingOrders } from "@/lib/orders/standing/poll";
import { draftExits, readExitOffer } from "@/lib/orders/standing/protect";
import { readStandingOrder } from "@/lib/orders/standing/rows";
import { accountState } from "@/lib/portfolio/account-state";
import { readExitPlans, saveExitPlan } from "@/lib/portfolio/exit-plans/exit-plans";
import { readHoldings } from "@/lib/portfolio/holdings";
import { readPortfolio } from "@/lib/portfolio/portfolio";
import { refreshPortfolio } from "@/lib/portfolio/refresh";
import { probeService } from "@/lib/worker/doctor";
import { analysed, expectCode, later } from "../../support/desk";
import { calldata } from "../../support/evm/anvil";
import { SETTLEMENT, startCow } from "../../support/evm/cow";
import { NO_RATE_LIMIT } from "../../support/evm/rpc";
import { startEvmMarket } from "../../support/evm-market";
import { accepting, cowDesk, WHOLE } from "./cow-desk";

const market = await startEvmMarket("base", NO_RATE_LIMIT);
const { chain } = market;
const cow = await startCow(chain);
afterEach(() => {
  Object.assign(cow, { down: false, loseReplies: false });
  chain.rpc.intercepts.clear();
  chain.rpc.hidden.clear();
});
afterAll(() => Promise.all([market.close(), cow.close()]));

const desk = (options) => cowDesk(market, cow, options);

test("two targets take one exact approval, and their fills are trades, whoever sees them first", async () => {
  const { session, wallet, token, position, place, draftTargets, booked, poll, alerts, expectBalanced } =
    await desk({ held: 100n });
  const [first, second] = await place(await draftTargets());
  expect(wallet.sent).toHaveLength(1);
  expect(await cow.allowance(wallet.address, token.address)).toBe(100n * WHOLE);
  expect(await listAllowances(session)).toMatchObject([{ spender: "CoW Protocol" }]);
  expect(booked().map(({ buyAmount }) => buyAmount)).toEqual(["150000000", "200000000"]);
  // A take-profit does nothing about a fall.
  expect(await readExitOffer(session, position)).toMatchObject({
    protection: { status: "alert", stopPct: 0, targetPct: 100 },
    orders: [],
    outdated: [],
  });

  await cow.fill([booked()[0]], { pct: 40, surplusPct: 2, final: false });
  await refreshPortfolio(session);
  expect((await poll(first)).fills).toEqual([]);
  await chain.release();
  await refreshPortfolio(session);
  await Promise.all([poll(first), poll(first)]);
  expect(await poll(first)).toMatchObject({
    status: "open",
    remaining: `${30n * WHOLE}`,
    fills: [{ valueUsd: 61.2 }],
  });
  await expectBalanced();

  await cow.fill(booked(), { pct: 60 });
  expect(await poll(first)).toMatchObject({ status: "filled", final: true });
  expect(await poll(second)).toMatchObject({ status: "open", fills: [{ valueUsd: 120 }] });
  await expectBalanced();
  expect((await readExitOffer(session, position)).plan).toMatchObject({ soldPct: 80, targetUsd: 4 });
  expect(await alerts()).toEqual(
    ["partly sold", "sold", "partly sold"].map((how) => `TKN on Base was ${how} at its target`),
  );
});

test("a target whose order ends part-way has only the rest of its share left to sell", async () => {
  const { session, position, place, sign, booked, poll } = await desk({ held: 90n });
  await saveExitPlan(session, position, {
    ...NO_LEVELS,
    targetUsd: 3,
    targets: [{ priceUsd: 3, sellPct: 100 / 3 }],
  });
  const [order] = await place((await draftExits(session, position)).orders);
  for (const pct of [50, 20]) {
    await cow.fill(booked(), { pct });
    await poll(order);
    expect(await readExitOffer(session, position)).toMatchObject({ orders: [], outdated: [] });
  }
  await submitFreeCancel(session, order.id, await sign(await requestFreeCancel(session, order.id)));
  const { orders, plan } = await readExitOffer(session, position);
  expect(orders.map(({ amountIn }) => Number(amountIn) / 1e18)).toEqual([expect.closeTo(9)]);
  expect(plan.targets).toMatchObject([{ priceUsd: 3, sellPct: expect.closeTo(10) }]);
});

test("a limit buy commits its cash, counts in the limits, and its fill gets a cost and a stop", async () => {
  const { session, wallet, token, position, place, draftBuy, booked, poll, expectBalanced } = await desk();
  const [order] = await place(await draftBuy({ stopLossPct: 10 }));
  await place(await draftBuy({ sizeUsd: 10, entryUsd: 1.5 }));
  expect(await cow.allowance(wallet.address, chain.usdc.address)).toBe(100_000_000n);
  // Rounded up, so that no fill can pay more than the limit.
  expect(booked()[1].buyAmount).toBe("6666666666666666667");
  const funds = await readFunds(session, token, { kind: "wallet", address: wallet.address });
  expect(funds.cash[0]).toMatchObject({ amount: "800000000", reserved: "100000000" });
  const holdings = await readHoldings(session, {
    account: order.account,
    token: { ...token, symbol: "TKN" },
    priceUsd: 2,
  });
  expect(await accountState(session.db, position.accountId, token, holdings, new Date())).toMatchObject({
    positionUsd: 100,
    cashUsd: 800,
  });
  await expectCode(draftBuy({ sizeUsd: 850 }), "insufficient_funds");

  await cow.fill([booked()[0]]);
  await poll(order);
  await expectBalanced();
  expect((await readPortfolio(session)).positions).toMatchObject([
    { amount: `${50n * WHOLE}`, costUsd: 90, stopUsd: expect.closeTo(1.62), protection: { status: "alert" } },
  ]);
});

test("a plan's waiting entry is held by its order, handed back by a cancel, and gives its fill the plan", async () => {
  const { session, token, position, place, sign, booked, poll } = await desk();
  const run = await analysed(session, { token });
  const entry = { ...MARKET_ENTRY, kind: "limit", offsetPct: 10, nowPct: 0, expiryDays: 7 };
  const plan = {
    entry,
    stopLossPct: 10,
    stopRule: "fixed",
    targets: [{ gainPct: 50, sellPct: 100 }],
    invalidation: [],
    horizonDays: 7,
  };
  const terms = { plan, analysedUsd: 2, sizeUsd: 18, acknowledged: [], now: new Date() };
  const { id } = await startWaitingEntry(session.db, {
    ...position,
    ...terms,
    runId: run.id,
    token: { ...token, symbol: "TKN" },
  });
  const draft = (on = session) => accepting((acknowledged) => draftWaitingEntry(on, id, { acknowledged }));

  const [cancelled] = await place(await draft());
  expect((await findWaitingEntry(session, id)).venue).toBe("CoW Protocol");
  await expectCode(draft(), "wrong_state");
  await submitFreeCancel(session, cancelled.id, await sign(await requestFreeCancel(session, cancelled.id)));
  expect((await findWaitingEntry(session, id)).venue).toBeNull();

  const [order] = await place(await draft());
  await cow.fill([booked()[1]]);
  await poll(order);
  expect((await findWaitingEntry(session, id)).status).toBe("filled");
  expect((await readExitOffer(session, position)).orders).toMatchObject([
    { terms: { targetUsd: expect.closeTo(2.7) } },
  ]);
  expect((await readPortfolio(session)).positions).toMatchObject([{ runId: run.id }]);
});

test("a solver can still settle after the free cancel, and never after the firm one", async () => {
  const { session, place, draftTargets, sign, send, booked, poll, expectBalanced } = await desk({
    held: 100n,
  });
  const [order] = await place(await draftTargets());
  const cancelled = await submitFreeCancel(
    session,
    order.id,
    await sign(await requestFreeCancel(session, order.id)),
  );
  expect([cancelled.status, cancelled.final, booked()[0].cancelled]).toEqual(["cancelled", false, true]);

  // The cancel makes the contract forget this fill, and the order book cannot tell of it.
  await cow.fill([booked()[0]], { pct: 10 });
  cow.down = true;
  await send(await createFirmCancel(session, order.id));
  expect(await poll(order)).toMatchObject({ status: "cancelled", final: true, fills: [{ valueUsd: 15 }] });
  await expect(cow.fill([booked()[0]], { pct: 10 })).rejects.toThrow("reverted");
  await chain.mine();
  await expectBalanced();
  await expectCode(createFirmCancel(session, order.id), "wrong_state");
});

test("a fill from long ago is found on the chain while the order book is down, and one that it invents is not", async () => {
  const { session, place, draftTargets, booked, poll, expectBalanced } = await desk({ held: 100n });
  const [order, other] = await place(await draftTargets());
  const hash = await cow.fill([booked()[0]]);
  await chain.node.ask("anvil_mine", "0x410");
  cow.down = true;
  await pollDueStandingOrders(later(session, 1));
  expect(await readStandingOrder(session, order.id)).toMatchObject({
    status: "filled",
    fills: [{ signature: hash }],
  });

  cow.down = false;
  booked()[1].trades.push({ txHash: hash });
  await cow.fill([booked()[1]], { pct: 50 });
  expect((await poll(other)).fills).toMatchObject([{ valueUsd: 100 }]);
  await expectBalanced();
});

test("a refused order can be signed again, a lost reply loses no order, and one that never arrived fails", async () => {
  const { session, token, place, draftBuy, booked, poll, alerts } = await desk();
  const drafts = await draftBuy();
  cow.unsupported.add(token.address);
  await expect(place(drafts)).rejects.toThrow("It does not trade this token");
  expect(await listStandingOrders(session)).toEqual([]);
  cow.unsupported.clear();

  cow.loseReplies = true;
  await place(drafts);
  expect(await listStandingOrders(session)).toMatchObject([{ status: "placing" }]);
  expect((await poll(drafts[0])).status).toBe("open");
  booked()[0].cancelled = true;
  expect((await poll(drafts[0])).status).toBe("cancelled");

  cow.down = true;
  const [lost] = await place(await draftBuy({ sizeUsd: 20 }));
  expect((await poll(lost, later(session, 3))).status).toBe("placing");
  cow.down = false;
  expect((await poll(lost)).status).toBe("placing");
  expect(await poll(lost, later(session, 3))).toMatchObject({ status: "failed", final: false });
  expect(await alerts()).toEqual(["TKN on Base has an order that failed"]);
});

test("an order that the order book took and then denies is still followed, and its fill is a trade", async () => {
  const { session, place, draftBuy, booked, poll, expectBalanced } = await desk();
  cow.loseReplies = true;
  const [order] = await place(await draftBuy());
  const [signed] = booked();
  cow.orders.delete(signed.uid);
  await poll(order, later(session, 3));
  await cow.fill([signed], { pct: 50 });
  expect(await poll(order)).toMatchObject({ status: "failed", final: false, fills: [{ valueUsd: 45 }] });
  await expectBalanced();
  cow.orders.set(signed.uid, signed);
  expect(await poll(order)).toMatchObject({ status: "open", problem: null });
  cow.orders.delete(signed.uid);
  expect((await poll(order, later(session, 3))).problem).toContain("does not list it");
});

test.each([
  ["refuses to search its logs", "eth_getLogs", { error: { code: -32000, message: "busy" } }],
  ["has no receipt yet", "eth_getTransactionReceipt", { result: null }],
])(
  "a fill just before a firm cancel is not lost when the order book lags and the node %s",
  async (_, method, reply) => {
    const { session, place, draftTargets, send, booked, poll, expectBalanced } = await desk({ held: 100n });
    const [order] = await place(await draftTargets());
    await cow.fill([booked()[0]], { pct: 10 });
    booked()[0].trades.length = 0;
    await send(await createFirmCancel(session, order.id));
    await chain.node.ask("anvil_mine", "0x140");
    chain.rpc.intercept(method, () => ({ json: { jsonrpc: "2.0", id: 1, ...reply } }));
    expect((await poll(order)).final).toBe(false);
    chain.rpc.intercepts.clear();
    expect(await poll(order)).toMatchObject({ status: "cancelled", final: true, fills: [{ valueUsd: 15 }] });
    await expectBalanced();
  },
);

test("with a node that searches no logs, a firm cancel ends once the order book has had time to catch up", async () => {
  const { session, place, draftTargets, send, booked, poll } = await desk({ held: 100n });
  const [order] = await place(await draftTargets());
  await cow.fill([booked()[0]], { pct: 10 });
  await send(await createFirmCancel(session, order.id));
  chain.rpc.hidden.add("eth_getLogs");
  expect(await poll(order, later(session, 3))).toMatchObject({ final: true, fills: [{ valueUsd: 15 }] });
});

test("a fill and a cancel that land in the middle of a poll are both found", async () => {
  const { wallet, place, draftTargets, booked, poll } = await desk({ held: 100n });
  const [order] = await place(await draftTargets());
  chain.rpc.intercept("eth_call", async () => {
    chain.rpc.intercepts.clear();
    await cow.fill([booked()[0]], { pct: 10 });
    booked()[0].trades.length = 0;
    await wallet.send({ to: SETTLEMENT, data: calldata("invalidateOrder(bytes)", [booked()[0].uid]) });
  });
  await poll(order);
  expect(await poll(order)).toMatchObject({ status: "cancelled", final: true, fills: [{ valueUsd: 15 }] });
});

test("a target that has partly filled is not offered again out of what the plan keeps", async () => {
  const { session, position, place, booked, poll } = await desk({ held: 100n });
  await saveExitPlan(session, position, {
    ...NO_LEVELS,
    targetUsd: 3,
    targets: [{ priceUsd: 3, sellPct: 50 }],
  });
  const [order] = await place((await draftExits(session, position)).orders);
  await cow.fill(booked(), { pct: 40 });
  await poll(order);
  expect((await readExitOffer(session, position)).orders).toEqual([]);
});

test("the chain's own coin is bought unwrapped, for what the wallet received", async () => {
  const { wallet, place, draftBuy, booked, poll, expectBalanced } = await desk();
  const token = { chain: chain.chain, address: chain.coin.address };
  const [order] = await place(await draftBuy({ token, entryUsd: 90 }));
  const before = await chain.balance(wallet.address, token.address);
  await cow.fill(booked());
  expect(await chain.balance(wallet.address, token.address)).toBe(before + WHOLE);
  expect(await poll(order)).toMatchObject({ status: "filled", fills: [{ amountOut: `${WHOLE}` }] });
  await expectBalanced();
});

test("a buy is reviewed again if another of the same token was made since its limits were run", async () => {
  const { session, wallet, token, place, allow, sign, draftBuy } = await desk();
  const [mine, theirs] = [await draftBuy(), await draftBuy({ entryUsd: 1.7 })];
  await allow(theirs);
  const signature = await sign(await requestCowSignature(session, theirs[0].id));
  await place(mine);
  await expect(submitCowOrder(session, theirs[0].id, signature)).rejects.toThrow("Another buy of TKN");
  expect(await countPlacedBuys(session)).toBe(1);

  const third = await draftBuy({ sizeUsd: 10 });
  const swap = { orderId: randomUUID(), side: "BUY", token, sizeUsd: 10, stopLossPct: null };
  const buy = (acknowledged) =>
    placeManualOrder(session, {
      ...swap,
      account: { kind: "wallet", address: wallet.address },
      acknowledged,
    });
  await buy((await buy([])).warnings);
  await expect(place(third)).rejects.toThrow("Another buy of TKN");
  await place(await draftBuy({ sizeUsd: 10 }));
});

test("a draft's limits are run again before the wallet is asked, with room for a tick of the price", async () => {
  const { session, wallet, token, allow, draftBuy } = await desk({ held: 10n });
  const [buy] = await draftBuy({ sizeUsd: 20, stopLossPct: 10 });
  await allow([buy]);
  const ask = () => requestCowSignature(session, buy.id);
  await ask();
  const equityUsd = (await readPortfolio(session)).totals.wallet.equityUsd;
  const allowPosition = (usd) => updateDesk(session, { limits: { maxPositionPct: (100 * usd) / equityUsd } });
  await allowPosition(39.9);
  await ask();
  await allowPosition(35);
  await expect(ask()).rejects.toThrow('$20 is past the limit "Share of equity"');
  await allow(await draftBuy({ sizeUsd: 20, stopLossPct: 10 }));

  await allowPosition(100);
  await chain.give(wallet.address, token.address, 100n * WHOLE);
  await expect(ask()).rejects.toThrow("No room is left");
});

test("a limit buy under the position's stop is refused, since that stop could not limit its loss", async () => {
  const { session, position, draftBuy } = await desk({ held: 10n });
  await saveExitPlan(session, position, { ...NO_LEVELS, stopUsd: 1.9 });
  await expect(draftBuy({ sizeUsd: 20, entryUsd: 1.5 })).rejects.toThrow("is not above the stop");
  expect(await draftBuy({ sizeUsd: 20, entryUsd: 1.95 })).toMatchObject([{ amountIn: "20000000" }]);
});

test("a starter is swapped and its add is placed whole, which keeps the plan's targets and stop", async () => {
  const { session, wallet, token, position, send, place, booked, poll, expectBalanced } = await desk();
  const entry = { kind: "limit", offsetPct: 5, nowPct: 50, expiryDays: 3 };
  const plan = { entry, stopLossPct: 10, stopRule: "fixed", targets: [{ gainPct: 50, sellPct: 100 }] };
  const { id: runId } = await analysed(session, { token });
  const approval = {
    runId,
    account: { kind: "wallet", address: wallet.address },
    cash: "coin",
    sizeUsd: 38,
    plan,
  };
  const { warnings } = await approveProposal(session, approval);
  const { order, waiting } = (await approveProposal(session, { ...approval, acknowledged: warnings })).trade;
  await send((await quoteOrder(session, order.id)).attemptId);
  const levels = async () => (await readExitPlans(session))(position);
  const { stopUsd, targets } = await levels();

  const [add] = await place(
    await accepting((acknowledged) => draftWaitingEntry(session, waiting.id, { acknowledged })),
  );
  expect([add.amountIn, add.terms.entryUsd]).toEqual(["19000000", 1.9]);
  await cow.fill(booked());
  await poll(add);
  expect(await levels()).toMatchObject({ stopUsd, targets, averageUsd: expect.closeTo(1.95, 1) });
  expect((await readPortfolio(session)).positions).toMatchObject([{ costUsd: expect.closeTo(38, 0) }]);
  await expectBalanced();
});

test("nothing reaches the wallet past the price, the halt, the balance or the draft's life", async () => {
  const { session, wallet, token, position, allow, sign, draftBuy, draftTargets, place, poll } = await desk({
    held: 100n,
  });
  const limitBuy = { wallet: wallet.address, token, sizeUsd: 20, entryUsd: 2.5 };
  expect((await draftLimitBuy(session, limitBuy)).warnings).toContain(
    "The price is already at or below the limit of $2.50, so this order would fill at once.",
  );
  await expectCode(draftLimitBuy(session, { ...limitBuy, entryUsd: 0 }), "bad_input");
  await expectCode(draftLimitBuy(session, { ...limitBuy, days: 400 }), "bad_input");
  await expect(
    draftLimitBuy(session, { ...limitBuy, token: { ...token, chain: "optimism" } }),
  ).rejects.toThrow("no venue");

  const [buy] = await draftBuy();
  await allow([buy]);
  await expectCode(requestCowSignature(later(session, 31), buy.id), "proposal_expired");
  const signature = await sign(await requestCowSignature(session, buy.id));
  await haltBuying(session, true);
  await expectCode(submitCowOrder(session, buy.id, signature), "blocked");

  // Two tabs drafted the same exits. The halt stops no sell.
  const [mine, theirs] = [await draftTargets(), await draftTargets()];
  await place(mine);
  await expectCode(place(theirs), "insufficient_funds");
  await expectCode(draftExits(session, position), "wrong_state");
  await wallet.send({
    to: token.address,
    data: calldata("transfer(address,uint256)", [chain.usdc.address, 90n * WHOLE]),
  });
  expect((await poll(mine[0])).problem).toContain("The wallet holds too little TKN for it to fill in full");
  expect((await probeService(session, "cow")).state).toBe("ok");
});

test("an order alerts before it expires and when it has, once each, and is then left alone", async () => {
  const { session, place, draftBuy, booked, poll, alerts, expectBalanced } = await desk();
  const [order] = await place(await draftBuy({ days: 1 }));
  await poll(order, later(session, 20 * 60));
  await poll(order, later(session, 21 * 60));
  await cow.fill(booked(), { pct: 50 });
  await chain.skip(25 * 3600);
  await expect(cow.fill(booked(), { pct: 50 })).rejects.toThrow("reverted");
  expect(await poll(order)).toMatchObject({ status: "expired", final: true, remaining: "45000000" });
  expect(await alerts()).toEqual(
    ["has an order that expires soon", "was partly bought at its limit", "has an expired order"].map(
      (news) => `TKN on Base ${news}`,
    ),
  );
  expect(await listStandingOrders(session)).toEqual([]);
  expect(await listStandingOrders(session, { endedDays: 1 })).toHaveLength(1);
  await expectBalanced();
});
