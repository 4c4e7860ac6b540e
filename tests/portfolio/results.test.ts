import { expect, test } from "vitest";
import { SOL } from "@/lib/core/market/chains";
import { walletAccount } from "@/lib/portfolio/accounts";
import { exportActivity, readActivity } from "@/lib/portfolio/activity/activity";
import { correctActivity } from "@/lib/portfolio/activity/correct";
import { listedTokens } from "@/lib/portfolio/assets";
import { postToLedger } from "@/lib/portfolio/ledger/entries";
import { importTransactions } from "@/lib/portfolio/ledger/imported";
import { postOwnTransaction } from "@/lib/portfolio/ledger/own-transactions";
import { readStoredPortfolio } from "@/lib/portfolio/portfolio";
import { readClosedTrades } from "@/lib/portfolio/results/closed-trades";
import { readTaxReport } from "@/lib/portfolio/results/tax";
import { exportTaxReport } from "@/lib/portfolio/results/tax-csv";
import { removeWallet } from "@/lib/portfolio/wallets/remove-wallet";
import { changeWallet } from "@/lib/portfolio/wallets/wallets";
import { expectCode } from "../support/desk";
import { testSession } from "../support/session";
import { newAddress } from "../support/solana/addresses";
import { trade, transfer } from "./imported";

const [ONE, TWO] = ["ONE", "=TWO"].map((symbol) => ({ address: newAddress(), symbol, decimals: 0 }));

const [USDT] = Object.entries(listedTokens("solana")).flatMap(([address, symbol]) =>
  symbol === "USDT" ? { address, symbol, decimals: 0 } : [],
);

/** A dollar, with SOL at 100. */
const FEE = { networkFee: 10_000_000n };

const UK_YEAR = { start: "2025-04-06", timeZone: "Europe/London" };

async function desk(transactions) {
  const session = await testSession();
  const account = await walletAccount(session, newAddress());
  await importTransactions(session.db, account.id, transactions);
  const rows = async (filter = {}) =>
    (await readActivity(session, { account: account.id, page: 1, ...filter })).activities;
  const rowOf = async ({ hash }) => (await rows()).find(({ signature }) => signature === hash);
  return {
    session,
    account,
    rows,
    rowOf,
    correct: async (transaction, correction) =>
      correctActivity(session, (await rowOf(transaction)).id, correction),
    tax: (query = UK_YEAR) => readTaxReport(session, query),
  };
}

const TWO_LOTS = [
  trade(ONE, 10n, 100, "2024-11-01T12:00Z", FEE),
  trade(ONE, 10n, 300, "2025-02-01T12:00Z", FEE),
  // Half past midnight on 6 April in London.
  trade(ONE, -15n, 450, "2025-04-05T23:30Z", { networkFee: 30_000_000n }),
  trade(ONE, -5n, 50, "2026-04-05T23:30Z"),
];

test("a tax year has a row for each purchase that a sale drew on, by the days of its time zone", async () => {
  const { session, tax } = await desk(TWO_LOTS);
  expect(await tax()).toMatchObject({
    end: "2026-04-05",
    disposals: [
      {
        amount: "10",
        acquiredOn: "2024-11-01",
        soldOn: "2025-04-06",
        proceedsUsd: 300,
        costUsd: 100,
        feesUsd: 3,
        gainUsd: 197,
      },
      { amount: "5", acquiredOn: "2025-02-01", proceedsUsd: 150, costUsd: 150, feesUsd: 1.5, gainUsd: -1.5 },
    ],
    totals: { proceedsUsd: 450, costUsd: 250, feesUsd: 4.5, gainUsd: 195.5, unknown: 0 },
  });
  expect((await tax({ ...UK_YEAR, timeZone: "UTC" })).disposals).toMatchObject([
    { soldOn: "2026-04-05", gainUsd: -100.5 },
  ]);
  expect((await tax({ ...UK_YEAR, start: "2024-02-29" })).end).toBe("2025-02-28");

  for (const query of [{ start: "2025-02-30" }, { start: "April" }, { timeZone: "Mars/Base" }])
    await expectCode(tax({ ...UK_YEAR, ...query }), "bad_input");
  const paper = await session.db.account.findFirst({ where: { kind: "paper" } });
  await expectCode(tax({ ...UK_YEAR, account: paper.id }), "bad_input");
});

