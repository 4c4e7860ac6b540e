import { maxUint256 } from "viem";
import { afterAll, afterEach, expect, onTestFinished, test } from "vitest";
import { cancelOrder } from "@/lib/orders/cancel";
import { readFunds } from "@/lib/orders/placing/funds";
import { approveProposal } from "@/lib/orders/proposals/approve";
import { readTrade } from "@/lib/orders/proposals/rows";
import { readOrder } from "@/lib/orders/rows";
import { pollAttempt } from "@/lib/orders/settlement/poll";
import { settleAttempt } from "@/lib/orders/settlement/settle";
import { createAllowanceAttempt, createRevokeAttempt, listAllowances } from "@/lib/orders/signing/allowances";
import { quoteOrder } from "@/lib/orders/signing/quote";
import {
  reportDeclined,
  requestCancellation,
  requestSignature,
  submitWalletResult,
} from "@/lib/orders/signing/sign";
import { readActivity } from "@/lib/portfolio/activity/activity";
import { readPortfolio, readStoredPortfolio } from "@/lib/portfolio/portfolio";
import { chooseToken } from "@/lib/portfolio/wallets/wallets";
import { listRuns } from "@/lib/runs/read";
import { analysed, expectCode, later } from "../support/desk";
import { NO_RATE_LIMIT } from "../support/evm/rpc";
import { startEvmMarket } from "../support/evm-market";
import { placeAccepting } from "../support/manual-order";
import { testSession } from "../support/session";

const market = await startEvmMarket("bsc", NO_RATE_LIMIT);
const { chain } = market;
afterEach(() => chain.release());
afterAll(() => market.close());

async function desk(env = {}, style = {}) {
  const token = { chain: "bsc", address: await market.list() };
  const wallet = await chain.createWallet({ coin: 10, usdc: 900 }, style);
  const session = await testSession({ ...market.env, ...env });
  const place = (terms, on = session) => placeAccepting(on, wallet.address, { token, ...terms });

  /** As far as the wallet's prompt. */
  async function ask(order, retry = false) {
    const quote = await quoteOrder(session, order.id);
    return { ...quote, order, request: await requestSignature(session, quote.attemptId, retry) };
  }
  async function send(order, retry = false) {
    const asked = await ask(order, retry);
    await submitWalletResult(session, asked.attemptId, await wallet.send(asked.request));
    return asked;
  }
  async function settle({ attemptId, order }) {
    await settleAttempt(session, attemptId);
    return readOrder(session, order.id);
  }
  async function posted(asset) {
    const { _sum } = await session.db.ledgerEntry.aggregate({
      where: { asset, attemptId: { not: null } },
      _sum: { amount: true },
    });
    return BigInt(_sum.amount?.toFixed() ?? 0);
  }
  /** The ledger explains every base unit that the wallet gained or lost. */
  async function expectLedgerToMatch() {
    const held = (asset) => chain.balance(wallet.address, asset);
    expect(await posted(token.address)).toBe(await held(token.address));
    expect(await posted(chain.usdc.address)).toBe((await held(chain.usdc.address)) - 900n * 10n ** 18n);
    expect(await posted(chain.coin.address)).toBe((await held(chain.coin.address)) - 10n * 10n ** 18n);
  }
  const buy = (cash = "coin") => place({ side: "BUY", sizeUsd: 20, cash });
  return { token, wallet, session, place, buy, ask, send, settle, expectLedgerToMatch };
}

test("a buy in 18-decimal USDC and a sell for the coin are posted to the base unit, approvals included", async () => {
  const { session, place, buy, send, settle, expectLedgerToMatch } = await desk();
  const order = await buy("usdc");
  expect(order.amountIn).toBe(String(20n * 10n ** 18n));
  const approval = await send(order);
  expect([approval.step, (await settle(approval)).status]).toEqual(["approve", "open"]);
  expect((await settle(await send(order))).attempt.fill.priceUsd).toBeCloseTo(2, 1);
  expect((await readPortfolio(session)).positions).toMatchObject([{ costUsd: 20 }]);

  const sell = await place({ side: "SELL", sizePct: 100, cash: "coin" });
  await settle(await send(sell));
  expect(await settle(await send(sell))).toMatchObject({ status: "filled", output: { symbol: "BNB" } });
  await expectLedgerToMatch();
});

