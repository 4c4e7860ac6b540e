import { expect, onTestFinished, test, vi } from "vitest";
import { DAY_MS } from "@/lib/core/time";
import { createDesk } from "@/lib/desks/desks";
import { advancePractice } from "@/lib/monitoring/advance-practice";
import { readAlert, readUnread } from "@/lib/monitoring/inbox/inbox";
import { openSellTicket } from "@/lib/monitoring/inbox/sell-ticket";
import { checkSafety } from "@/lib/monitoring/safety-alerts";
import { queueMonitorJobs } from "@/lib/monitoring/scheduled-jobs";
import { checkLevels, checkPrices } from "@/lib/monitoring/stop-alerts/check-prices";
import { sellPaperPositions } from "@/lib/monitoring/stop-alerts/paper-exit";
import { markRead } from "@/lib/notifications/alerts";
import { lockAccount, paperAccount } from "@/lib/portfolio/accounts";
import { lastStopAt } from "@/lib/portfolio/exit-plans/exit-plans";
import { startWorker } from "@/lib/worker/worker";
import { expectCode, later, practice } from "../support/desk";
import { placeAccepting } from "../support/manual-order";
import { query, testPlatform } from "../support/platform";
import { testSession } from "../support/session";
import { alertsOf, kindsOf, paperPosition, round } from "./setup";

const PRICE_VENDORS = ["dexscreener", "geckoterminal", "defillama_coins"];
const down = () => ({ status: 500, json: {} });
const sells = (session) => session.db.order.count({ where: { side: "SELL" } });

test("a gap through a paper stop alerts once and sells once, at the price then available, however many check", async () => {
  const { session, vendors, listed, position, plan } = await paperPosition();
  const other = await testPlatform(vendors.env, { databaseUrl: session.databaseUrl });
  await round(session);
  expect(await plan()).toMatchObject({ priceUsd: 2, checkedAt: expect.any(String), crossed: [] });
  expect(await lastStopAt(session.db, position)).toBeNull();

  listed.priceUsd = 1;
  await Promise.all([session, other, session, other].map(round));
  await round(session);

  const [alert, ...more] = await alertsOf(session);
  expect(more).toEqual([]);
  expect(alert).toMatchObject({
    kind: "stop",
    title: "JOLT on Base reached its stop",
    position: { held: false },
  });
  expect(alert.position.order.attempt.fill.priceUsd).toBeCloseTo(1, 1);
  expect(await sells(session)).toBe(1);
  expect(await plan()).toBeNull();
  expect(await lastStopAt(session.db, position)).toBeInstanceOf(Date);
});

test("a check that dies before its alert is stored records nothing, and the next one alerts", async () => {
  const { session, listed, plan } = await paperPosition({
    env: { NTFY_TOPIC: "t", PARLEY_LOG_LEVEL: "silent" },
  });
  listed.priceUsd = 1;
  await checkPrices({
    ...session,
    queue: { send: () => Promise.reject(new Error("The connection was lost.")) },
  });
  expect([await kindsOf(session), (await plan()).crossed]).toEqual([[], []]);
  await round(session);
  expect(await kindsOf(session)).toEqual(["stop"]);
});

test("of stops that fire together, one that cannot be stored holds up no other", async () => {
  const { session, vendors, listed } = await paperPosition({ env: { PARLEY_LOG_LEVEL: "silent" } });
  const listings = [listed];
  for (const [digit, symbol] of [
    ["1", "BAD"],
    ["2", "FINE"],
  ]) {
    const token = { chain: "base", address: `0x${digit.repeat(40)}` };
    listings.push(vendors.add({ ...token, symbol }));
    await placeAccepting(session, null, { token, side: "BUY", sizeUsd: 100, stopLossPct: 10 });
  }
  const alerted = async () => (await alertsOf(session)).map(({ token }) => token.symbol).sort();
  await query(session.databaseUrl, "ALTER TABLE alerts ADD CONSTRAINT refuse CHECK (title NOT LIKE 'BAD%')");
  for (const listing of listings) listing.priceUsd = 1;
  await round(session);
  expect([await alerted(), await sells(session)]).toEqual([["FINE", "JOLT"], 2]);

  await query(session.databaseUrl, "ALTER TABLE alerts DROP CONSTRAINT refuse");
  await round(session);
  expect([await alerted(), await sells(session)]).toEqual([["BAD", "FINE", "JOLT"], 3]);
});

test("an alert that waits for its account's lock holds up no other account's", async () => {
  const { session, vendors, listed, position } = await paperPosition();
  const { id: deskId } = await createDesk(session, "Second");
  const account = { kind: "paper", id: (await paperAccount(session, deskId)).id };
  const token = { chain: "base", address: `0x${"1".repeat(40)}` };
  const other = vendors.add({ ...token, symbol: "FREE" });
  await placeAccepting(session, null, { account, token, side: "BUY", sizeUsd: 100, stopLossPct: 10 });
  const alerted = async () => (await alertsOf(session)).map(({ token }) => token.symbol).sort();
  const waitingForLock =
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";

  [listed.priceUsd, other.priceUsd] = [1, 1];
  const { blocked } = await session.db.$transaction(async (tx) => {
    await lockAccount(tx, position.accountId);
    const blocked = checkLevels(session, { accountId: position.accountId });
    await vi.waitFor(
      async () => expect(await query(session.databaseUrl, waitingForLock)).toHaveLength(1),
      4000,
    );
    await checkLevels(session, { accountId: account.id });
    expect(await alerted()).toEqual(["FREE"]);
    return { blocked };
  });
  await blocked;
  expect(await alerted()).toEqual(["FREE", "JOLT"]);
});

