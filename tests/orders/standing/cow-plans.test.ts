// A plan and its placed orders stay in step, in whatever order things happen to them.
import { randomUUID } from "node:crypto";
import { afterAll, afterEach, expect, test } from "vitest";
import { NO_LEVELS } from "@/lib/core/monitoring/watch";
import { MARKET_ENTRY } from "@/lib/core/trading/trade-plan";
import { listAlerts } from "@/lib/monitoring/inbox/inbox";
import { checkPrices } from "@/lib/monitoring/stop-alerts/check-prices";
import { alertOnOutdatedOrders } from "@/lib/monitoring/stop-alerts/outdated-orders";
import { buyWaitingEntry } from "@/lib/orders/entries/buy-entry";
import { endEntries } from "@/lib/orders/entries/end-entries";
import { findWaitingEntry } from "@/lib/orders/entries/rows";
import { startWaitingEntry } from "@/lib/orders/entries/start-entry";
import { placeManualOrder } from "@/lib/orders/placing/manual";
import { readOrder } from "@/lib/orders/rows";
import { settleAttempt } from "@/lib/orders/settlement/settle";
import { quoteOrder } from "@/lib/orders/signing/quote";
import { reportDeclined, requestSignature, submitWalletResult } from "@/lib/orders/signing/sign";
import { createFirmCancel, requestFreeCancel, submitFreeCancel } from "@/lib/orders/standing/cow/cancel";
import { draftWaitingEntry } from "@/lib/orders/standing/limit-buy";
import { draftExits, readExitOffer } from "@/lib/orders/standing/protect";
import { saveExitPlan } from "@/lib/portfolio/exit-plans/exit-plans";
import { readPortfolio } from "@/lib/portfolio/portfolio";
import { refreshPortfolio } from "@/lib/portfolio/refresh";
import { chooseToken } from "@/lib/portfolio/wallets/wallets";
import { analysed, expectCode, later } from "../../support/desk";
import { startCow } from "../../support/evm/cow";
import { NO_RATE_LIMIT } from "../../support/evm/rpc";
import { startEvmMarket } from "../../support/evm-market";
import { placeAccepting } from "../../support/manual-order";
import { accepting, cowDesk, WHOLE } from "./cow-desk";

const market = await startEvmMarket("base", NO_RATE_LIMIT);
const { chain } = market;
const cow = await startCow(chain);
afterEach(() => {
  cow.down = false;
});
afterAll(() => Promise.all([market.close(), cow.close()]));

/** 18 USD wait to be bought 10% below the price. */
async function waitingEntry() {
  const desk = await cowDesk(market, cow);
  const { session, token, position } = desk;
  const plan = {
    entry: { ...MARKET_ENTRY, kind: "limit", offsetPct: 10, nowPct: 0, expiryDays: 7 },
    stopLossPct: 10,
    stopRule: "fixed",
    targets: [{ gainPct: 50, sellPct: 100 }],
    invalidation: [],
    horizonDays: 7,
  };
  const { id } = await startWaitingEntry(session.db, {
    ...position,
    ...{ plan, analysedUsd: 2, sizeUsd: 18, acknowledged: [], now: new Date() },
    runId: (await analysed(session, { token })).id,
    token: { ...token, symbol: "TKN" },
  });
  return {
    ...desk,
    entry: () => findWaitingEntry(session, id),
    draft: () => accepting((acknowledged) => draftWaitingEntry(session, id, { acknowledged })),
  };
}

/** 100 tokens, half of them to sell at 3. `ticket` is that sale as the target's alert opens it. */
async function halfAtThree(levels = {}) {
  const desk = await cowDesk(market, cow, { held: 100n });
  const { session, wallet, token, position } = desk;
  const targets = [{ priceUsd: 3, sellPct: 50 }];
  await saveExitPlan(session, position, { ...NO_LEVELS, stopUsd: 1, targetUsd: 3, targets, ...levels });
  const account = { kind: "wallet", address: wallet.address };
  const sale = { account, token, side: "SELL", sizePct: 50, targetsUsd: [3] };
  return {
    ...desk,
    ticket: async () => (await placeManualOrder(session, { orderId: randomUUID(), ...sale })).order,
    draft: async () => (await draftExits(session, position)).orders,
  };
}

