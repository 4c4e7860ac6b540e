import { describe, expect, onTestFinished, test } from "vitest";
import { isFlagged } from "@/lib/core/market/evidence";
import { applyEvent } from "@/lib/core/runs/events";
import { updateDesk } from "@/lib/desks/settings";
import { runOutlook } from "@/lib/desks/view";
import { exportRun } from "@/lib/exports/export-run";
import { verifyExport } from "@/lib/exports/verify";
import { approveProposal } from "@/lib/orders/proposals/approve";
import { approveAsShown } from "@/lib/runs/approve";
import { cancelRun, retryRun } from "@/lib/runs/control";
import { createRun } from "@/lib/runs/create";
import { executeRun, workRuns } from "@/lib/runs/execute";
import { followRun } from "@/lib/runs/follow";
import { listRuns, readRun } from "@/lib/runs/read";
import { hashSnapshot } from "@/lib/runs/snapshot/hashes";
import { analysed, execute, NEVER, practice } from "../support/desk";
import { sampleVerdict, sentencesIn } from "../support/model-replies";
import { startModelServer } from "../support/model-server";
import { testSession } from "../support/session";

const STEADY = practice("STEADY");
const LIE = "The team has burned half of the supply.";
const PAPER = { kind: "paper" };

async function desk(replies = {}, { env = {}, ...server } = {}) {
  const model = await startModelServer({ replies, ...server });
  onTestFinished(model.close);
  const session = await testSession({ ...model.env, ...env });
  const checks = () => model.calls.filter(({ role }) => role === "check");
  const promptOf = (key) => model.calls.find((call) => call.key === key).prompt;
  const create = () => createRun(session, { subject: STEADY, rounds: 1, inline: true });
  return { model, session, checks, promptOf, create };
}

const catchingTheLie = ({ prompt }) => ({
  verdicts: sentencesIn(prompt).map((sentence) =>
    sentence.text.includes(LIE)
      ? { n: sentence.n, quote: "", reason: "No burn is reported.", verdict: "not_in_evidence" }
      : sampleVerdict(sentence, prompt),
  ),
});

const spoken = (run) => run.steps.filter(({ author }) => author === "model").flatMap(({ claims }) => claims);
const verdictsIn = (run) => new Set(spoken(run).map(({ check }) => check.verdict));