test("a check that began before an edit does not act on the old levels", async () => {
  const { session, vendors, listed, setLevels } = await paperPosition();
  listed.priceUsd = 1.5;
  vendors.override("dexscreener", async (own) => {
    vendors.override("dexscreener", (usual) => usual());
    await setLevels({ stopUsd: 1 });
    return own();
  });
  await round(session);
  expect([await kindsOf(session), await sells(session)]).toEqual([[], 0]);
});

test("a paper sale with no price waits, says why, and is made once there is one", async () => {
  const { session, vendors, listed, plan } = await paperPosition();
  listed.priceUsd = 1.5;
  await checkPrices(session);
  for (const id of PRICE_VENDORS) vendors.override(id, down);
  await sellPaperPositions(session);
  expect((await plan()).problem).toMatch(/not sold yet/);

  for (const id of PRICE_VENDORS) vendors.override(id, (own) => own());
  await round(session);
  expect([await kindsOf(session), await sells(session)]).toEqual([["stop"], 1]);
});

test.each([
  ["target", { targetUsd: 3 }, [2.9, 3.5], false],
  ["trail", { trailPct: 10 }, [4, 3.7, 3.5], true],
])("a paper position leaves at its %s", async (kind, levels, prices, isStop) => {
  const { session, listed, position, setLevels } = await paperPosition();
  await setLevels(levels);
  for (const price of prices) {
    expect(await sells(session)).toBe(0);
    listed.priceUsd = price;
    await round(session);
  }
  expect([await kindsOf(session), await sells(session)]).toEqual([[kind], 1]);
  expect((await lastStopAt(session.db, position)) !== null).toBe(isStop);
});

test("a review date, a drained pool and a honeypot alert and leave the choice to the user", async () => {
  const { session, listed, setLevels, plan } = await paperPosition();
  await setLevels({ reviewAt: new Date(Date.now() + DAY_MS).toISOString() });
  await Promise.all([round(session), checkSafety(session)]);
  expect((await plan()).safetyCheckedAt).not.toBeNull();

  listed.liquidityUsd /= 2;
  await round(session);
  listed.honeypot = true;
  for (const minutes of [11, 22]) {
    await session.db.cachedReply.deleteMany();
    await Promise.all([checkSafety(later(session, minutes)), checkSafety(later(session, minutes))]);
  }
  for (const minutes of [1441, 1442]) await round(later(session, minutes));
  expect([await kindsOf(session), await sells(session)]).toEqual([["liquidity", "safety", "review"], 0]);

  const [first, second, third] = await alertsOf(session);
  await expectCode(readAlert({ ...session, ownerId: "other" }, first.id), "not_found");
  await markRead(session, second.id, true);
  expect(await readUnread(session)).toMatchObject({ count: 1, latest: [{ id: third.id }] });

  const [order, again] = await Promise.all([
    openSellTicket(session, first.id),
    openSellTicket(session, first.id),
  ]);
  expect([order.status, again.id, await sells(session)]).toEqual(["filled", order.id, 1]);
  await round(session);
  await expectCode(openSellTicket(session, third.id), "wrong_state");
});

test("an outage makes one alert for all positions, and a later one another", async () => {
  const { session, vendors, plan } = await paperPosition();
  const token = vendors.add({ chain: "base", address: `0x${"7".repeat(40)}` });
  await placeAccepting(session, null, { token, side: "BUY", sizeUsd: 50 });
  async function outage(minutes, rounds) {
    for (const id of PRICE_VENDORS) vendors.override(id, down);
    for (let count = 0; count < rounds; count++) await checkPrices(later(session, minutes));
    expect((await plan()).problem).toMatch(/DexScreener is failing/);
    for (const id of PRICE_VENDORS) vendors.override(id, (own) => own());
    await checkPrices(later(session, minutes + 1));
    return (await alertsOf(session)).map(({ title }) => title);
  }
  const title = "Parley cannot get a price for 2 tokens";
  expect(await outage(0, 3)).toEqual([]);
  expect(await outage(2, 6)).toEqual([title]);
  expect(await outage(10, 4)).toEqual([title]);
  expect(await outage(70, 4)).toEqual([title, title]);
});

test("workers send one round of each job between them, and again for one that was lost", async () => {
  const { session } = await paperPosition();
  const jobs = async () =>
    (await query(session.databaseUrl, "SELECT 1 FROM pgboss.job WHERE name = 'watch'")).length;
  await Promise.all([session, session, session].map(queueMonitorJobs));
  await queueMonitorJobs(later(session, 1));
  expect(await jobs()).toBe(3);
  await queueMonitorJobs(later(session, 3));
  expect(await jobs()).toBe(6);
});

test("a worker sells a practice position whose stop the practice clock has passed", async () => {
  const session = await testSession({}, { worker: true });
  onTestFinished((await startWorker(session)).stop);
  await placeAccepting(session, null, { ...practice("CRASH"), side: "BUY", sizeUsd: 20, stopLossPct: 20 });
  await advancePractice(session, { ms: 20 * DAY_MS });
  await vi.waitFor(async () => expect(await sells(session)).toBe(1), { timeout: 15_000 });
  expect(await kindsOf(session)).toEqual(["stop"]);
});

test("an alert shows the present price beside its level as it was, though the level has since been moved", async () => {
  const { session, listed, plan, setLevels } = await paperPosition();
  const levelUsd = (await plan()).stopUsd;
  listed.priceUsd = 1.7;
  await checkPrices(session);
  const [{ id }] = await alertsOf(session);
  await setLevels({ stopUsd: 1 });
  listed.priceUsd = 1.9;
  await checkPrices(session);
  expect((await readAlert(session, id)).trigger).toEqual({
    levelUsd,
    present: { priceUsd: 1.9, checkedAt: (await plan()).checkedAt },
  });
});
