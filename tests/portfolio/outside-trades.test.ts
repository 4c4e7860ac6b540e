import { afterAll, expect, test } from "vitest";
import { DAY_MS } from "@/lib/core/time";
import { addToWatchlist } from "@/lib/monitoring/watchlist/watchlist";
import { settleAttempt } from "@/lib/orders/settlement/settle";
import { quoteOrder } from "@/lib/orders/signing/quote";
import { requestSignature, submitWalletResult } from "@/lib/orders/signing/sign";
import { loadConfig } from "@/lib/platform/config";
import { createHttp } from "@/lib/platform/http";
import { readActivity } from "@/lib/portfolio/activity/activity";
import { correctActivity } from "@/lib/portfolio/activity/correct";
import { readHoldings } from "@/lib/portfolio/holdings";
import { importTransactions } from "@/lib/portfolio/ledger/imported";
import { postOwnTransaction } from "@/lib/portfolio/ledger/own-transactions";
import { readPortfolio, readStoredPortfolio } from "@/lib/portfolio/portfolio";
import { refreshPortfolio } from "@/lib/portfolio/refresh";
import { addWallet, chooseToken } from "@/lib/portfolio/wallets/wallets";
import { later } from "../support/desk";
import { placeAccepting } from "../support/manual-order";
import { testSession } from "../support/session";
import { USDC } from "../support/solana/addresses";
import { outsideParley } from "../support/solana/outside";
import { startSolana } from "../support/solana/start";
import { startSolanaMarket } from "../support/solana-market";
import { importToEnd, servePastPrices } from "../support/wallet-history";
import { trade } from "./imported";

const market = await startSolanaMarket({ windowMs: 20 });
const { chain, gecko } = market;
const llama = await servePastPrices(gecko);
afterAll(() => Promise.all([market.close(), llama.close()]));

const WHOLE = 10n ** 6n;

/** A watched wallet of 1,000 USD, and a token at 2 USD. */
async function desk() {
  const session = await testSession({ ...market.env, ...llama.env, PARLEY_VENDORS_PRICE: "geckoterminal" });
  const mint = market.list({ pump: false });
  const token = { chain: "solana", address: mint };
  const wallet = chain.createWallet({ sol: 1, usdc: 900 });
  const account = await addWallet(session, { address: wallet.address, name: "", watchOnly: true });
  const outside = outsideParley(chain, wallet);
  async function sync() {
    await importToEnd(session, account, "solana");
    return readPortfolio(session);
  }
  return {
    session,
    mint,
    token,
    wallet,
    account,
    sync,
    buy: (usd) => outside.swap(USDC, mint, BigInt(usd) * WHOLE),
    sellAllAt(priceUsd) {
      chain.setPrice(mint, priceUsd);
      outside.swap(mint, USDC, chain.balance(wallet.address, mint));
    },
    rows: async () => (await readActivity(session, { account: account.id, token: mint, page: 1 })).activities,
    losses: async (on = session) =>
      (await readHoldings(on, { account, token: { ...token, symbol: "TKN" }, priceUsd: 2 })).losses,
    async buyHere(sizeUsd) {
      const order = await placeAccepting(session, wallet.address, { token, side: "BUY", sizeUsd });
      const { attemptId } = await quoteOrder(session, order.id);
      await submitWalletResult(
        session,
        attemptId,
        wallet.sign((await requestSignature(session, attemptId)).transaction),
      );
      await settleAttempt(session, attemptId);
    },
  };
}

test("a sale in another app takes the place of its withdrawal, and Parley's own fill is not doubled", async () => {
  const { session, buyHere, sellAllAt, sync, rows } = await desk();
  await readPortfolio(session);
  await buyHere(20);
  sellAllAt(1);
  await readPortfolio(session);
  expect((await rows()).map(({ kind }) => kind)).toEqual(["withdrawal", "trade"]);
  const posted = await session.db.ledgerEntry.findMany({ orderBy: { id: "asc" } });

  const { totals, closed } = await sync();
  expect(await rows()).toMatchObject([{ kind: "trade", source: "chain" }, { source: "parley" }]);
  expect(totals.wallet).toMatchObject({ realisedUsd: expect.closeTo(-10, 1), unknownSales: 0 });
  expect(closed).toMatchObject([{ realisedCostUsd: 20 }]);
  expect(await session.db.ledgerEntry.findMany({ orderBy: { id: "asc" } })).toEqual(posted);
});