describe("a run with a model", () => {
  test("has every sentence checked in four calls, which count in its usage and its estimate", async () => {
    const { model, session, checks, create } = await desk({ news: LIE, check: catchingTheLie });
    const queued = await readRun(session, await create());
    const run = await execute(session, queued.id);

    expect(checks().map(({ key }) => key)).toEqual([
      "check-reports",
      "check-debate",
      "check-plan",
      "check-proposal",
    ]);
    expect(verdictsIn(run)).toEqual(new Set(["supported", "opinion", "not_in_evidence"]));
    expect(spoken(run).filter(isFlagged)).toMatchObject([
      { text: LIE, status: "unsupported", note: "No burn is reported." },
    ]);
    expect(spoken(run).filter(({ status, check }) => status === "verified" && check.quote)).not.toEqual([]);
    expect([run.usage.calls, run.checkerUsage.calls]).toEqual([model.calls.length, 4]);
    expect((await runOutlook(session)).estimates[5][0].calls).toBe(model.calls.length);

    let rebuilt = queued;
    for await (const events of followRun(session, run.id, queued.seq, NEVER))
      rebuilt = events.reduce(applyEvent, rebuilt);
    expect(rebuilt.steps).toEqual(run.steps);
  });

  test("debates on while the reports are checked, and only the research manager waits for them", async () => {
    const { model, session, promptOf, create } = await desk({ news: LIE, check: catchingTheLie });
    const [reports, debate] = [model.hold("check-reports"), model.hold("check-debate")];
    const id = await create();
    const running = executeRun(session, id, NEVER);
    await debate.reached;
    expect(model.calls.map(({ key }) => key)).not.toContain("research_manager");
    reports.release();
    await expect.poll(async () => (await readRun(session, id)).proposal).not.toBeNull();
    debate.release();
    await running;

    expect(promptOf("bear-1")).not.toContain("No burn is reported.");
    for (const key of ["research_manager", "portfolio_manager"])
      expect(promptOf(key)).toContain("No burn is reported.");
  });

  test.each([
    ["is down", { fault: "bad_key" }, /key/i],
    ["answers in prose", "All of it looks fine to me.", /no usable reply/],
    [
      "skips sentences",
      { verdicts: [{ n: 999, quote: "", reason: "", verdict: "supported" }] },
      /no readable verdict/,
    ],
  ])("finishes with nothing verified when the checker %s", async (_how, check, reason) => {
    const run = await analysed((await desk({ check })).session, STEADY);
    expect([run.status, run.proposal.verdict]).toEqual(["done", "APPROVE"]);
    for (const claim of spoken(run)) {
      expect(claim.status).not.toBe("verified");
      expect(claim.check).toEqual({ verdict: "unchecked", reason: expect.stringMatching(reason) });
    }
  });

  test("never gives the checker budget that the roles still need", async () => {
    const { session } = await desk();
    await updateDesk(session, { checker: "off" });
    const { room } = (await runOutlook(session)).estimates[5][0];
    await updateDesk(session, { budget: { runUsd: room } });
    expect((await analysed(session, STEADY)).status).toBe("done");

    await updateDesk(session, { checker: null });
    const run = await analysed(session, STEADY);
    expect(run.status).toBe("done");
    expect(run.steps[0].claims[0].check).toEqual({
      verdict: "unchecked",
      reason: expect.stringContaining("budget"),
    });
  });

  test("uses the checker that the server or the desk names, or none", async () => {
    const { session, checks } = await desk({}, { env: { PARLEY_MODEL_CHECKER: "off" } });
    const unchecked = await analysed(session, STEADY);
    expect([unchecked.settings.checker, checks(), verdictsIn(unchecked)]).toEqual([
      undefined,
      [],
      new Set(["unchecked"]),
    ]);
    expect(spoken(unchecked).map(({ status }) => status)).toContain("verified");

    const { deep } = unchecked.settings.models;
    await updateDesk(session, { checker: deep });
    expect((await analysed(session, STEADY)).settings.checker).toBe(deep);
    expect(new Set(checks().map(({ model }) => `openai:${model}`))).toEqual(new Set([deep]));
    await expect(updateDesk(session, { checker: "anthropic:any" })).rejects.toThrow("ANTHROPIC_API_KEY");
  });

  test("fits a small context by asking more often, and cuts no evidence that it shows", async () => {
    const long = Array.from(
      { length: 40 },
      (_, n) => `Point ${"abcdefgh"[n % 8]} about the market stands.`,
    ).join(" ");
    const { session, checks } = await desk(
      { market: long },
      { provider: "local", software: "llamacpp", context: 8192 },
    );
    const run = await analysed(session, STEADY);
    expect(checks().length).toBeGreaterThan(4);
    expect(verdictsIn(run)).toEqual(new Set(["supported", "opinion"]));
  });

  test("on a model with one slot, checks only the reports before the proposal", async () => {
    const { model, session } = await desk({}, { provider: "local" });
    const run = await analysed(session, STEADY);
    const keys = model.calls.map(({ key }) => key);
    expect(keys.slice(keys.indexOf("portfolio_manager") + 1).toSorted()).toEqual([
      "check-debate",
      "check-plan",
      "check-proposal",
    ]);
    expect(verdictsIn(run)).toEqual(new Set(["supported", "opinion"]));
  });

  test("keeps its verdicts through a failure, and pays for none twice", async () => {
    const { session, checks } = await desk({ trader: [{ fault: "bad_key" }] });
    const failed = await analysed(session, STEADY);
    expect(failed.status).toBe("failed");
    expect(failed.steps.at(-1).claims[0].check).toEqual({ verdict: "unchecked", pending: true });
    await retryRun(session, failed.id);
    expect(verdictsIn(await execute(session, failed.id))).toEqual(new Set(["supported", "opinion"]));
    expect(checks()).toHaveLength(4);
  });

  test("finishes on replies of 19 kB full of wrong figures, and tells later roles of a bounded number", async () => {
    const figures = Array.from({ length: 600 }, (_, n) => `The price is $${1000 + n}.17 [price].`).join(" ");
    const { session, promptOf } = await desk({
      market: figures,
      fundamentals: figures,
      bull: figures,
      bear: figures,
    });
    const run = await analysed(session, STEADY);
    expect([run.status, spoken(run).filter(isFlagged).length]).toEqual(["done", 2400]);
    expect(promptOf("portfolio_manager")).toContain("2376 more failed");
    expect(promptOf("portfolio_manager").length).toBeLessThan(20_000);
  });
});