test("gas is kept back from what a buy can spend", async () => {
  const { token, wallet, session, place } = await desk();
  expect((await readFunds(session, token, { kind: "wallet", address: wallet.address })).cash[1].amount).toBe(
    "9998000000000000000",
  );
  await expectCode(place({ side: "BUY", sizeUsd: 1000, cash: "coin" }), "insufficient_funds");
});

test("a swap whose hash never came back is found on the chain", async () => {
  const { wallet, buy, ask, settle, expectLedgerToMatch } = await desk();
  const asked = await ask(await buy());
  expect(await settle(asked)).toMatchObject({ status: "pending", attempt: { replaceable: true } });
  const signature = await wallet.send(asked.request);
  expect(await settle(asked)).toMatchObject({ status: "filled", attempt: { signature } });
  await expectLedgerToMatch();
});

test("the hash of another transaction fills nothing", async () => {
  const { session, buy, ask, settle } = await desk();
  const asked = await ask(await buy());
  const stranger = await chain.createWallet({ coin: 10 });
  await submitWalletResult(session, asked.attemptId, await stranger.send(asked.request));
  expect(await settle(asked)).toMatchObject({
    status: "pending",
    attempt: { status: "unknown", signature: null },
  });
});

test.each([
  ["wraps its calls", { wraps: true }],
  ["uses a relayer", { relayed: true }],
  ["pays a relayer in USDC", { relayed: true, gasFee: { token: chain.usdc.address, amount: 10n ** 17n } }],
])("a wallet that %s gets its position and its stop, posted to the base unit", async (_, style) => {
  const { session, place, send, settle, expectLedgerToMatch } = await desk({}, style);
  const order = await place({ side: "BUY", sizeUsd: 20, cash: "usdc", stopLossPct: 10 });
  expect((await settle(await send(order))).attempt).toMatchObject({ step: "approve", status: "confirmed" });
  const { priceUsd } = (await settle(await send(order))).attempt.fill;
  expect(priceUsd).toBeCloseTo(2, 1);
  expect((await session.db.watch.findFirst()).stopUsd).toBeCloseTo(priceUsd * 0.9, 6);
  expect((await readPortfolio(session)).positions).toHaveLength(1);
  await expectLedgerToMatch();
});

test("reading a wallet neither takes a relayed swap for a deposit nor stops after one", async () => {
  const { token, wallet, session, buy, send, settle } = await desk({}, { relayed: true });
  await wallet.approve(chain.usdc.address, 1n);
  const sent = await send(await buy());
  const deposits = async () => {
    await readPortfolio(session);
    return session.db.ledgerEntry.count({ where: { asset: token.address, kind: "deposit" } });
  };
  expect(await deposits()).toBe(0);
  await settle(sent);
  await chain.give(wallet.address, token.address, 10n ** 18n);
  await chain.mine();
  expect(await deposits()).toBe(1);
});

test("a relayed swap whose hash never came back cannot be signed a second time", async () => {
  const { wallet, session, buy, ask, settle, expectLedgerToMatch } = await desk({}, { relayed: true });
  await wallet.approve(chain.usdc.address, 1n);
  const asked = await ask(await buy());
  await wallet.send(asked.request);
  await expectCode(ask(asked.order, true), "wrong_state");
  await reportDeclined(session, asked.attemptId);
  await expectCode(ask(asked.order), "wrong_state");
  expect((await settle(asked)).status).toBe("filled");
  await expectLedgerToMatch();
});

