import { PgBoss } from "pg-boss";
import { expect, onTestFinished, test } from "vitest";
import { migratedDatabase, query, testPlatform } from "../support/platform";

test("a worker brings the queues that an older Parley made up to date", async () => {
  const databaseUrl = await migratedDatabase();
  const queues = () =>
    query(databaseUrl, "SELECT name, retry_limit, heartbeat_seconds FROM pgboss.queue ORDER BY name");
  const current = await queues();
  await query(
    databaseUrl,
    "UPDATE pgboss.queue SET retry_limit = 0, heartbeat_seconds = 99 WHERE name = 'settle'",
  );
  await testPlatform({}, { databaseUrl, worker: true });
  expect(await queues()).toEqual(current);
});

test("a job outlasts a year in which Parley was off, as does one that an older Parley sent", async () => {
  const databaseUrl = await migratedDatabase();
  const boss = await new PgBoss({ connectionString: databaseUrl, schedule: false, supervise: false }).start();
  onTestFinished(() => boss.stop({ graceful: false }));
  const passAYear = () =>
    query(
      databaseUrl,
      "UPDATE pgboss.job SET start_after = start_after - interval '1 year', keep_until = keep_until - interval '1 year'",
    );
  await boss.send("settle", { attemptId: "older" }, { retentionSeconds: 14 * 24 * 3600 });
  await passAYear();
  const { queue } = await testPlatform({}, { databaseUrl, worker: true });
  await queue.send("settle", { attemptId: "newer" });
  await queue.stop();
  await passAYear();

  await boss.supervise();
  expect(await boss.fetch("settle", { batchSize: 3 })).toHaveLength(2);
});

test("a job that was delayed, or that failed, is taken when it falls due", async () => {
  const { queue } = await testPlatform({}, { worker: true });
  const tries = [];
  await queue.work("review", 1, async () => void tries.push("delayed"));
  await queue.work("backtest", 1, async () => {
    if (tries.includes("failed")) return void tries.push("retried");
    tries.push("failed");
    throw new Error("The first try fails.");
  });
  await queue.send("review", { runId: "a" }, { delaySeconds: 1 });
  await queue.send("backtest", { id: "b" });
  // A slot left to itself would look again after 30 s.
  await expect.poll(() => tries.toSorted(), { timeout: 15_000 }).toEqual(["delayed", "failed", "retried"]);
});

test("a job whose worker has died is taken over, and one whose worker is alive is not", async () => {
  const url = await migratedDatabase();
  const { queue } = await testPlatform({}, { databaseUrl: url, worker: true });
  for (const runId of ["dead", "alive"]) await queue.send("run", { runId });
  await query(
    url,
    `UPDATE pgboss.job SET state = 'active', started_on = now() - interval '1 minute',
      heartbeat_on = now() - CASE data->>'runId' WHEN 'dead' THEN interval '11 s' ELSE interval '-1 minute' END`,
  );
  const taken = [];
  await queue.work("run", 2, async ({ runId }) => void taken.push(runId));
  await expect.poll(() => taken, { timeout: 10_000 }).toEqual(["dead"]);
});

test("a job that frees its slot lets one more start, keeps its heartbeat, and is put back at a stop", async () => {
  const url = await migratedDatabase();
  const { queue } = await testPlatform({}, { databaseUrl: url, worker: true });
  const jobs = new Map();
  const states = async () =>
    (await query(url, "SELECT state FROM pgboss.job ORDER BY data->>'runId'")).map(({ state }) => state);
  for (const runId of ["a", "b", "c", "d"]) await queue.send("run", { runId });
  await queue.work("run", 1, ({ runId }, signal, freeSlot) => {
    const { promise, resolve: end } = Promise.withResolvers();
    jobs.set(runId, { signal, freeSlot, end });
    return promise;
  });

  await expect.poll(() => jobs.size).toBe(1);
  jobs.get("a").freeSlot();
  jobs.get("a").freeSlot();
  await expect.poll(() => jobs.size).toBe(2);
  jobs.get("b").freeSlot();
  await expect.poll(() => jobs.size).toBe(3);
  jobs.get("a").end();
  const beats = "SELECT FROM pgboss.job WHERE data->>'runId' = 'b' AND heartbeat_on > started_on";
  await expect.poll(() => query(url, beats), { timeout: 15_000 }).toHaveLength(1);
  expect(await states()).toEqual(["completed", "active", "active", "created"]);

  await queue.stop();
  expect(jobs.get("b").signal.aborted).toBe(true);
  expect(await states()).toEqual(["completed", "retry", "retry", "created"]);
});
