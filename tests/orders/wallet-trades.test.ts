import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { formatUsd } from "@/lib/core/format";
import { readBrief } from "@/lib/monitoring/brief/read-brief";
import { cancelOrder } from "@/lib/orders/cancel";
import { placeManualOrder } from "@/lib/orders/placing/manual";
import { approveProposal } from "@/lib/orders/proposals/approve";
import { readTrade } from "@/lib/orders/proposals/rows";
import { readOrder } from "@/lib/orders/rows";
import { settleAttempt } from "@/lib/orders/settlement/settle";
import { quoteOrder } from "@/lib/orders/signing/quote";
import { requestSignature, submitWalletResult } from "@/lib/orders/signing/sign";
import { readPortfolio } from "@/lib/portfolio/portfolio";
import { prune } from "@/lib/worker/prune";
import { startWorker } from "@/lib/worker/worker";
import { analysed, expectCode, later } from "../support/desk";
import { testSession } from "../support/session";
import { USDC, WSOL } from "../support/solana/addresses";
import { startSolanaMarket } from "../support/solana-market";

/** A rule-based BUY, analysed for the paper account and approved for a wallet. */
async function approvedBuy(funds = { sol: 1.01, usdc: 900 }, options = {}) {
  const market = await startSolanaMarket();
  onTestFinished(market.close);
  const { chain } = market;
  const mint = market.list({ canFreeze: true });
  const wallet = chain.createWallet(funds);
  const session = await testSession(market.env, options);
  const run = await analysed(session, { token: { chain: "solana", address: mint } });

  const approval = { runId: run.id, account: { kind: "wallet", address: wallet.address } };
  const { warnings } = await approveProposal(session, approval);
  const { order } = (await approveProposal(session, { ...approval, acknowledged: warnings })).trade;

  async function signedQuote(orderId = order.id) {
    const quote = await quoteOrder(session, orderId);
    return { ...quote, signed: wallet.sign((await requestSignature(session, quote.attemptId)).transaction) };
  }
  async function send(orderId = order.id) {
    const quote = await signedQuote(orderId);
    await submitWalletResult(session, quote.attemptId, quote.signed);
    return quote;
  }
  async function settle({ attemptId }, orderId = order.id) {
    await settleAttempt(session, attemptId);
    return readOrder(session, orderId);
  }
  return { market, chain, mint, wallet, session, run, warnings, order, signedQuote, send, settle };
}

test("a wallet's order is sized again from its own balance, once unknown safety is acknowledged", async () => {
  const { session, run, warnings, order } = await approvedBuy();
  expect(warnings).toEqual(["Parley could not check that this token can be sold again."]);
  expect(order.sizeUsd).toBeCloseTo(run.proposal.sizeUsd / 10, 1);
  expect(order).toMatchObject({
    status: "open",
    input: { address: USDC },
    amountIn: String(Math.round(order.sizeUsd * 1e6)),
  });
  const [{ text }] = (await readBrief(session)).needs;
  expect(text).toContain(`: BUY ${formatUsd(order.sizeUsd)}, approved and not signed.`);
});

test("the fill is what the chain reports, and it is posted once", async () => {
  const { chain, mint, wallet, session, order, signedQuote, send, settle } = await approvedBuy();
  const solBefore = chain.balance(wallet.address, WSOL);
  const quote = await signedQuote();
  chain.setPrice(mint, 2.004);
  await submitWalletResult(session, quote.attemptId, quote.signed);
  const [{ status, attempt }] = await Promise.all([settle(quote), settle(quote)]);

  expect(status).toBe("filled");
  expect(BigInt(attempt.fill.amountOut)).toBe(chain.balance(wallet.address, mint));
  expect(BigInt(attempt.fill.amountOut)).toBeLessThan(BigInt(quote.review.quotedOut));
  expect(BigInt(attempt.fill.networkFee) + BigInt(attempt.fill.rent)).toBe(
    solBefore - chain.balance(wallet.address, WSOL),
  );
  expect(await session.db.ledgerEntry.count({ where: { accountId: order.account.id } })).toBe(4);
  await expectCode(send(), "wrong_state");
});