test("a refused swap whose call a relayer then sent for another order does not block the next buy", async () => {
  const { wallet, session, buy, ask, send, settle, expectLedgerToMatch } = await desk({}, { relayed: true });
  await wallet.approve(chain.usdc.address, 1n);
  const refused = await ask(await buy());
  await reportDeclined(session, refused.attemptId);
  await cancelOrder(session, refused.order.id);
  const again = await send(await buy());
  expect(again.request.data).toBe(refused.request.data);
  expect((await settle(again)).status).toBe("filled");
  expect((await settle(await send(await buy()))).status).toBe("filled");
  await expectLedgerToMatch();
});

test("a hash that is already posted fills no second order, and the right one still does", async () => {
  const { wallet, session, buy, ask, settle, expectLedgerToMatch } = await desk({}, { relayed: true });
  await wallet.approve(chain.usdc.address, 1n);
  const [first, second] = [await ask(await buy()), await ask(await buy())];
  const hash = await wallet.send(first.request);
  await submitWalletResult(session, first.attemptId, hash);
  expect([(await settle(first)).status, (await settle(second)).attempt.status]).toEqual(["filled", "sent"]);

  await submitWalletResult(session, second.attemptId, hash);
  expect(await settle(second)).toMatchObject({
    status: "pending",
    attempt: { status: "unknown", fill: null },
  });
  await submitWalletResult(session, second.attemptId, await wallet.send(second.request));
  expect((await settle(second)).status).toBe("filled");
  await expectLedgerToMatch();
});

test("an unknown swap cannot be signed again, can be closed for free, and is posted if it lands", async () => {
  const { wallet, session, buy, ask, settle } = await desk({}, { relayed: true });
  const asked = await ask(await buy());
  await submitWalletResult(session, asked.attemptId, await wallet.approve(chain.usdc.address, 1n));
  expect((await settle(asked)).attempt).toMatchObject({ status: "unknown", replaceable: false });
  await expectCode(ask(asked.order, true), "wrong_state");
  await cancelOrder(session, asked.order.id);
  expect((await settle(asked)).status).toBe("cancelled");
  await wallet.send(asked.request);
  expect((await settle(asked)).status).toBe("filled");
});

test("an unknown swap that a read of the wallet found first counts once, at its cost", async () => {
  const { token, wallet, session, buy, ask, settle } = await desk();
  await chooseToken(session, token, true);
  const asked = await ask(await buy());
  const stranger = await chain.createWallet({ coin: 10 });
  await submitWalletResult(session, asked.attemptId, await stranger.approve(chain.usdc.address, 1n));
  expect((await settle(asked)).attempt.status).toBe("unknown");
  await readPortfolio(session);
  await wallet.send(asked.request);
  expect((await readPortfolio(later(session, 3))).positions).toMatchObject([{ costUsd: null }]);
  expect((await settle(asked)).status).toBe("filled");

  const amount = `${await chain.balance(wallet.address, token.address)}`;
  for (const read of [readStoredPortfolio, readPortfolio]) {
    const { positions, totals } = await read(later(session, 6));
    expect(positions).toMatchObject([{ amount, costUsd: expect.closeTo(20, 1) }]);
    expect(totals.wallet.equityUsd).toBeCloseTo(1900, 0);
    const { activities } = await readActivity(session, { page: 1 });
    const kinds = activities.filter(({ account }) => account.kind === "wallet").map(({ kind }) => kind);
    expect(kinds.sort()).toEqual(["deposit", "deposit", "trade"]);
  }
});

test("a pending swap that was stored before payloads had versions is followed", async () => {
  const { wallet, session, buy, ask, settle } = await desk();
  const asked = await ask(await buy());
  const where = { id: asked.attemptId };
  const { version, ticket } = (await session.db.attempt.findUnique({ where })).payload;
  expect(version).toBe(1);
  const cursor = {
    nonce: 0,
    block: ticket.block,
    seen: null,
    firstHash: null,
    wasMined: false,
    usurper: null,
  };
  const payload = { ticket: { ...ticket, cursor }, reportedHashes: [await wallet.send(asked.request)] };
  await session.db.attempt.update({ where, data: { status: "sent", payload } });
  expect((await settle(asked)).status).toBe("filled");
});