describe("a proposal that is still being checked", () => {
  async function proposed(replies?) {
    const made = await desk(replies);
    const held = made.model.hold("check-proposal");
    const runId = await made.create();
    const stop = new AbortController();
    const running = executeRun(made.session, runId, stop.signal);
    await held.reached;
    await expect.poll(async () => (await readRun(made.session, runId)).trade?.status).toBe("open");
    return { ...made, runId, stop, running, release: held.release };
  }

  test("needs an acknowledgement in the dashboard, which is recorded", async () => {
    const { session, runId, running, release } = await proposed();
    const { warnings } = await approveAsShown(session, { runId, account: PAPER });
    expect(warnings).toEqual(["The fact checker has not read this proposal yet."]);
    const { trade } = await approveAsShown(session, { runId, account: PAPER, acknowledged: warnings });
    expect(trade.order.status).toBe("filled");
    expect((await session.db.order.findFirst()).acknowledged).toEqual(warnings);
    release();
    await running;
    expect(await readRun(session, runId)).toMatchObject({ status: "done", trade: { status: "approved" } });
  });

  test("needs none from a script", async () => {
    const { session, runId, running, release } = await proposed();
    expect((await approveProposal(session, { runId, account: PAPER })).trade.status).toBe("approved");
    release();
    await running;
    expect((await readRun(session, runId)).status).toBe("done");
  });

  test("stays open if the run is cancelled, and is checked when it is resumed", async () => {
    const { session, runId, running, release } = await proposed();
    await cancelRun(session, runId);
    await running;
    expect(await readRun(session, runId)).toMatchObject({ status: "cancelled", trade: { status: "open" } });
    release();
    await retryRun(session, runId);
    expect(verdictsIn(await execute(session, runId))).toEqual(new Set(["supported", "opinion"]));
  });

  test("is checked by the next worker if this one stops", async () => {
    const { session, runId, stop, running, release } = await proposed();
    stop.abort();
    await expect(running).rejects.toThrow();
    release();
    const run = await execute(session, runId);
    expect([run.status, verdictsIn(run)]).toEqual(["done", new Set(["supported", "opinion"])]);
    expect((await approveAsShown(session, { runId, account: PAPER })).trade.status).toBe("approved");
  });

  test("does not keep the next run waiting for a worker", async () => {
    await using model = await startModelServer();
    const session = await testSession({ ...model.env, PARLEY_WORKER_RUNS: "1" }, { worker: true });
    const { release } = model.hold("check-proposal");
    const ids = [];
    for (const _ of [1, 2]) ids.push(await createRun(session, { subject: STEADY, rounds: 1 }));
    await workRuns(session);
    const states = async () =>
      (await listRuns(session, { limit: 2, ids })).map(({ status, trade }) => `${status} ${trade?.status}`);
    await expect.poll(states, { timeout: 20_000 }).toEqual(["running open", "running open"]);
    release();
    await expect.poll(states, { timeout: 20_000 }).toEqual(["done open", "done open"]);
  });

  test.each([
    ["the manager's rationale", { portfolio_manager: { rationale: LIE } }],
    ["the best point for it", { research_manager: { bestFor: LIE, reasons: [LIE] } }],
  ])("still needs one afterwards if %s failed", async (_where, replies) => {
    const { session } = await desk({ ...replies, check: catchingTheLie });
    const { id: runId } = await analysed(session, STEADY);
    expect(await approveAsShown(session, { runId, account: PAPER })).toEqual({
      warnings: ["1 sentence of this proposal failed the audit."],
    });
  });
});

describe("the export of a checked run", () => {
  async function verifier() {
    const { session } = await desk({ news: `${LIE} The project is going well [S1].`, check: catchingTheLie });
    const { text } = await exportRun(session, (await analysed(session, STEADY)).id, "json");
    return (edit, { rehash = false } = {}) => {
      const file = JSON.parse(text);
      edit(file.run.steps.find(({ key }) => key === "news").claims, file);
      if (rehash) Object.assign(file.seal, hashSnapshot(file.run));
      return verifyExport(Buffer.from(JSON.stringify(file)));
    };
  }

  test("is intact offline, and shows a changed verdict, prompt or quotation", async () => {
    const verify = await verifier();
    expect(verify((_, file) => expect(file.version).toBe(2))).toMatchObject({
      verdict: "intact",
      sameAuditor: true,
      differences: [],
    });
    expect(verify(([lie]) => Object.assign(lie.check, { verdict: "supported" })).edits).toEqual([
      { part: "claims of step news", change: "changed" },
    ]);
    expect(verify((_, { run }) => run.checks[0].prompts.pop()).edits).toEqual([
      { part: "fact check check-debate", change: "changed" },
    ]);
    const misquote = ([, claim]) => Object.assign(claim.check, { quote: "words that are not there" });
    expect(verify(misquote, { rehash: true })).toMatchObject({
      verdict: "claims_differ",
      differences: [{ step: "news", recorded: "verified", now: "cited" }],
    });
  });
});