test("importing in another order, twice, or after a poorer reading gives the same books", async () => {
  const { session, account, rows } = await desk(TWO_LOTS);
  const other = await walletAccount(session, newAddress());
  const unvalued = TWO_LOTS.map((one) => ({
    ...one,
    changes: one.changes.map((change) => ({ ...change, valueUsd: null })),
  }));
  const counts = [];
  for (const batch of [unvalued.slice(2), TWO_LOTS.toReversed(), unvalued, TWO_LOTS])
    counts.push(await importTransactions(session.db, other.id, batch));
  expect(counts).toEqual([2, 4, 2, 0]);
  const books = async ({ id }) =>
    (await rows({ account: id })).map((row) => ({ ...row, id: 0, account: null }));
  expect(await books(other)).toEqual(await books(account));
});

test("unknowns are listed and not guessed, until the user corrects them", async () => {
  const [gift, sale, sent, away] = [
    transfer(TWO, 30n, "2025-05-01T12:00Z"),
    trade(TWO, -10n, 90, "2025-06-01T12:00Z"),
    transfer(TWO, -10n, "2025-07-01T12:00Z"),
    transfer(TWO, -10n, "2025-08-01T12:00Z"),
  ];
  const { session, tax, correct, rowOf } = await desk([gift, sale, sent, away]);
  const lines = (await exportTaxReport(session, UK_YEAR)).text.split("\r\n");
  expect(lines.map((line) => line.split(`${TWO.address},`)[1])).toEqual([
    undefined,
    `10,,2025-06-01,90,,0,,"acquisition date, cost",${sale.hash}`,
    `10,,2025-07-01,,,,,whether it was sold,${sent.hash}`,
    `10,,2025-08-01,,,,,whether it was sold,${away.hash}`,
    undefined,
    undefined,
  ]);
  expect(lines[4]).toMatch(/^gap,.*,solana,,+The import has not ended\.,$/);
  expect(lines[1]).toContain(",'=TWO,");
  expect([(await rowOf(sale)).gainUnknown, (await rowOf(sent)).gainUnknown]).toEqual([true, false]);
  expect((await tax()).totals).toMatchObject({ proceedsUsd: 0, gainUsd: 0, unknown: 1 });

  await expectCode(correct(gift, { kind: "cost", costUsd: 60, acquiredOn: "2025-05-03" }), "bad_input");
  await expectCode(correct(gift, { kind: "sale", proceedsUsd: 1 }), "bad_input");
  await expectCode(correct(sent, { kind: "sale", proceedsUsd: Number.NaN }), "bad_input");
  await expectCode(correct(sent, { kind: "undo" }), "bad_input");
  await correct(gift, { kind: "cost", costUsd: 60, acquiredOn: "2023-01-15" });
  await correct(sale, { kind: "price", priceUsd: 8 });
  await correct(sent, { kind: "sale", proceedsUsd: 15 });
  await correct(away, { kind: "transfer" });
  expect(await tax()).toMatchObject({
    disposals: [
      { acquiredOn: "2023-01-15", proceedsUsd: 80, gainUsd: 60 },
      { proceedsUsd: 15, gainUsd: -5 },
    ],
    withdrawals: [],
  });

  await correct(sale, { kind: "undo" });
  expect(await rowOf(sale)).toMatchObject({ corrected: false, gainUsd: 70 });
});

test("cost and its date follow tokens to a wallet that Parley does not follow and back, once the user says so", async () => {
  const [out, back] = [transfer(ONE, -10n, "2025-01-01T12:00Z"), transfer(ONE, 10n, "2025-05-01T12:00Z")];
  const { tax, correct } = await desk([TWO_LOTS[0], out, back, trade(ONE, -10n, 250, "2025-06-01T12:00Z")]);
  expect((await tax()).disposals).toMatchObject([{ costUsd: null }]);
  for (const end of [out, back]) await correct(end, { kind: "transfer" });
  expect((await tax()).disposals).toMatchObject([{ acquiredOn: "2024-11-01", gainUsd: 149 }]);
});