/** Sends any approval, and gives the attempt at the swap itself. */
async function allowSwap(desk, order) {
  const { step, attemptId } = await quoteOrder(desk.session, order.id);
  if (step === "swap") return attemptId;
  await desk.send(attemptId);
  return allowSwap(desk, order);
}

/** The wallet reports another's hash and then swaps, so that a read finds the swap before its attempt settles. */
async function swapUnseen(desk, order) {
  const { session, wallet } = desk;
  const attemptId = await allowSwap(desk, order);
  const request = await requestSignature(session, attemptId);
  const stranger = await chain.createWallet({ coin: 10 });
  await submitWalletResult(session, attemptId, await stranger.approve(chain.usdc.address, 1n));
  await settleAttempt(session, attemptId);
  expect((await readOrder(session, order.id)).attempt.status).toBe("unknown");

  await wallet.send(request);
  await refreshPortfolio(later(session, 3));
  return attemptId;
}

test("a plan that was set on bought tokens outlives the settling of their buy", async () => {
  const desk = await cowDesk(market, cow);
  const { session, wallet, token, position } = desk;
  await chooseToken(session, token, true);
  const buy = await placeAccepting(session, wallet.address, { token, side: "BUY", sizeUsd: 20 });
  const attemptId = await swapUnseen(desk, buy);
  const levels = { stopUsd: 1.9, targetUsd: 3, targets: [{ priceUsd: 3, sellPct: 50 }] };
  await saveExitPlan(session, position, { ...NO_LEVELS, ...levels });
  await settleAttempt(session, attemptId);
  expect((await readOrder(session, buy.id)).status).toBe("filled");
  expect((await readExitOffer(session, position)).plan).toMatchObject(levels);
});

test("a buy that a read finds first keeps the stop that it was sized for, though the position was sold meanwhile", async () => {
  const desk = await halfAtThree();
  const { session, wallet, token, position, send } = desk;
  const buy = await placeAccepting(session, wallet.address, { token, side: "BUY", sizeUsd: 20 });
  const sale = await placeAccepting(session, wallet.address, { token, side: "SELL", sizePct: 100 });
  await send(await allowSwap(desk, sale));
  await checkPrices(session);
  await settleAttempt(session, await swapUnseen(desk, buy));
  expect((await readExitOffer(session, position)).plan).toMatchObject({ stopUsd: 1, targets: [] });
});

test("an entry stays with its live order when an earlier, lost one is cancelled", async () => {
  const { session, entry, draft, place, poll, send } = await waitingEntry();
  cow.down = true;
  const [lost] = await place(await draft());
  cow.down = false;
  expect((await poll(lost, later(session, 3))).status).toBe("failed");
  await place(await draft());
  await send(await createFirmCancel(session, lost.id));
  expect((await poll(lost, later(session, 6))).status).toBe("cancelled");
  expect((await entry()).venue).toBe("CoW Protocol");
  await expectCode(draft(), "wrong_state");
});

test("the rest of a partly filled entry is reported when its plan ends, and is not offered again", async () => {
  const desk = await waitingEntry();
  const { session, wallet, token, entry, draft, place, poll, booked, alerts, send, sign } = desk;
  const [order] = await place(await draft());
  await cow.fill(booked(), { pct: 10 });
  await poll(order);
  const sale = await placeAccepting(session, wallet.address, { token, side: "SELL", sizePct: 100 });
  await send(await allowSwap(desk, sale));
  await alertOnOutdatedOrders(session);
  expect((await alerts()).at(-1)).toContain("has a buy order whose plan has ended");

  await submitFreeCancel(session, order.id, await sign(await requestFreeCancel(session, order.id)));
  expect(await entry()).toMatchObject({ status: "filled", note: "Bought $1.80 at $1.80." });
});

test("an entry that fills in parts says what they came to", async () => {
  const { entry, draft, place, poll, booked } = await waitingEntry();
  const [order] = await place(await draft());
  await cow.fill(booked(), { pct: 50 });
  await poll(order);
  expect(await entry()).toMatchObject({ status: "waiting", boughtUsd: 9, note: null });
  await cow.fill(booked(), { pct: 50 });
  await poll(order);
  expect(await entry()).toMatchObject({ status: "filled", note: "Bought $18 at $1.80." });
});