test.each([
  ["version", (payload) => ({ ...payload, version: 2 })],
  ["ticket.assets", (payload) => ({ ...payload, ticket: { ...payload.ticket, assets: null } })],
  ["ticket", ({ reportedHashes }) => ({ reportedHashes })],
])("a payload with a bad %s is unknown, says why, and holds no other swap back", async (field, damage) => {
  const { session, buy, send, settle } = await desk();
  const [sound, damaged] = [await send(await buy()), await send(await buy())];
  const where = { id: damaged.attemptId };
  const { payload } = await session.db.attempt.findUnique({ where });
  await session.db.attempt.update({ where, data: { payload: damage(payload) } });

  const words = `cannot read the stored pending transaction (${field})`;
  await expect(settle(damaged)).rejects.toThrow(words);
  expect(await readOrder(session, damaged.order.id)).toMatchObject({
    status: "pending",
    attempt: { status: "unknown", fill: null, error: expect.stringContaining(words) },
  });
  expect((await readOrder(session, sound.order.id)).status).toBe("filled");
  await session.db.attempt.update({ where, data: { payload } });
  expect((await settle(damaged)).status).toBe("filled");
});

test("an attempt is signed and tracked by the venue that it was stored with, or not at all", async () => {
  const { session, buy, send, settle } = await desk();
  const setVenue = ({ attemptId }, venue) =>
    session.db.attempt.update({ where: { id: attemptId }, data: { venue } });
  const sent = await send(await buy());
  const quote = await quoteOrder(session, (await buy()).id);
  expect(await session.db.attempt.findUnique({ where: { id: sent.attemptId } })).toMatchObject({
    venue: "oneinch",
  });

  await setVenue(quote, "jupiter");
  await expect(requestSignature(session, quote.attemptId)).rejects.toThrow('no venue "jupiter" on BNB');
  await setVenue(sent, "newswap");
  await expect(settle(sent)).rejects.toThrow('no venue "newswap"');
  expect((await readOrder(session, sent.order.id)).attempt).toMatchObject({
    status: "unknown",
    fill: null,
    error: expect.stringContaining('no venue "newswap"'),
  });
  await setVenue(sent, "oneinch");
  expect((await settle(sent)).status).toBe("filled");
});

test("after a refusal the order is signed with the same nonce, and posted once", async () => {
  const { session, buy, ask, send, settle, expectLedgerToMatch } = await desk();
  const refused = await ask(await buy());
  await reportDeclined(session, refused.attemptId);
  expect((await settle(refused)).status).toBe("open");
  const second = await send(refused.order);
  expect(second.request.nonce).toBe(refused.request.nonce);
  await Promise.all([settle(refused), settle(second)]);
  expect((await settle(second)).attempt).toMatchObject({ id: second.attemptId, status: "confirmed" });
  await expectLedgerToMatch();
});

test("a wallet that sent what it said it refused cannot be made to trade twice", async () => {
  const { token, wallet, session, ask, settle, expectLedgerToMatch } = await desk();
  const run = await analysed(session, { token });
  const approval = { runId: run.id, account: { kind: "wallet", address: wallet.address }, cash: "coin" };
  const { warnings } = await approveProposal(session, approval);
  const approve = async () =>
    (await approveProposal(session, { ...approval, acknowledged: warnings })).trade.order;

  const refused = await ask(await approve());
  await reportDeclined(session, refused.attemptId);
  const early = await quoteOrder(session, refused.order.id);
  await chain.hold();
  await wallet.send(refused.request);
  await expectCode(requestSignature(session, early.attemptId), "wrong_state");
  await expectCode(ask(refused.order), "wrong_state");

  await cancelOrder(session, refused.order.id);
  const again = await approve();
  await expectCode(ask(again), "wrong_state");
  await chain.release();
  await expectCode(ask(again), "wrong_state");

  await settle(refused);
  expect((await readTrade(session, run.id)).order).toMatchObject({ id: refused.order.id, status: "filled" });
  expect((await readOrder(session, again.id)).status).toBe("cancelled");
  await expectLedgerToMatch();
});

