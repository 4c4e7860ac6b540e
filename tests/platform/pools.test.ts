import pg from "pg";
import { expect, onTestFinished, test, vi } from "vitest";
import { migratedDatabase, query, testPlatform } from "../support/platform";

test("a connection that is cut just as it leaves its pool does not end the process", async () => {
  const lending = vi.spyOn(pg.Pool.prototype, "connect");
  onTestFinished(() => lending.mockRestore());
  const databaseUrl = await migratedDatabase();
  const { db } = await testPlatform({ PARLEY_LOG_LEVEL: "silent" }, { databaseUrl });
  await db.run.count();
  const pools = new Set(
    lending.mock.contexts.filter(({ options }) => options.connectionString === databaseUrl),
  );
  // Prisma's and the job queue's.
  expect(pools.size).toBe(2);

  for (const pool of pools) {
    const client = await pool.connect();
    expect(client.listenerCount("error")).toBeGreaterThan(0);
    const ended = new Promise((resolve) => client.once("end", resolve));
    await query(databaseUrl, "SELECT pg_terminate_backend($1)", [client.processID]);
    await ended;
    client.release();
  }
  expect(await db.run.count()).toBe(0);
});
