// Usage: npm run migration -- NAME
// Writes the SQL that takes the committed prisma/schema.prisma to the edited one.
import { execFileSync } from "node:child_process";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { leaseEmbeddedPostgres } from "@/lib/platform/postgres/lease";
import { schemaDiff } from "./schema-diff";

const SCHEMA = "prisma/schema.prisma";

const name = process.argv[2];
if (!name || !/^[a-z0-9_]+$/.test(name)) {
  console.error("Name the migration in snake_case: npm run migration -- add_watchlist");
  process.exit(2);
}

const committed = execFileSync("git", ["show", `HEAD:${SCHEMA}`], { encoding: "utf8" });
const scratch = await mkdtemp(join(tmpdir(), "parley-migration-"));
const lease = await leaseEmbeddedPostgres(scratch, process.cwd());
try {
  const sql = await schemaDiff(committed, await readFile(SCHEMA, "utf8"), lease.url);
  const folder = join(
    "prisma",
    "migrations",
    `${new Date().toISOString().replace(/\D/g, "").slice(0, 14)}_${name}`,
  );
  await mkdir(folder);
  await writeFile(join(folder, "migration.sql"), sql);
  console.log(`Wrote ${folder}/migration.sql`);
} finally {
  await lease.release();
  await rm(scratch, { recursive: true });
}