test("cancelling a proposal's second order does not reopen it once its first has filled after all", async () => {
  const { token, wallet, session, send, settle } = await desk();
  const run = await analysed(session, { token });
  const approval = { runId: run.id, account: { kind: "wallet", address: wallet.address }, cash: "coin" };
  const { warnings } = await approveProposal(session, approval);
  const { trade } = await approveProposal(session, { ...approval, acknowledged: warnings });
  const filled = await settle(await send(trade.order));
  expect(filled.status).toBe("filled");
  // As when the second was on its way while the first landed, and then failed.
  const row = await session.db.order.findUniqueOrThrow({ where: { id: filled.id } });
  const second = await session.db.order.create({ data: { ...row, id: crypto.randomUUID(), status: "open" } });
  await cancelOrder(session, second.id);
  const [listed] = await listRuns(session, { limit: 1, ids: [run.id] });
  expect(listed.trade).toMatchObject({ status: "approved", order: { id: filled.id } });
});

test("a tab closed at an approval's prompt holds nothing: the order goes on for free", async () => {
  const { wallet, buy, ask, send, settle, expectLedgerToMatch } = await desk();
  const abandoned = await ask(await buy("usdc"));
  expect((await settle(abandoned)).status).toBe("open");
  await settle(await send(abandoned.order));
  expect((await settle(await send(abandoned.order))).status).toBe("filled");
  expect(wallet.sent).toHaveLength(2);
  await expectLedgerToMatch();
});

test("an approval that lands after its order was cancelled is posted, and does not revive the order", async () => {
  const { wallet, session, buy, ask, settle, expectLedgerToMatch } = await desk();
  const abandoned = await ask(await buy("usdc"));
  await cancelOrder(session, abandoned.order.id);
  await chain.hold();
  await submitWalletResult(session, abandoned.attemptId, await wallet.send(abandoned.request));
  expect((await settle(abandoned)).status).toBe("cancelled");
  await chain.release();
  expect(await settle(abandoned)).toMatchObject({ status: "cancelled", attempt: { status: "confirmed" } });
  await expectLedgerToMatch();
});

test("an approval holds its order while the node has it, and lets go a minute after it was dropped", async () => {
  const { wallet, session, buy, ask, settle } = await desk();
  const asked = await ask(await buy("usdc"));
  await chain.hold();
  const hash = await wallet.send(asked.request);
  await submitWalletResult(session, asked.attemptId, hash);
  await settleAttempt(later(session, 2), asked.attemptId);
  expect((await readOrder(session, asked.order.id)).status).toBe("pending");
  await chain.drop(hash);
  expect((await settle(asked)).status).toBe("pending");
  await settleAttempt(later(session, 2), asked.attemptId);
  expect((await cancelOrder(session, asked.order.id)).status).toBe("cancelled");
});

test("an approval that was sent privately is waited for as long as a relay tries it", async () => {
  const { wallet, session, buy, ask, expectLedgerToMatch } = await desk();
  const { order, attemptId, request } = await ask(await buy("usdc"));
  await chain.hold();
  const hash = await wallet.send(request);
  await chain.drop(hash);
  await submitWalletResult(session, attemptId, hash);
  async function after(minutes) {
    await settleAttempt(later(session, minutes), attemptId);
    return readOrder(session, order.id);
  }
  expect(await after(6)).toMatchObject({ status: "pending", attempt: { status: "sent", unanswered: false } });
  expect((await after(11)).status).toBe("open");
  await chain.release();
  await chain.resend(wallet);
  expect((await after(12)).attempt.status).toBe("confirmed");
  await expectLedgerToMatch();
});

test("a swap can be called refused only until the wallet has answered", async () => {
  const { wallet, session, buy, ask, settle } = await desk();
  const asked = await ask(await buy());
  expect(await settle(asked)).toMatchObject({ status: "pending", attempt: { unanswered: true } });
  await chain.hold();
  await submitWalletResult(session, asked.attemptId, await wallet.send(asked.request));
  await reportDeclined(session, asked.attemptId);
  expect(await settle(asked)).toMatchObject({ status: "pending", attempt: { unanswered: false } });
});