test("a loss between two reads counts for the limits, and one from before the wallet was added does not", async () => {
  const { session, mint, buy, sellAllAt, sync, losses } = await desk();
  buy(400);
  sellAllAt(1);
  await readPortfolio(session);
  expect((await sync()).totals.wallet.realisedUsd).toBeCloseTo(-200, 1);
  expect(await losses()).toEqual({ drawdownPct: 0, dailyLossUsd: 0 });

  chain.setPrice(mint, 2);
  buy(160);
  sellAllAt(1);
  await readPortfolio(session);
  const { totals } = await sync();
  expect(await losses()).toEqual({ drawdownPct: expect.closeTo(10, 0), dailyLossUsd: expect.closeTo(80, 0) });
  expect(totals.wallet.curve.at(-1).drawdownPct).toBeCloseTo(10, 0);
  expect((await losses(later(session, 26 * 60))).dailyLossUsd).toBe(0);
});

test("a node on Solana's devnet, set by hand, empties no wallet and is named", async () => {
  const { session, account, buy, sync } = await desk();
  buy(100);
  await sync();
  await using devnet = await startSolana();
  // The real one is ahead of mainnet, so its reads do not look out of date.
  devnet.advanceSeconds(3600);
  devnet.rpc.intercept("getGenesisHash", () => ({
    json: { result: "EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG" },
  }));
  const config = loadConfig({ ...session.config.rawEnv, PARLEY_RPC_SOLANA: devnet.rpc.url });
  const moved = { ...session, config, http: createHttp(config) };

  await refreshPortfolio(moved);
  const portfolio = await readStoredPortfolio(moved);
  expect(portfolio.positions).toMatchObject([{ amount: null, costUsd: 100 }]);
  expect(portfolio.wallets[0].problems[0].message).toContain(
    "PARLEY_RPC_SOLANA serves Solana's devnet, not its mainnet.",
  );
  expect(await importToEnd(moved, account, "solana")).toMatchObject({ state: "failed" });
  await refreshPortfolio(session);
  expect((await sync()).positions).toMatchObject([{ amount: `${50n * WHOLE}`, costUsd: 100 }]);
});

test("a typed cost outlives the import until the user chooses the chain's", async () => {
  const { session, token, buy, sync, rows } = await desk();
  buy(400);
  await chooseToken(session, token, true);
  await readPortfolio(session);
  await correctActivity(session, (await rows())[0].id, { kind: "cost", costUsd: 350 });

  expect((await sync()).positions).toMatchObject([{ costUsd: 350 }]);
  const [bought, ...others] = await rows();
  expect([bought, others]).toMatchObject([{ kind: "trade", valueUsd: 400, statedCost: { usd: 350 } }, []]);
  await correctActivity(session, bought.id, { kind: "undo" });
  expect((await readStoredPortfolio(session)).positions).toMatchObject([{ costUsd: 400 }]);
});

test("a token that was paid for counts, hiding it changes no total, and buying it again shows it", async () => {
  const { session, token, buy, buyHere, sellAllAt, sync } = await desk();
  buy(100);
  sellAllAt(1);
  buy(100);
  expect((await readPortfolio(session)).uncounted).toHaveLength(1);
  const shown = await sync();
  expect(shown).toMatchObject({
    uncounted: [],
    positions: [{ hidden: false, costUsd: 100, change24hPct: 1.5 }],
  });

  await chooseToken(session, token, false);
  const hidden = await readStoredPortfolio(session);
  expect(hidden).toMatchObject({ totals: shown.totals, positions: [{ hidden: true }] });
  chain.setPrice(token.address, 2);
  await buyHere(10);
  expect((await readStoredPortfolio(session)).positions).toMatchObject([{ hidden: false }]);
});

test("a gift counts once it is on the watchlist, and its sale is noted either way", async () => {
  const { session, mint, wallet, sellAllAt, sync } = await desk();
  chain.give(wallet.address, mint, 50n * WHOLE);
  await readPortfolio(session);
  sellAllAt(2);
  expect(await sync()).toMatchObject({
    closed: [{ unknownSales: 1 }],
    totals: { wallet: { unknownSales: 1 } },
  });

  const other = market.list();
  chain.give(wallet.address, other, 5n * WHOLE);
  expect((await readPortfolio(session)).positions).toEqual([]);
  await addToWatchlist(session, { token: other, chain: "solana", everyHours: null, autoApprove: false });
  expect((await readPortfolio(session)).positions).toMatchObject([{ valueUsd: 10 }]);
});

