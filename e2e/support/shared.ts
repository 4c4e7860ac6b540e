import { expect } from "@playwright/test";
import { emptyTables } from "@/tests/support/empty-tables";
import { sql } from "./database";
import { test } from "./desk";
import { startParley } from "./parley";

/** Jobs that wait are dropped. One in hand is let finish, or it would write to the next test's database. */
async function emptyDatabase(home) {
  const inHand = `WITH dropped AS (DELETE FROM pgboss.job WHERE state < 'active')
    SELECT name FROM pgboss.job WHERE state = 'active'`;
  await expect.poll(() => sql(home, inHand), { intervals: [50] }).toEqual([]);
  await sql(home, emptyTables("users"));
  await sql(home, "DELETE FROM users WHERE id <> 'local'");
}

/**
 * A `test` whose specs share one Parley, since starting one and warming it up takes some ten seconds of CPU time.
 * Each test finds its database empty, and pages can be opened by their path.
 *
 * `startServices` gives the far side of the network: `env` for Parley, `reset` for after each test, and `close`.
 */
export function sharingParley(startServices) {
  return test.extend({
    services: [
      // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
      async ({}, use) => {
        const services = await startServices();
        await use(services);
        await services.close();
      },
      { scope: "worker" },
    ],
    running: [
      async ({ services }, use) => {
        const parley = await startParley(services.env);
        await use(parley);
        await parley.stop();
      },
      { scope: "worker", timeout: 60_000 },
    ],
    async parley({ running, services }, use) {
      await use(running);
      await emptyDatabase(running.home);
      services.reset();
    },
    baseURL: ({ parley }, use) => use(parley.url),
  });
}