test("of two tabs, only one reaches the wallet", async () => {
  const { session, buy } = await desk();
  const order = await buy();
  const quotes = [await quoteOrder(session, order.id), await quoteOrder(session, order.id)];
  const asked = await Promise.allSettled(
    quotes.map(({ attemptId }) => requestSignature(session, attemptId, true)),
  );
  expect(asked.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
});

test("an old quote does not reach the wallet, since the swap would have no deadline", async () => {
  const { session, buy } = await desk();
  const { attemptId } = await quoteOrder(session, (await buy()).id);
  await expectCode(requestSignature(later(session, 1), attemptId), "wrong_state");
});

test("a retry at a new price replaces the stuck swap", async () => {
  const { session, buy, send, settle, expectLedgerToMatch } = await desk();
  const order = await buy("usdc");
  await settle(await send(order));
  await chain.hold();
  const stuck = await send(order);
  await expectCode(send(order), "wrong_state");
  await quoteOrder(session, order.id, { slippageBps: 100 });
  const retry = await send(order, true);
  expect(retry.request.nonce).toBe(stuck.request.nonce);
  await chain.release();
  expect((await settle(stuck)).attempt).toMatchObject({ id: retry.attemptId, status: "confirmed" });
  await expectLedgerToMatch();
});

test("a speed-up is the same fill, under its new hash", async () => {
  const { wallet, buy, send, settle, expectLedgerToMatch } = await desk();
  const order = await buy();
  await chain.hold();
  const sent = await send(order);
  const signature = await wallet.speedUp();
  await chain.release();
  expect((await settle(sent)).attempt).toMatchObject({ signature, note: "Your wallet sped it up." });
  await expectLedgerToMatch();
});

test("an approval whose fee or amount was edited in the wallet is still posted", async () => {
  const { wallet, session, buy, ask, send, settle, expectLedgerToMatch } = await desk();
  const order = await buy("usdc");
  const dearer = await ask(order);
  const signature = await wallet.send({ ...dearer.request, maxFeePerGas: 9e9, maxPriorityFeePerGas: 4e9 });
  expect((await settle(dearer)).attempt).toMatchObject({ step: "approve", status: "confirmed", signature });
  await settle(await send(order));

  const edited = await ask(await buy("usdc"));
  await submitWalletResult(session, edited.attemptId, await wallet.approve(chain.usdc.address, maxUint256));
  expect((await settle(edited)).attempt).toMatchObject({ step: "approve", status: "confirmed" });
  expect(await listAllowances(session)).toMatchObject([{ amount: String(maxUint256) }]);
  await expectLedgerToMatch();
});

test.each([
  ["zero", (wallet) => wallet.approve(chain.usdc.address, 0n)],
  ["another spender", (wallet) => wallet.approve(chain.usdc.address, 1n, chain.usdc.address)],
])("an approval of %s is not the one that was asked for", async (_, approve) => {
  const { wallet, buy, ask, settle } = await desk();
  const asked = await ask(await buy("usdc"));
  await approve(wallet);
  expect((await settle(asked)).attempt.status).toBe("replaced");
});

test("two owners of one wallet each post the swap that both asked for", async () => {
  const { wallet, session, place, buy, ask, settle } = await desk();
  const other = { ...session, ownerId: (await session.db.user.create({ data: { id: "other" } })).id };
  const unsigned = await ask(await buy());
  const order = await place({ side: "BUY", sizeUsd: 20, cash: "coin" }, other);
  const { attemptId } = await quoteOrder(other, order.id);
  const signature = await wallet.send(await requestSignature(other, attemptId));

  // Were the first to look its only claimant, the owner who signed would be invited to buy again.
  expect(await settle(unsigned)).toMatchObject({ status: "filled", attempt: { signature } });
  await settleAttempt(other, attemptId);
  expect(await readOrder(other, order.id)).toMatchObject({ status: "filled", attempt: { signature } });
});

test("a cancel is a cost and no fill", async () => {
  const { wallet, session, buy, send, settle, expectLedgerToMatch } = await desk();
  const order = await buy();
  await chain.hold();
  const sent = await send(order);
  await wallet.send(await requestCancellation(session, sent.attemptId));
  await chain.mine();
  expect((await settle(sent)).status).toBe("pending");
  await chain.release();
  expect(await settle(sent)).toMatchObject({ status: "open", attempt: { status: "cancelled", fill: null } });
  await expectLedgerToMatch();
});

test("a cancel that becomes final in the middle of a look goes to the retry", async () => {
  const { wallet, session, buy, send, settle, expectLedgerToMatch } = await desk();
  const order = await buy("usdc");
  await settle(await send(order));
  await chain.hold();
  await send(order);
  const retry = await send(order, true);
  await wallet.send(await requestCancellation(session, retry.attemptId));
  const heads = [await chain.node.ask("eth_getBlockByNumber", "latest", false)];
  await chain.release();
  chain.rpc.intercept("eth_getBlockByNumber", ([block]) =>
    block === "latest" && heads.length > 0 ? { json: { result: heads.pop() } } : null,
  );
  onTestFinished(() => chain.rpc.intercepts.clear());

  await settle(retry);
  expect(await settle(retry)).toMatchObject({
    status: "open",
    attempt: { id: retry.attemptId, status: "cancelled" },
  });
  await expectLedgerToMatch();
});

test("a cancelled swap does not take the fill of the same swap placed again", async () => {
  const { wallet, session, buy, send, settle } = await desk();
  const orders = [await buy(), await buy()];
  await chain.hold();
  const stuck = await send(orders[0]);
  const again = await send(orders[1]);
  expect(again.request).toMatchObject({ data: stuck.request.data, nonce: stuck.request.nonce + 1 });
  await wallet.send(await requestCancellation(session, stuck.attemptId));
  await chain.release();
  expect((await settle(stuck)).status).toBe("open");
  expect((await settle(again)).status).toBe("filled");
});

test("a swap that cannot be read does not keep a later one from being posted", async () => {
  const { wallet, session, buy, send, settle } = await desk();
  const first = await send(await buy());
  const { hash } = wallet.sent.at(-1);
  const second = await send(await buy());
  chain.rpc.intercept("eth_getTransactionReceipt", ([asked]) => (asked === hash ? { status: 503 } : null));
  onTestFinished(() => chain.rpc.intercepts.clear());
  await expectCode(settle(first), "service_unreachable");
  expect((await readOrder(session, second.order.id)).status).toBe("filled");
});

test("one job follows all of a wallet's transactions, until the last is settled", async () => {
  const { session, buy, ask, send } = await desk();
  const jobs = [];
  const queue = { send: async (_, job) => void jobs.push(job) };
  async function work() {
    for (const job of jobs.splice(0)) await pollAttempt({ ...session, queue }, job);
    return jobs.length;
  }
  const order = await buy();
  for (let refusals = 0; refusals < 3; refusals++)
    await reportDeclined(session, (await ask(order)).attemptId);
  await chain.hold();
  await send(await buy("usdc"));
  for (const { id, watchedAt } of await session.db.attempt.findMany())
    jobs.push({ attemptId: id, watchedAt: watchedAt.toISOString() });
  expect(await work()).toBe(1);

  // The approval is done with one block, while those that it displaced wait for that block to be final.
  await chain.mine();
  expect(await work()).toBe(1);
  await chain.release();
  expect(await work()).toBe(0);
  expect(await session.db.attempt.count({ where: { status: "replaced" } })).toBe(3);
});

test("a failure on slippage is a cost and no fill", async () => {
  const { token, wallet, buy, ask, settle, expectLedgerToMatch } = await desk();
  const asked = await ask(await buy());
  await chain.setPrice(token.address, 2.3);
  await wallet.send(asked.request);
  expect(await settle(asked)).toMatchObject({ status: "open", attempt: { status: "failed" } });
  await expectLedgerToMatch();
});

test("nothing is posted from a block that is then undone", async () => {
  const { wallet, session, buy, send, settle, expectLedgerToMatch } = await desk();
  const order = await buy();
  await chain.hold();
  const sent = await send(order);
  await chain.mine();
  expect((await settle(sent)).attempt.status).toBe("mined");
  await chain.reorg();
  expect((await settle(sent)).attempt).toMatchObject({
    status: "sent",
    note: expect.stringMatching(/undid/),
  });
  expect(await session.db.ledgerEntry.count({ where: { accountId: order.account.id } })).toBe(0);

  await chain.resend(wallet);
  await chain.release();
  expect((await settle(sent)).status).toBe("filled");
  await expectLedgerToMatch();
});

test("a prompt that is signed after its nonce is gone is still posted", async () => {
  const { wallet, session, buy, ask, settle } = await desk();
  const asked = await ask(await buy());
  await wallet.approve(chain.usdc.address, 1n);
  expect((await settle(asked)).attempt.status).toBe("replaced");
  await submitWalletResult(
    session,
    asked.attemptId,
    await wallet.send({ ...asked.request, nonce: undefined }),
  );
  expect((await settle(asked)).status).toBe("filled");
});

test("a sell takes the place of a stuck buy instead of queueing behind it", async () => {
  const { token, wallet, session, place, buy, send, settle } = await desk();
  await chain.give(wallet.address, token.address, 10n ** 18n);
  await wallet.approve(token.address, 10n ** 18n);
  const order = await buy();
  await chain.hold();
  const stuck = await send(order);

  const soon = later(session, 2);
  const sell = await place({ side: "SELL", sizePct: 100 }, soon);
  const { attemptId, cautions } = await quoteOrder(soon, sell.id);
  expect(cautions).toEqual([expect.stringContaining("takes the place of")]);
  const request = await requestSignature(soon, attemptId);
  expect(request.nonce).toBe(stuck.request.nonce);
  await wallet.send(request);
  await chain.release();
  expect((await settle({ attemptId, order: sell })).status).toBe("filled");
  expect((await settle(stuck)).attempt.status).toBe("replaced");
});

test("an allowance that was left behind is listed, and revoking it is a cost", async () => {
  const { wallet, session, buy, send, settle, expectLedgerToMatch } = await desk();
  const order = await buy("usdc");
  await settle(await send(order));
  expect(await listAllowances(session)).toMatchObject([{ amount: order.amountIn, coin: { symbol: "USDC" } }]);

  const attemptId = await createRevokeAttempt(session, {
    accountId: order.account.id,
    chain: "bsc",
    token: chain.usdc.address,
    spenderId: "oneinch",
  });
  await wallet.send(await requestSignature(session, attemptId));
  await settleAttempt(session, attemptId);
  expect(await listAllowances(session)).toEqual([]);

  const wanted = {
    accountId: order.account.id,
    chain: "bsc",
    coin: order.output,
    spenderId: "oneinch",
    amount: 9n,
  };
  const approval = await createAllowanceAttempt(session, wanted);
  await wallet.send(await requestSignature(session, approval.attemptId));
  await settleAttempt(session, approval.attemptId);
  expect(await listAllowances(session)).toMatchObject([
    { amount: "9", coin: order.output, spender: "1inch" },
  ]);
  expect(await createAllowanceAttempt(session, wanted)).toBeNull();
  await expectLedgerToMatch();
});

test("a Solana wallet cannot take an order on an EVM chain", async () => {
  const { token, session } = await desk();
  await expectCode(
    placeAccepting(session, "1".repeat(32), { token, side: "SELL", sizePct: 100 }),
    "bad_address",
  );
});

test("the ticket says when the node allowed only the weaker simulation", async () => {
  const { session, buy } = await desk();
  expect((await quoteOrder(session, (await buy()).id)).cautions).toEqual([]);

  chain.hideSimulate();
  onTestFinished(() => chain.hideSimulate(false));
  expect((await quoteOrder(session, (await buy()).id)).cautions).toEqual([
    expect.stringMatching(/other tokens.*PARLEY_RPC_BSC/),
  ]);
});