test("an entry's second order is reported when a solver fills the one that was cancelled", async () => {
  const { session, draft, place, poll, booked, sign, alerts } = await waitingEntry();
  const [first] = await place(await draft());
  const inHand = booked();
  await submitFreeCancel(session, first.id, await sign(await requestFreeCancel(session, first.id)));
  await place(await draft());
  await cow.fill(inHand);
  await poll(first);
  await alertOnOutdatedOrders(session);
  expect((await alerts()).at(-1)).toContain("has a buy order whose plan has ended");
});

/** An entry that has a ticket after a free cancel. `fillLate` is a solver settling the cancelled order all the same. */
async function ticketAfterFreeCancel() {
  const desk = await waitingEntry();
  const { session, token, entry, draft, place, poll, booked, sign } = desk;
  const [order] = await place(await draft());
  const inHand = booked();
  await submitFreeCancel(session, order.id, await sign(await requestFreeCancel(session, order.id)));
  market.gecko.find("base", token.address).priceUsd = 1.79;
  await chain.setPrice(token.address, 1.79);
  const atLevel = later(session, 2);
  await checkPrices(atLevel);
  const { id } = await entry();
  const first = await buyWaitingEntry(atLevel, id);
  const ticket = first.order ?? (await buyWaitingEntry(atLevel, id, first.warnings)).order;
  expect(ticket.status).toBe("open");
  return { ...desk, ticket, fillLate: () => cow.fill(inHand).then(() => poll(order)) };
}

test("an entry's unsigned ticket is cancelled when a solver fills the order that was cancelled", async () => {
  const { session, entry, ticket, fillLate } = await ticketAfterFreeCancel();
  await fillLate();
  expect((await entry()).status).toBe("filled");
  expect((await readOrder(session, ticket.id)).status).toBe("cancelled");
});

test.each([
  ["is bought by a solver", "cancelled", ({ fillLate }) => fillLate()],
  [
    "ends",
    "cancelled",
    ({ session, ticket }) =>
      endEntries(session.db, { orderId: ticket.id }, "cancelled", "A stop was reached."),
  ],
  ["still waits", "open", () => {}],
])(
  "when an entry %s while its ticket is in the wallet, a refusal leaves the ticket %s",
  async (_, status, meanwhile) => {
    const desk = await ticketAfterFreeCancel();
    const { session, ticket } = desk;
    const attemptId = await allowSwap(desk, ticket);
    await requestSignature(session, attemptId);
    await meanwhile(desk);
    expect((await readOrder(session, ticket.id)).status).toBe("pending");
    await reportDeclined(session, attemptId);
    expect((await readOrder(session, ticket.id)).status).toBe(status);
  },
);

test("a limit buy whose cash has gone says what it can still spend", async () => {
  const { wallet, draftBuy, place, poll } = await cowDesk(market, cow);
  const [order] = await place(await draftBuy());
  await chain.give(wallet.address, chain.usdc.address, -850_000_000n);
  expect((await poll(order)).problem).toContain(
    "too little USDC for it to fill in full, and it can spend all",
  );
});

test.each([
  ["dust", WHOLE / 10n, []],
  ["a fifth", 20n * WHOLE, [{ priceUsd: 3, sellPct: expect.closeTo(100 / 12) }]],
])(
  "a filled order moves the stop, and leaves what is due of its target, when the position has grown by %s",
  async (_, added, targets) => {
    const desk = await halfAtThree({ trailPct: 10, afterTarget: "trail" });
    const { session, wallet, token, position, place, draft, booked, poll } = desk;
    const [order] = await place(await draft());
    await chain.give(wallet.address, token.address, added);
    await refreshPortfolio(session);
    await cow.fill(booked());
    await poll(order);
    expect((await readExitOffer(session, position)).plan).toMatchObject({ targets, trailUsd: 2.7 });
  },
);

test("a target with two orders is sold only when both have filled", async () => {
  const { session, wallet, token, position, place, draft, booked, poll } = await halfAtThree();
  const [first] = await place(await draft());
  await chain.give(wallet.address, token.address, 100n * WHOLE);
  await refreshPortfolio(session);
  const [second] = await place((await draftExits(session, { ...position, days: 20 })).orders);

  await cow.fill([booked()[0]]);
  await poll(first);
  expect(await readExitOffer(session, position)).toMatchObject({ plan: { soldPct: 25 }, outdated: [] });
  await cow.fill([booked()[1]]);
  await poll(second);
  expect((await readExitOffer(session, position)).plan).toMatchObject({ soldPct: 50, targets: [] });
});