test("a wallet without USDC pays in SOL", async () => {
  const { chain, mint, wallet, order, send, settle } = await approvedBuy({ sol: 10.01, usdc: 0 });
  expect(order.input.address).toBe(WSOL);
  expect((await settle(await send())).attempt.fill.amountIn).toBe(order.amountIn);
  expect(chain.balance(wallet.address, mint)).toBeGreaterThan(0n);
});

test.each([
  [0.003, [expect.stringContaining("less than 0.01 SOL")]],
  [0.01, []],
])("a buy in USDC with %s SOL says whether the sell's fee is in doubt", async (sol, cautions) => {
  const { signedQuote } = await approvedBuy({ sol, usdc: 900 });
  expect((await signedQuote()).cautions).toEqual([expect.stringContaining("rent for the pool"), ...cautions]);
});

test("two tabs that both sign send one transaction", async () => {
  const { chain, wallet, session, order, signedQuote } = await approvedBuy();
  const quotes = [await signedQuote(), await signedQuote()];
  await Promise.allSettled(quotes.map((quote) => submitWalletResult(session, quote.attemptId, quote.signed)));
  expect(await session.db.attempt.count({ where: { status: "sent" } })).toBe(1);
  expect(chain.balance(wallet.address, USDC)).toBe(900_000_000n - BigInt(order.amountIn));
});

test("a transaction that the node lost is sent again by a worker that starts later", async () => {
  const { chain, session, order, send } = await approvedBuy(undefined, { worker: true });
  chain.drop();
  await send();
  expect((await readOrder(session, order.id)).status).toBe("pending");
  await expectCode(cancelOrder(session, order.id), "wrong_state");

  chain.release();
  await startWorker(session);
  await expect
    .poll(async () => (await readOrder(session, order.id)).status, { timeout: 15_000 })
    .toBe("filled");
});

test("one that never lands expires, and the order can be signed again", async () => {
  const { chain, send, settle } = await approvedBuy();
  chain.drop();
  const lost = await send();
  chain.expireBlockhash();
  expect(await settle(lost)).toMatchObject({ status: "open", attempt: { status: "expired", fill: null } });
  chain.release();
  expect((await settle(await send())).status).toBe("filled");
});

test("a user who takes 25 s on the ticket and 15 s in the wallet gets a fill", async () => {
  const { chain, wallet, session, order, settle } = await approvedBuy();
  const quote = await quoteOrder(session, order.id);
  chain.advanceSeconds(25);
  const { transaction } = await requestSignature(session, quote.attemptId);
  chain.advanceSeconds(15);
  await submitWalletResult(session, quote.attemptId, wallet.sign(transaction));
  expect((await settle(quote)).status).toBe("filled");
});

test.each([
  ["has expired", 40],
  ["is about to expire", 30],
])("a signature whose blockhash %s is not sent, and the order can be signed again", async (_, seconds) => {
  const { chain, session, order, signedQuote, send, settle } = await approvedBuy();
  const { attemptId, signed } = await signedQuote();
  chain.advanceSeconds(seconds);
  await expectCode(submitWalletResult(session, attemptId, signed), "blockhash_expired");
  expect(chain.rpc.calls("sendTransaction")).toBe(0);
  expect(await readOrder(session, order.id)).toMatchObject({ status: "open", attempt: null });
  expect((await settle(await send())).status).toBe("filled");
});

test("asking the wallet again while the first signature is being sent leaves the sent swap as it is", async () => {
  const { chain, session, signedQuote, settle } = await approvedBuy();
  const quote = await signedQuote();
  chain.rpc.intercept("getLatestBlockhash", async (answer) => {
    await submitWalletResult(session, quote.attemptId, quote.signed);
    return answer();
  });
  await expectCode(requestSignature(session, quote.attemptId), "wrong_state");
  expect((await settle(quote)).status).toBe("filled");
});

