import { expect, test } from "vitest";
import { estimateOf } from "@/lib/core/desks/desk";
import { forecast, formatCost } from "@/lib/core/runs/usage";
import { HOUR_MS } from "@/lib/core/time";
import { runOutlook } from "@/lib/desks/view";
import { debateBest } from "@/lib/discovery/debates";
import { executeScan, queueDueScan, readScanState, scheduleScan, startScan } from "@/lib/discovery/scans";
import { readBrief } from "@/lib/monitoring/brief/read-brief";
import { cancelRun } from "@/lib/runs/control";
import { createRun } from "@/lib/runs/create";
import { expectCode, later, NEVER, practice } from "../support/desk";
import { testSession } from "../support/session";
import { BASE, listedMarket, PRACTICE, SOLANA, symbolsOf } from "./setup";

const work = (session, ref, signal = NEVER) =>
  executeScan(session, { ownerId: session.ownerId, ...ref }, signal);

async function scanned(session, ref) {
  await startScan(session, ref);
  await work(session, ref);
  return readScanState(session, ref);
}

/** The session, and the lists whose scans it has queued. */
function counting(session) {
  const queued = [];
  const queue = { ...session.queue, send: async (_name, { chain }) => void queued.push(chain) };
  return [{ ...session, queue }, queued];
}

test("two clicks start one scan, which outlives its worker and belongs to its owner alone", async () => {
  const [session, queued] = counting(await testSession());
  await Promise.all([startScan(session, PRACTICE), startScan(session, PRACTICE)]);
  expect(queued).toEqual(["practice"]);
  await expect(work(session, PRACTICE, AbortSignal.abort())).rejects.toThrow();
  expect(await readScanState(session, PRACTICE)).toMatchObject({ running: true, problem: null });
  expect(await readScanState(later(session, 31), PRACTICE)).toMatchObject({ running: false });

  await work(session, PRACTICE);
  const { running, scan } = await readScanState(session, PRACTICE);
  expect([running, scan.candidates[0].token.symbol]).toEqual([false, "STEADY"]);
  expect((await readScanState({ ...session, ownerId: "another" }, PRACTICE)).scan).toBeNull();
});

test("a scheduled scan that has only an old list keeps the last result, says why, and is soon tried again", async () => {
  const { session, vendors, list } = await listedMarket();
  list("ONE", { chain: "base" });
  const { scan } = await scanned(session, BASE);
  await session.db.cachedReply.updateMany({ data: { fetchedAt: new Date(Date.now() - HOUR_MS) } });
  vendors.override("geckoterminal", () => ({ status: 503, text: "" }));
  await scheduleScan(session, BASE, 1);
  await queueDueScan(later(session, 59));
  expect((await readScanState(session, BASE)).running).toBe(false);
  await queueDueScan(later(session, 60));
  await work(later(session, 60), BASE);
  expect(await readScanState(session, BASE)).toMatchObject({
    scan,
    problem: expect.stringContaining("(HTTP 503). The last list is over an hour old"),
  });
  await queueDueScan(later(session, 71));
  expect((await readScanState(session, BASE)).running).toBe(true);
});

test("scheduled scans run one at a time, once in each period", async () => {
  const market = await listedMarket();
  const [session, queued] = counting(market.session);
  await expectCode(scheduleScan(session, PRACTICE, 3), "bad_input");
  await scheduleScan(later(session, -1), PRACTICE, 1);
  await scheduleScan(session, SOLANA, 4);
  await Promise.all([queueDueScan(session), queueDueScan(session)]);
  await queueDueScan(session);
  expect(queued).toEqual(["practice"]);
  await work(session, PRACTICE);
  await queueDueScan(session);
  await work(session, SOLANA);
  await queueDueScan(later(session, 59));
  expect(queued).toEqual(["practice", "solana"]);
  await scheduleScan(session, PRACTICE, null);
  await queueDueScan(later(session, 241));
  expect(queued).toEqual(["practice", "solana", "solana"]);
});

test("the brief names the best of a scheduled scan for a day, in words that a chat app cannot act on", async () => {
  const { session, list } = await listedMarket();
  list("@everyone");
  list("PAID", { boosts: 10 });
  list("HONEY", { honeypot: true });
  await scanned(session, SOLANA);
  expect((await readBrief(session)).needs).toEqual([]);
  await scheduleScan(session, SOLANA, 24);
  const path = "/discover?chain=solana&list=trending";
  expect((await readBrief(later(session, 120))).needs).toEqual([
    {
      kind: "scan",
      path,
      text: "everyone on Solana: no. 1 among trending tokens 2 h ago. It passed every check.",
    },
    {
      kind: "scan",
      path,
      text: "PAID on Solana: no. 2 among trending tokens 2 h ago. Not passed: paid promotion.",
    },
  ]);
  expect((await readBrief(later(session, 26 * 60))).needs).toEqual([]);
});

test("the best three are debated once each, however often that is asked, and a token that failed never", async () => {
  const session = await testSession();
  await expectCode(debateBest(session, PRACTICE), "wrong_state");
  const { scan } = await scanned(session, PRACTICE);
  await expectCode(debateBest(session, { ...PRACTICE, tokens: ["STEADY", "TRAP"] }), "wrong_state");
  const [runs] = await Promise.all([debateBest(session, PRACTICE), debateBest(session, PRACTICE)]);
  expect(symbolsOf(runs)).toEqual(symbolsOf(scan.candidates.slice(0, 3)));
  expect(await session.db.run.count()).toBe(3);

  await cancelRun(session, runs[0].id);
  expect(await debateBest(session, PRACTICE)).toHaveLength(3);
  expect(await session.db.run.count()).toBe(4);
});

test("the cost shown is that of all three, and none starts unless the day's budget has room for all", async () => {
  const session = await testSession({ OPENAI_API_KEY: "sk-test" });
  await scanned(session, PRACTICE);
  const outlook = await runOutlook(session);
  const { costUsd } = estimateOf(outlook);
  expect(forecast(outlook, 3).estimate).toContain(formatCost(3 * costUsd));
  await session.db.desk.updateMany({ data: { settings: { budget: { dayUsd: 2.5 * costUsd } } } });
  await expect(debateBest(session, PRACTICE)).rejects.toMatchObject({
    code: "budget_exceeded",
    message: expect.stringContaining("3 analyses take about"),
  });
  expect(await session.db.run.count()).toBe(0);
  expect(await debateBest(session, { ...PRACTICE, tokens: ["STEADY"] })).toHaveLength(1);
});

test("the budget must also have room for the rest of the desk's unfinished runs", async () => {
  const session = await testSession({ OPENAI_API_KEY: "sk-test" });
  await scanned(session, PRACTICE);
  const { id: deskId, ...outlook } = await runOutlook(session);
  const { costUsd } = estimateOf(outlook);
  const allow = (runs) =>
    session.db.desk.updateMany({ data: { settings: { budget: { dayUsd: runs * costUsd } } } });
  await allow(3.9);
  const [{ id: runId }] = await debateBest(session, { ...PRACTICE, tokens: ["STEADY"] });
  await createRun(session, { subject: practice("TRAP") });
  await expect(debateBest(session, PRACTICE)).rejects.toThrow(/2 analyses take.*for its unfinished runs/);

  // What a run has paid already is not counted twice.
  const paid = { usd: costUsd / 2, tokens: 0, calls: 1, settled: true, createdAt: new Date() };
  await session.db.spend.create({ data: { deskId, runId, isQuestion: false, service: "openai", ...paid } });
  await allow(4.1);
  expect(await debateBest(session, PRACTICE)).toHaveLength(3);
});
