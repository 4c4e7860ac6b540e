import { expect, test } from "vitest";
import { moveSince } from "@/lib/core/market/trend";
import { DAY_MS, utcDay } from "@/lib/core/time";
import { mainDesk } from "@/lib/desks/desks";
import { saveBriefSchedule, sendDueBriefs } from "@/lib/monitoring/brief/schedule";
import { refreshListedTrends } from "@/lib/monitoring/listed-trends";
import { readOverview } from "@/lib/monitoring/overview";
import { readWatchlistRows } from "@/lib/monitoring/watchlist/rows";
import { addToWatchlist } from "@/lib/monitoring/watchlist/watchlist";
import { walletAccount } from "@/lib/portfolio/accounts";
import { refreshPortfolio } from "@/lib/portfolio/refresh";
import { addWallet } from "@/lib/portfolio/wallets/wallets";
import { readLatestVerdicts } from "@/lib/runs/latest-verdicts";
import { analysed, practice } from "../support/desk";
import { startModelServer } from "../support/model-server";
import { testSession } from "../support/session";
import { startSolanaMarket } from "../support/solana-market";
import { paperPosition, round } from "./setup";

const watch = async (session, { chain, address }) =>
  addToWatchlist(session, {
    token: address,
    chain,
    deskId: (await mainDesk(session)).id,
    everyHours: null,
    autoApprove: false,
  });

test("a newcomer has only a paper account", async () => {
  expect(await readOverview(await testSession())).toMatchObject({
    isInUse: false,
    totals: [{ kind: "paper", equityUsd: 10_000 }],
    holdings: [],
    needs: [],
  });
});

test("lists the wallets that are not hidden", async () => {
  const session = await testSession();
  const shown = await walletAccount(session, `0x${"1".repeat(40)}`);
  const { id } = await walletAccount(session, `0x${"2".repeat(40)}`);
  await session.db.account.update({ where: { id }, data: { hidden: true } });
  expect(await readOverview(session)).toMatchObject({ isInUse: true, wallets: [shown] });
});

test("shows positions, needs, movers and the move since each run, and asks no vendor", async () => {
  const { session, vendors, listed, setLevels } = await paperPosition();
  const debated = vendors.add({ chain: "base", address: `0x${"7".repeat(40)}`, symbol: "TALK" });
  await analysed(session, { token: { chain: "base", address: debated.address } });
  const watched = ["STEADY", "CRASH", "MOON"].map((symbol) => practice(symbol).token);
  for (const token of watched) await watch(session, token);
  await setLevels({ stopUsd: 1.95 });
  [listed.priceUsd, debated.priceUsd] = [1.98, 2.2];
  await session.db.cachedReply.deleteMany();
  await round(session);
  await refreshPortfolio(session);
  await refreshListedTrends(session);

  vendors.calls.length = 0;
  const { isInUse, totals, needs, holdings, movers, runs } = await readOverview(session);
  expect([isInUse, vendors.calls]).toEqual([true, []]);
  expect(needs.map(({ kind }) => kind)).toEqual(["decision", "level"]);
  expect(holdings).toMatchObject([
    { stopUsd: 1.95, protection: { status: "order" }, trend: { priceUsd: 1.98 } },
  ]);
  expect(totals).toMatchObject([
    { kind: "paper", dayGainUsd: expect.closeTo(totals[0].equityUsd - 10_000, 2) },
  ]);
  expect(moveSince(runs[0].proposal.priceUsd, runs[0].trend)).toBeCloseTo(10, 6);
  expect((await readLatestVerdicts(session, [debated]))(debated)).toMatchObject({
    engine: "rules",
    stance: "BUY",
  });
  const sizes = movers.map(({ trend }) => Math.abs(trend.change24hPct));
  expect([sizes.length, sizes]).toEqual([3, sizes.toSorted((a, b) => b - a)]);
});