test("one that fails on slippage fills nothing, and its fee is posted", async () => {
  const { chain, mint, session, order, send, settle } = await approvedBuy();
  chain.hold();
  const quote = await send();
  chain.setPrice(mint, 2.2);
  chain.release();
  expect(await settle(quote)).toMatchObject({
    status: "open",
    attempt: { status: "failed", error: expect.stringMatching(/slippage/i) },
  });
  expect(await session.db.ledgerEntry.findMany({ where: { accountId: order.account.id } })).toMatchObject([
    { kind: "fee" },
  ]);
});

test("a harmful swap never becomes a quote", async () => {
  const { chain, session, order } = await approvedBuy();
  chain.harm("recipient");
  await expectCode(quoteOrder(session, order.id), "swap_refused");
  expect(await session.db.attempt.count()).toBe(0);
});

test("a cancelled order opens its proposal again, and its quote can no longer be sent", async () => {
  const { chain, wallet, session, run, order, signedQuote } = await approvedBuy();
  const quote = await signedQuote();
  await cancelOrder(session, order.id);
  expect(await readTrade(session, run.id)).toMatchObject({ status: "open", order: null });
  await expectCode(submitWalletResult(session, quote.attemptId, quote.signed), "wrong_state");
  expect(chain.balance(wallet.address, USDC)).toBe(900_000_000n);
});

test("an approved buy cannot be signed once its price is stale", async () => {
  const { session, order } = await approvedBuy();
  await expectCode(quoteOrder(later(session, 31), order.id), "proposal_expired");
});

test("a position can be sold with no price from any vendor", async () => {
  const { market, chain, mint, wallet, session, run, send, settle } = await approvedBuy();
  await settle(await send());
  await market.gecko.close();

  const request = {
    orderId: randomUUID(),
    side: "SELL",
    account: { kind: "wallet", address: wallet.address },
    token: run.token,
    sizePct: 100,
  };
  const { order: sell } = await placeManualOrder(later(session, 60), request);
  expect((await settle(await send(sell.id), sell.id)).status).toBe("filled");
  expect(chain.balance(wallet.address, mint)).toBe(0n);
  expect((await readPortfolio(session)).positions).toEqual([]);
});

test("quotes that were never signed are deleted after a day, and what was sent is kept", async () => {
  const { chain, session, signedQuote, send } = await approvedBuy();
  await signedQuote();
  chain.drop();
  await send();
  const left = async () => (await session.db.attempt.findMany()).map(({ status }) => status).sort();
  await prune(later(session, 60));
  expect(await left()).toEqual(["prepared", "sent"]);
  await prune(later(session, 25 * 60));
  expect(await left()).toEqual(["sent"]);
});

test("a high price impact reaches the wallet only with consent to that very figure, which is recorded", async () => {
  const { chain, mint, session, order } = await approvedBuy();
  chain.setPrice(mint, 2.2);
  const milder = await quoteOrder(session, order.id);
  chain.setPrice(mint, 2.5);
  const { attemptId, impact } = await quoteOrder(session, order.id);
  expect([milder.impact.asks, impact.asks]).toEqual(["tick", "type"]);

  await expectCode(requestSignature(session, attemptId), "needs_acknowledgement");
  await expectCode(
    requestSignature(session, attemptId, false, [milder.impact.warning]),
    "needs_acknowledgement",
  );
  await requestSignature(session, attemptId, false, [impact.warning]);
  const { acknowledged } = await session.db.order.findUnique({ where: { id: order.id } });
  expect(acknowledged.at(-1)).toMatch(/^This swap loses about 20/);
});

test("an order whose stored coin is damaged is never quoted", async () => {
  const { session, order } = await approvedBuy();
  await session.db.order.update({
    where: { id: order.id },
    data: { input: { ...order.input, decimals: "6" } },
  });
  await expect(quoteOrder(session, order.id)).rejects.toThrow("stored order's coin (decimals)");
});