test("each time that a position is emptied is one closed trade, with a debate behind it or not", async () => {
  const { session, account } = await desk([
    ...TWO_LOTS,
    trade(ONE, -10_000n, 150, "2026-06-01T12:00Z"),
    trade(ONE, 4n, 40, "2026-07-01T12:00Z"),
    transfer(TWO, 10n, "2026-07-02T12:00Z"),
    trade(TWO, -10n, 90, "2026-07-03T12:00Z"),
    trade(USDT, 50n, 50, "2026-07-04T12:00Z"),
    trade(USDT, -50n, 50, "2026-07-05T12:00Z"),
  ]);
  const { address: asset, symbol, decimals } = ONE;
  const time = new Date("2026-05-01T12:00Z");
  const fill = { accountId: account.id, chain: "solana", hash: "own", part: "", height: 0, runId: "run" };
  await postOwnTransaction(session.db, fill, [
    { kind: "trade", chain: "solana", asset, symbol, decimals, amount: 10_004n, valueUsd: 200.08, time },
  ]);

  const found = {
    kind: "withdrawal",
    chain: "solana",
    asset,
    symbol,
    decimals,
    amount: -9996n,
    valueUsd: null,
  };
  await postToLedger(session.db, account.id, null, [{ ...found, time: new Date() }]);

  const { trades, stats } = await readClosedTrades(session, { page: 1 });
  expect(trades).toMatchObject([
    { token: { symbol: "=TWO" }, openedAt: null, gainUsd: null },
    { runId: "run", costUsd: expect.closeTo(200), gainUsd: expect.closeTo(-50) },
    { runId: null, openedAt: "2024-11-01T12:00:00.000Z", costUsd: 400, proceedsUsd: 500, gainUsd: 100 },
  ]);
  expect(stats.wallet).toMatchObject({
    all: { trades: 2, winRatePct: 50, unknown: 1 },
    debated: { trades: 1, winRatePct: 0, returnPct: expect.closeTo(-25) },
    undebated: { trades: 1, winRatePct: 100, returnPct: 25 },
  });
  expect(stats.paper.all).toMatchObject({ trades: 0, winRatePct: null });
});

test("an export holds what the same filters show", async () => {
  const { session, account, rows } = await desk([
    ...TWO_LOTS,
    trade(TWO, 1n, 5, "2025-05-01"),
    transfer(ONE, 1n, "2026-05-01"),
  ]);
  const filter = { account: account.id, token: ONE.address, kind: "trade" };
  const { text } = await exportActivity(session, { ...filter, format: "plain" });
  const times = text
    .trim()
    .split("\r\n")
    .slice(1)
    .map((line) => line.split(",")[0]);
  expect(times).toEqual(TWO_LOTS.map(({ time }) => time.toISOString()));
  expect((await rows(filter)).map(({ time }) => time).reverse()).toEqual(times);
});

test("a day that the user typed is that day in every time zone, and a sale's decides its tax year", async () => {
  const [gift, sent] = [transfer(ONE, 10n, "2025-01-14T20:00Z"), transfer(ONE, -10n, "2025-04-01T12:00Z")];
  const { tax, correct } = await desk([gift, sent, trade(ONE, 1n, 1, "2026-06-01")]);
  await correct(gift, { kind: "cost", costUsd: 60, acquiredOn: "2025-01-15" });
  for (const soldOn of ["2025-02-30", "2999-01-01"])
    await expectCode(correct(sent, { kind: "sale", proceedsUsd: 1, soldOn }), "bad_input");
  await correct(sent, { kind: "sale", proceedsUsd: 1, soldOn: "2025-04-06" });
  await correct(sent, { kind: "sale", proceedsUsd: 90 });
  for (const timeZone of ["Pacific/Kiritimati", "UTC", "Pacific/Pago_Pago"]) {
    expect((await tax({ ...UK_YEAR, timeZone })).disposals).toMatchObject([
      { acquiredOn: "2025-01-15", soldOn: "2025-04-06", gainUsd: 30 },
    ]);
  }
  await correct(sent, { kind: "undo" });
  expect((await tax({ ...UK_YEAR, start: "2024-04-06" })).withdrawals).toMatchObject([
    { leftOn: "2025-04-01" },
  ]);
});

