import { expect, test } from "vitest";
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