test("every table has the newest price, whether the watcher or a refresh read it", async () => {
  const { session, listed, position, setLevels } = await paperPosition();
  await analysed(session, { token: position.token });
  await setLevels({ stopUsd: 1.85 });
  await refreshPortfolio(session);
  await refreshListedTrends(session);
  async function shownAfter(priceUsd, read) {
    listed.priceUsd = priceUsd;
    await session.db.cachedReply.deleteMany();
    await read(session);
    return readOverview(session);
  }

  const checked = await shownAfter(1.87, round);
  expect(checked).toMatchObject({ holdings: [{ priceUsd: 1.87 }], runs: [{ trend: { priceUsd: 1.87 } }] });
  expect(checked.needs.at(-1).text).toContain("$1.87 is");
  const refreshed = await shownAfter(1.86, refreshPortfolio);
  expect(refreshed.holdings).toMatchObject([{ priceUsd: 1.86 }]);
  expect(refreshed.needs.at(-1).text).toContain("$1.86 is");
});

test("a wallet that holds only cash has its equity and its coins shown", async () => {
  await using market = await startSolanaMarket();
  const session = await testSession(market.env);
  const { address } = market.chain.createWallet({ sol: 2, usdc: 9100 });
  await addWallet(session, { address, name: "Main", watchOnly: true });
  await refreshPortfolio(session);
  const { isInUse, totals, holdings } = await readOverview(session);
  expect([isInUse, holdings.map(({ token }) => token.symbol)]).toEqual([true, ["USDC", "SOL"]]);
  expect(totals).toMatchObject([
    { kind: "wallet", equityUsd: 9100 + holdings[1].valueUsd, hasNewWallet: true },
  ]);
});

test("positions come before larger cash, and what one needs says which wallet holds it", async () => {
  await using market = await startSolanaMarket();
  const session = await testSession(market.env);
  const mint = market.list({ pump: false });
  for (const [name, units] of Object.entries({ Main: 20_000_000n, Spare: 10_000_000n })) {
    const { address } = market.chain.createWallet({ sol: 2, usdc: 9100 });
    market.chain.give(address, mint, units);
    await addWallet(session, { address, name, watchOnly: true });
  }
  await watch(session, { chain: "solana", address: mint });
  await refreshPortfolio(session);
  const { holdings, needs } = await readOverview(session);
  expect(holdings.map(({ token }) => token.symbol)).toEqual(["TEST", "TEST", "USDC", "USDC", "SOL", "SOL"]);
  expect(needs.map(({ wallet }) => wallet).sort()).toEqual(["Main", "Spare"]);
  expect(needs.map(({ text }) => text).join()).not.toMatch(/Main|Spare/);

  await saveBriefSchedule(session, { hour: 8, timeZone: "UTC" });
  await session.db.briefSchedule.updateMany({ data: { nextAt: session.now() } });
  await sendDueBriefs(session);
  const { body } = await session.db.alert.findFirst({ where: { kind: "brief" } });
  expect(body).toContain("Unprotected\n• TEST on Solana, in a wallet: it has no stop. (2 accounts)\n\n");
  expect(body).toContain("(a new wallet counts from when it was added)");
});

test("a token's row has its market as soon as it is watched", async () => {
  const { session, listed } = await paperPosition();
  await watch(session, listed);
  expect(await readWatchlistRows(session)).toMatchObject([
    { verdict: null, trend: { priceUsd: 2, change24hPct: 1.5, change7dPct: expect.any(Number) } },
  ]);
});

test("the latest verdict is of any debate, by its date, and reads Stay out with nothing held", async () => {
  await using model = await startModelServer();
  const session = await testSession(model.env);
  const steady = practice("STEADY");
  await watch(session, steady.token);
  await analysed(session, steady);
  model.replies.trader = { action: "HOLD", sizePct: 0, stopLossPct: null, takeProfitPct: null };
  const latest = await analysed(session, steady);
  await analysed(session, steady, { date: utcDay(new Date(Date.now() - 9 * DAY_MS)) });

  const [{ verdict }] = await readWatchlistRows(session);
  expect(verdict).toMatchObject({
    runId: latest.id,
    engine: "model",
    headline: "Stay out",
    priceUsd: latest.proposal.priceUsd,
  });
  expect((await readOverview(session)).runs[1].headline).toBe("Stay out");
  const ofStranger = await readLatestVerdicts({ ...session, ownerId: "stranger" }, [steady.token]);
  expect(ofStranger(steady.token)).toBeNull();
});