test("a fill that was posted days late takes its block's day and prices, and still sells what was held before", async () => {
  const sale = trade(ONE, -10n, 250, "2025-04-04T12:00Z", FEE);
  const { session, account, tax, rows } = await desk([sale]);
  const late = (kind, { address: asset, symbol, decimals }, amount, time = "2025-04-08T12:00:01Z") => ({
    ...{ kind, chain: "solana", asset, symbol, decimals },
    ...{ amount, valueUsd: null, time: new Date(time) },
  });
  await postToLedger(session.db, account.id, null, [late("deposit", ONE, 10n, "2025-04-08T12:00Z")]);
  const fill = { accountId: account.id, chain: "solana", hash: sale.hash, part: "", height: 1, runId: null };
  await postOwnTransaction(session.db, fill, [late("trade", ONE, -10n), late("fee", SOL, -FEE.networkFee)]);
  await importTransactions(session.db, account.id, [transfer(TWO, 1n, "2025-01-01")]);
  const deposit = (await rows({ token: ONE.address, kind: "deposit" }))[0];
  await correctActivity(session, deposit.id, { kind: "cost", costUsd: 100 });

  expect((await tax()).disposals).toEqual([]);
  expect((await tax({ ...UK_YEAR, start: "2024-04-06" })).disposals).toMatchObject([
    { soldOn: "2025-04-04", proceedsUsd: 250, costUsd: 100, feesUsd: 1 },
  ]);
});

test("a transfer between two wallets is no disposal and keeps its cost, even once one of them is removed", async () => {
  const moved = (amount) => transfer(ONE, amount, "2025-05-01T12:00Z");
  const { session, account, tax } = await desk([TWO_LOTS[0], moved(-10n)]);
  const other = await walletAccount(session, newAddress());
  await importTransactions(session.db, other.id, [moved(10n), trade(ONE, -10n, 250, "2025-06-01T12:00Z")]);
  const whole = await tax();
  expect(whole).toMatchObject({ disposals: [{ acquiredOn: "2024-11-01", gainUsd: 149 }], withdrawals: [] });

  await removeWallet(session, other.id);
  expect(await tax()).toMatchObject({ disposals: [], withdrawals: [] });
  await walletAccount(session, other.address);
  await removeWallet(session, account.id);
  expect((await tax()).disposals).toEqual(whole.disposals);
  const { activities } = await readActivity(session, { account: other.id, token: ONE.address, page: 1 });
  expect(activities.map(({ kind }) => kind)).toEqual(["trade", "transfer"]);
  await walletAccount(session, account.address);
  expect(await tax()).toEqual(whole);
});

test("a fee with no price is counted as unknown, and not as nothing", async () => {
  const { session, tax } = await desk([
    TWO_LOTS[0],
    trade(ONE, -10n, 250, "2025-06-01", { ...FEE, gasPriceUsd: null }),
  ]);
  expect((await tax()).totals).toMatchObject({ gainUsd: 150, unknownFees: 1 });
  expect((await readStoredPortfolio(session)).totals.wallet).toMatchObject({ feesUsd: 1, unknownFees: 1 });
});

test("a tax report names the history that it lacks", async () => {
  const { session, account, tax } = await desk([]);
  const reasons = async (query = {}) =>
    (await tax({ ...UK_YEAR, account: account.id, ...query })).gaps.map(({ reason }) => reason);
  expect(await reasons()).toEqual(["The import has not ended."]);
  const syncedAt = new Date("2025-12-01");
  await session.db.walletImport.create({
    data: { accountId: account.id, chain: "solana", changedAt: syncedAt, dueAt: syncedAt, syncedAt },
  });
  expect(await reasons()).toEqual([]);
  await session.db.walletImport.updateMany({ data: { changedAt: new Date("2026-02-01") } });
  expect([await reasons(), await reasons({ start: "2024-04-06" })]).toEqual([
    ["The import has not ended."],
    [],
  ]);
  await changeWallet(session, account.id, { hidden: true });
  expect([await reasons(), await reasons({ start: "2024-04-06" })]).toEqual([
    [expect.stringContaining("hidden")],
    [],
  ]);

  const evm = await walletAccount(session, `0x${"12".repeat(20)}`);
  expect(await reasons({ account: evm.id })).toContain("No service lists Base's history without a key.");
});
