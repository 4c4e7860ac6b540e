import { expect, test } from "vitest";
import { freePort } from "@/lib/platform/ports";
import { migrate } from "@/lib/platform/postgres/migrate";
import { readSchema, schemaDiff } from "@/scripts/schema-diff";
import { APP_ROOT, MIGRATIONS } from "../support/paths";
import { emptyDatabase, migratedDatabase, query } from "../support/platform";

const CATALOG = `
  SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default, numeric_precision) AS line
    FROM information_schema.columns WHERE table_schema = 'public' AND table_name <> '_prisma_migrations'
  UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'
  UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'f'
  UNION SELECT enumtypid::regtype || enumlabel FROM pg_enum
  ORDER BY 1`;

test("the migrations build what the Prisma schema describes", async () => {
  const described = await emptyDatabase();
  const schema = readSchema(APP_ROOT);
  await query(described, await schemaDiff(null, schema, await emptyDatabase()));
  const migrated = await emptyDatabase();
  await migrate(migrated, MIGRATIONS);
  expect(await query(migrated, CATALOG)).toEqual(await query(described, CATALOG));
});

test("processes that start together apply each migration once", async () => {
  const url = await emptyDatabase();
  await Promise.all([1, 2, 3].map(() => migrate(url, MIGRATIONS)));
  const counts = await query(
    url,
    "SELECT DISTINCT count(*)::int FROM _prisma_migrations GROUP BY migration_name",
  );
  expect(counts).toEqual([{ count: 1 }]);
});

test.each([
  ["migration_name = 'from_the_future_' || id", "written by a newer Parley"],
  ["checksum = 'edited'", "differs from the one that this database ran"],
  ["finished_at = NULL", "never finished"],
])("a history with %s is refused", async (change, message) => {
  const url = await migratedDatabase();
  await query(url, `UPDATE _prisma_migrations SET ${change}`);
  await expect(migrate(url, MIGRATIONS)).rejects.toThrow(message);
});

test("an unreachable server is named without its password", async () => {
  const port = await freePort();
  const error = await migrate(`postgresql://me:hunter2@127.0.0.1:${port}/db`, MIGRATIONS).catch(
    (thrown) => thrown,
  );
  expect(error.message).toMatch(`Cannot connect to PostgreSQL at 127.0.0.1:${port}`);
  expect(error.message).not.toMatch("hunter2");
});
