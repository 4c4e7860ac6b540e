import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { hasRecordings, recording } from "@/tests/support/paths";
import { getJson, postRun } from "../support/desk";
import { runCli } from "../support/parley";
import { test } from "./fixtures";

const text = expect.any(String);

function expectFinishedRun(run) {
  expect(run).toMatchObject({
    id: text,
    status: "done",
    token: { symbol: text },
    asOf: text,
    engine: "rules",
    sources: expect.any(Array),
    proposal: { action: text, verdict: text, sizeUsd: expect.any(Number) },
    usage: { calls: 0 },
  });
  expect(run.facts).toContainEqual(
    expect.objectContaining({ key: "rsi14", value: expect.any(Number), unit: "number" }),
  );
  expect(run.steps[0]).toMatchObject({ role: "market", text });
  expect(run.steps[0].claims).toContainEqual(
    expect.objectContaining({ text, cites: expect.any(Array), status: "verified" }),
  );
  expect(run.steps.find((step) => step.role === "trader").text).toMatch(
    /FINAL TRANSACTION PROPOSAL: \*\*(BUY|SELL|HOLD)\*\*$/,
  );
}

test("analyze prints a practice run, with no dashboard running", async () => {
  const { code, stdout } = await runCli(["analyze", "STEADY", "--chain", "practice", "--json"]);
  expect(code).toBe(0);
  const run = JSON.parse(stdout);
  expectFinishedRun(run);
  expect(run.sources[0]).toMatchObject({ key: "S1", title: text, url: text, excerpt: text });
  expect(run.steps.filter((step) => step.stage === "debate")).toHaveLength(6);
});

test("analyze reads a price file as of a date", async ({ parley }) => {
  const folder = mkdtempSync(join(tmpdir(), "parley-file-"));
  const rows = Array.from({ length: 120 }, (_, day) => {
    const close = 100 + day / 2 + 3 * Math.sin(day);
    return [
      new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10),
      close - 1,
      close + 2,
      close - 2,
      close,
      1000,
    ].join();
  });
  writeFileSync(join(folder, "mine.csv"), ["date,open,high,low,close,volume", ...rows].join("\n"));
  const { code, stdout } = await runCli(
    ["analyze", "--candles", "mine.csv", "--date", "2024-03-15", "--json"],
    parley.env,
    folder,
  );
  rmSync(folder, { recursive: true });

  expect(code).toBe(0);
  const run = JSON.parse(stdout);
  expectFinishedRun(run);
  expect(run).toMatchObject({ asOf: expect.stringMatching(/^2024-03-15/), trade: { status: "no_trade" } });
  expect(run.series.candles).toHaveLength(75);
  expect(run.gaps[0]).toMatchObject({ reason: text });
});

test("analyze reads a recorded price history", async ({ parley }) => {
  test.skip(!hasRecordings(), "The recordings are absent.");
  const file = recording("ohlcv", "daily", "SOL.csv");
  expectFinishedRun(
    JSON.parse(
      (await runCli(["analyze", "--candles", file, "--date", "2024-03-15", "--json"], parley.env)).stdout,
    ),
  );
});

for (const [args, code] of [
  [["0xabc"], "bad_address"],
  [["STEADY", "--date", "2999-01-01"], "bad_date"],
  [["STEADY", "--rounds", "many"], "bad_input"],
  [["--candles", "absent.csv"], "bad_file"],
  [[], "bad_input"],
]) {
  test(`analyze ${args.join(" ")} exits 2 with ${code}`, async ({ parley }) => {
    const result = await runCli(["analyze", ...args, "--json"], parley.env);
    expect([result.code, JSON.parse(result.stdout).error.code]).toEqual([2, code]);
  });
}

test("a run's events can be followed to its end, and picked up from any of them", async ({ parley }) => {
  const id = await postRun(parley, { token: "MOON", chain: "practice", rounds: 1, date: null });
  async function eventIds(headers = {}) {
    const stream = await (await fetch(`${parley.url}/api/v1/runs/${id}/events`, { headers })).text();
    expect(stream).toMatch(/event: end\n/);
    return [...stream.matchAll(/^id: (\d+)$/gm)].map(([, seq]) => Number(seq));
  }
  const all = await eventIds();
  const run = await getJson(parley, `/runs/${id}`);
  expect(run.status).toBe("done");
  expect(all).toEqual(Array.from({ length: run.seq }, (_, index) => index + 1));
  expect(await eventIds({ "Last-Event-ID": "5" })).toEqual(all.slice(5));
});

for (const [path, body, status, code] of [
  ["/runs/absent", undefined, 404, "not_found"],
  ["/runs/absent/events", undefined, 404, "not_found"],
  ["/nothing", undefined, 404, "not_found"],
  ["/runs", "not json", 400, "bad_input"],
  ["/runs", '{"token":"STEADY","chain":"mars"}', 400, "bad_input"],
  ["/runs", '{"token":"STEADY","chain":"practice","date":"2999-01-01"}', 400, "bad_date"],
]) {
  test(`${path} ${body ?? ""} gives ${code}`, async ({ parley }) => {
    const reply = await fetch(`${parley.url}/api/v1${path}`, { method: body ? "POST" : "GET", body });
    expect([reply.status, await reply.json()]).toEqual([status, { error: { code, message: text } }]);
  });
}