test("a target's swap marks it sold, though a read of the wallet found the sale first", async () => {
  const desk = await halfAtThree();
  const { session, position, ticket } = desk;
  const order = await ticket();
  const attemptId = await swapUnseen(desk, order);
  await settleAttempt(session, attemptId);
  expect((await readOrder(session, order.id)).status).toBe("filled");
  expect(await readExitOffer(session, position)).toMatchObject({ plan: { soldPct: 50 }, orders: [] });
});

test("a placed target's fill marks it sold, though a read of the wallet found the sale first", async () => {
  const { session, position, place, draft, booked, poll } = await halfAtThree();
  const [order] = await place(await draft());
  await cow.fill(booked());
  // As for an order that was taken to have ended, which no read waits for.
  await session.db.standingOrder.updateMany({ data: { status: "cancelled", nextPollAt: null } });
  expect((await readPortfolio(later(session, 3))).positions).toMatchObject([{ amount: `${50n * WHOLE}` }]);
  await session.db.standingOrder.updateMany({ data: { nextPollAt: new Date() } });
  await poll(order);
  expect(await readExitOffer(session, position)).toMatchObject({ plan: { soldPct: 50 }, orders: [] });
});

test("an order that outlives its position is reported, and a new buy is warned of it", async () => {
  const desk = await halfAtThree();
  const { session, wallet, token, position, place, draft, send, poll, draftBuy } = desk;
  const [order] = await place(await draft());
  const sale = await placeAccepting(session, wallet.address, { token, side: "SELL", sizePct: 100 });
  await send(await allowSwap(desk, sale));
  for (const _ of [1, 2]) await checkPrices(session);
  expect(await listAlerts(session, { limit: 9 })).toMatchObject([
    {
      title: "TKN on Base is no longer held, and still has a sell order",
      account: { id: position.accountId },
      position: null,
    },
  ]);
  expect((await poll(order)).problem).toContain("can still sell any that arrives");

  const warning = expect.stringContaining("can sell what you buy now");
  const buy = {
    orderId: randomUUID(),
    account: { kind: "wallet", address: wallet.address },
    token,
    sizeUsd: 20,
  };
  expect((await placeManualOrder(session, { ...buy, side: "BUY" })).warnings).toContainEqual(warning);
  await draftBuy();
  const limitBuy = await session.db.standingOrder.findFirst({ where: { side: "BUY" } });
  expect(limitBuy.acknowledged).toContainEqual(warning);
});

test("an order that its plan left behind is reported again when its position is sold", async () => {
  const desk = await halfAtThree();
  const { session, wallet, token, position, place, draft, send, alerts } = desk;
  await place(await draft());
  await saveExitPlan(session, position, { ...NO_LEVELS, stopUsd: 1, targetUsd: 4 });
  await alertOnOutdatedOrders(session);
  const sale = await placeAccepting(session, wallet.address, { token, side: "SELL", sizePct: 100 });
  await send(await allowSwap(desk, sale));
  for (const _ of [1, 2]) await checkPrices(session);
  expect(await alerts()).toEqual([
    "TKN on Base has an order that no longer follows its plan",
    "TKN on Base is no longer held, and still has a sell order",
  ]);
});

test("placing a target cancels its unsigned ticket, which would sell its share again", async () => {
  const { session, place, draft, ticket } = await halfAtThree();
  const order = await ticket();
  await place(await draft());
  expect((await readOrder(session, order.id)).status).toBe("cancelled");
  await expect(ticket()).rejects.toThrow("This target is an order at CoW Protocol");
});

test("a target cannot be placed while its swap is on its way, or once that has sold it", async () => {
  const desk = await halfAtThree();
  const { session, wallet, place, draft, ticket, booked, allow } = desk;
  const drafts = await draft();
  await allow(drafts);
  const attemptId = await allowSwap(desk, await ticket());
  const request = await requestSignature(session, attemptId);
  await expect(place(drafts)).rejects.toThrow("is already being sold");
  await submitWalletResult(session, attemptId, await wallet.send(request));
  await settleAttempt(session, attemptId);
  await expect(place(drafts)).rejects.toThrow("has been sold or moved");
  expect(booked()).toEqual([]);
});