test("a dead token from the wallet's past leaves neither the chart nor the limits unknown", async () => {
  const { session, wallet, account, losses } = await desk();
  const dead = { address: chain.createToken({ decimals: 6 }), symbol: "RUG", decimals: 6 };
  chain.give(wallet.address, dead.address, 5n * WHOLE);
  const time = new Date(Date.now() - 3 * DAY_MS);
  await importTransactions(session.db, account.id, [trade(dead, 5n * WHOLE, 300, time, { height: 0 })]);
  const { positions, totals } = await readPortfolio(session);
  expect(positions).toMatchObject([{ token: { symbol: "RUG" }, valueUsd: null, costUsd: 300 }]);
  expect(totals.wallet).toMatchObject({ equityUsd: 1000, unvalued: 1, curve: [{ equityUsd: 1000 }] });
  expect(totals.wallet.pastEquity.map(({ equityUsd }) => equityUsd)).toEqual([1200, 1200, 1200]);
  expect(await losses()).toEqual({ drawdownPct: 0, dailyLossUsd: 0 });
});

test("straight after a fill a position has its price, and a partly unknown result shows its known part", async () => {
  const { session, mint, wallet, buyHere } = await desk();
  chain.give(wallet.address, mint, 30n * WHOLE);
  await readPortfolio(session);
  await buyHere(20);
  expect((await readStoredPortfolio(session)).positions).toMatchObject([{ priceUsd: 2, valueUsd: 80 }]);

  gecko.setPrice(mint, 2.2);
  const { positions, totals } = await readPortfolio(later(session, 2));
  expect(positions).toMatchObject([
    { priceUsd: 2.2, unrealisedUsd: null, known: { amount: "10000000", costUsd: 20 } },
  ]);
  expect(totals.wallet).toMatchObject({ unrealisedUsd: expect.closeTo(2), unknownCosts: 2 });
});

test("a scaled token has its multiplier, and the value of its unscaled amount at the pool's price", async () => {
  const { session, wallet } = await desk();
  const address = chain.createToken({ decimals: 6, token2022: { multiplier: 4 } });
  gecko.add({ address, priceUsd: 8, decimals: 6, symbol: "STOCK" });
  chain.give(wallet.address, address, 10n * WHOLE);
  await addToWatchlist(session, { token: address, chain: "solana", everyHours: null, autoApprove: false });
  expect((await readPortfolio(session)).positions).toMatchObject([
    { token: { symbol: "STOCK", multiplier: 4 }, amount: "10000000", valueUsd: 80 },
  ]);
  const sale = await placeAccepting(session, wallet.address, {
    token: { chain: "solana", address },
    side: "SELL",
    sizePct: 50,
  });
  expect(sale).toMatchObject({ amountIn: "5000000", input: { symbol: "STOCK", multiplier: 4 } });
});

test("a standing order's fill counts once, even when a read of the wallet saw it first", async () => {
  const { session, mint, account, buy, sync, rows } = await desk();
  await readPortfolio(session);
  const hash = buy(100);
  await readPortfolio(session);
  const { slot: height } = chain.ledger.landed.get(hash);
  const leg = { kind: "trade", chain: "solana", decimals: 6, valueUsd: 100, time: new Date() };
  const legs = [
    { ...leg, asset: USDC, symbol: "USDC", amount: -100n * WHOLE },
    { ...leg, asset: mint, symbol: "TKN", amount: 50n * WHOLE },
  ];
  const fill = { accountId: account.id, chain: "solana", hash, part: "order", height, runId: null };
  const post = () => postOwnTransaction(session.db, fill, legs);
  expect([await post(), await post()]).toEqual([true, false]);

  for (const { positions } of [await readStoredPortfolio(session), await sync()]) {
    expect(positions).toMatchObject([{ amount: "50000000", costUsd: 100 }]);
    expect(await rows()).toMatchObject([{ kind: "trade", source: "parley", signature: hash }]);
  }
});
