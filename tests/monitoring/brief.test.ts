import { expect, test } from "vitest";
import { localClock, nextLocalHour } from "@/lib/monitoring/brief/local-time";
import { readBrief } from "@/lib/monitoring/brief/read-brief";
import { readBriefSchedule, saveBriefSchedule, sendDueBriefs } from "@/lib/monitoring/brief/schedule";
import { refreshUnlocks } from "@/lib/monitoring/brief/unlocks";
import { checkTheses } from "@/lib/monitoring/thesis/check-theses";
import { refreshPortfolio } from "@/lib/portfolio/refresh";
import { analysed, expectCode, later, practice } from "../support/desk";
import { placeAccepting } from "../support/manual-order";
import { debatedPosition } from "../support/positions";
import { testSession } from "../support/session";
import { alertsOf, paperPosition, round } from "./setup";

const at = (session, time) => ({ ...session, now: () => new Date(time) });

test.each([
  ["the hour that spring skips", "America/New_York", 2, "2027-03-13T12:00Z", ["03-14T07:00", "03-15T06:00"]],
  [
    "the hour that autumn repeats",
    "America/New_York",
    1,
    "2027-11-06T12:00Z",
    ["11-07T05:00", "11-08T06:00"],
  ],
  ["a morning across the change", "Europe/Berlin", 8, "2027-03-27T05:00Z", ["03-27T07:00", "03-28T06:00"]],
  ["a midnight that is skipped", "America/Santiago", 0, "2027-09-04T12:00Z", ["09-05T04:00", "09-06T03:00"]],
  ["an offset of 45 minutes", "Asia/Kathmandu", 8, "2027-01-01T02:15Z", ["01-02T02:15", "01-03T02:15"]],
])("falls due once a local day: %s", (_, timeZone, hour, from, expected) => {
  const first = nextLocalHour({ hour, timeZone }, new Date(from), null);
  const second = nextLocalHour({ hour, timeZone }, first, localClock(timeZone)(first.getTime()).day);
  expect([first, second].map((time) => time.toISOString().slice(5, 16))).toEqual(expected);
});

test("is silent while nothing needs the user, and is otherwise sent once a day, at their hour", async () => {
  const { session, setLevels } = await paperPosition();
  await expectCode(saveBriefSchedule(session, { hour: 24, timeZone: "UTC" }), "bad_input");
  await expectCode(saveBriefSchedule(session, { hour: 8, timeZone: "Mars/Olympus" }), "bad_input");
  await saveBriefSchedule(at(session, "2031-06-01T00:00Z"), { hour: 8, timeZone: "Europe/Berlin" });
  async function sentBy(time) {
    await Promise.all([sendDueBriefs(at(session, time)), sendDueBriefs(at(session, time))]);
    return (await alertsOf(session)).length;
  }
  expect(await sentBy("2031-06-01T06:00Z")).toBe(0);

  await setLevels({});
  expect(await sentBy("2031-06-02T05:59Z")).toBe(0);
  expect(await sentBy("2031-06-02T06:00Z")).toBe(1);
  await saveBriefSchedule(at(session, "2031-06-02T07:00Z"), { hour: 18, timeZone: "Europe/Berlin" });
  expect(await sentBy("2031-06-02T16:00Z")).toBe(1);
  // Parley was off for five days.
  expect(await sentBy("2031-06-07T20:00Z")).toBe(2);
  expect((await readBriefSchedule(session)).nextAt).toBe("2031-06-08T16:00:00.000Z");
  await saveBriefSchedule(session, null);
  expect(await sentBy("2031-06-09T20:00Z")).toBe(2);
  expect((await alertsOf(session))[0]).toMatchObject({
    kind: "brief",
    title: "Daily brief: 1 thing to look at",
    body: "Unprotected\n• JOLT on Base, on paper: it has no stop.\n\nPaper: value unknown, 24-hour P&L unknown, unrealised unknown.",
  });
});

test("names decisions, broken conditions, near levels and unlocks, from stored data alone", async () => {
  const { session, vendors, listed, token, fill } = await debatedPosition();
  await refreshPortfolio(session);
  expect((await readBrief(session)).needs).toEqual([]);

  listed.liquidityUsd = 2_000_000;
  for (const minutes of [0, 6]) {
    await session.db.cachedReply.deleteMany();
    await checkTheses(later(session, minutes));
  }
  listed.priceUsd = (await session.db.watch.findFirst()).stopUsd * 1.02;
  await placeAccepting(session, null, { ...practice("CRASH"), side: "BUY", sizeUsd: 50, stopLossPct: 50 });
  await analysed(session, practice("STEADY"));
  const latest = await analysed(session, practice("STEADY"));
  await round(session);
  await refreshPortfolio(session);
  await saveBriefSchedule(session, { hour: 8, timeZone: "UTC" });
  for (const _ of [token, "CRASH"]) await refreshUnlocks(session);

  vendors.calls.length = 0;
  const { needs, totals } = await readBrief(session);
  expect(vendors.calls).toEqual([]);
  expect(needs).toMatchObject([
    {
      kind: "decision",
      text: expect.stringMatching(/^STEADY \(practice\): BUY/),
      path: `/runs/${latest.id}`,
    },
    { kind: "broken", text: "JOLT on Base, on paper: “If the pool loses half of its liquidity.”" },
    { kind: "level", text: expect.stringMatching(/is 2% above its stop of/) },
    {
      kind: "unlock",
      text: expect.stringMatching(/^CRASH \(practice\), on paper: the next is in 6 days. 12.9%/),
    },
  ]);
  const [{ equityUsd, dayGainUsd, unrealisedUsd }] = totals;
  expect(dayGainUsd).toBeCloseTo(equityUsd - 10_000, 2);
  expect(unrealisedUsd).toBeCloseTo(dayGainUsd, 2);
  expect(unrealisedUsd).toBeLessThan(fill.valueUsd * (listed.priceUsd / fill.priceUsd - 1));
});

test("a proposal stops needing the user after three days", async () => {
  const session = await testSession();
  await analysed(session, practice("STEADY"));
  const needsAfter = async (hours) => (await readBrief(later(session, hours * 60))).needs.length;
  expect([await needsAfter(71), await needsAfter(73)]).toEqual([1, 0]);
});

test("an owner with nothing gets an empty brief", async () => {
  expect(await readBrief(await testSession())).toEqual({ needs: [], totals: [] });
});
