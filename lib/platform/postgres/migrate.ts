import { createHash, randomUUID } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import pg from "pg";
import { ParleyError } from "@/lib/core/errors";

/** Prisma's own lock and table, so that `prisma migrate` sees such a database as in sync. */
const MIGRATION_LOCK = 72_707_369;
const CREATE_HISTORY = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

interface Applied {
  name: string;
  checksum: string;
  finished: boolean;
}

/** Applies the migrations in `folder` that the database lacks, each in one transaction. */
export async function migrate(url: string, folder: string): Promise<void> {
  const migrations = await readMigrations(folder);
  const client = await connect(url);
  try {
    await client.query("SELECT pg_advisory_lock($1)", [MIGRATION_LOCK]);
    await client.query(CREATE_HISTORY);
    const { rows: applied } = await client.query<Applied>(
      `SELECT migration_name AS name, checksum, finished_at IS NOT NULL AS finished
       FROM _prisma_migrations WHERE rolled_back_at IS NULL`,
    );
    for (const row of applied) assertKnown(row, migrations);

    for (const { name, sql, checksum } of migrations) {
      if (applied.some((row) => row.name === name)) continue;
      await client.query("BEGIN");
      await client.query(sql);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), checksum, name],
      );
      await client.query("COMMIT");
    }
  } finally {
    await client.end();
  }
}

function assertKnown({ name, checksum, finished }: Applied, migrations: Migration[]): void {
  const ours = migrations.find((migration) => migration.name === name);
  const refuse = (why: string): ParleyError =>
    new ParleyError("wrong_state", `${why} The database was not changed.`);
  if (!ours) throw refuse(`This database was written by a newer Parley (migration ${name}). Upgrade Parley.`);
  if (!finished) throw refuse(`Migration ${name} was started by another tool and never finished.`);
  if (ours.checksum !== checksum)
    throw refuse(`Migration ${name} differs from the one that this database ran.`);
}

async function readMigrations(folder: string): Promise<Migration[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.sort().map(async (name) => {
      const sql = await readFile(join(folder, name, "migration.sql"), "utf8");
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    }),
  );
}

/** This is a process's first connection, so here is where a wrong DATABASE_URL shows. */
async function connect(url: string): Promise<pg.Client> {
  let address = "";
  try {
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
    address = ` at ${client.host}:${client.port}`;
    await client.connect();
    return client;
  } catch (cause) {
    const { message, code } = cause as NodeJS.ErrnoException;
    throw new ParleyError(
      "database_unreachable",
      `Cannot connect to PostgreSQL${address}: ${message || code}. Check DATABASE_URL, or unset it to use the embedded database.`,
      { cause },
    );
  }
}
