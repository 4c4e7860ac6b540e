import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import { ParleyError } from "@/lib/core/errors";
import { postgresTools } from "./binaries";
import { startCluster, stopCluster } from "./cluster";
import { keepConnected } from "./connection";

const LEASE_LOCK = 7_270_001;

export interface Lease {
  url: string;
  release(): Promise<void>;
}

/**
 * Starts or joins the embedded PostgreSQL in `home`; the last process to release it stops it.
 * A lease is a shared advisory lock, so the lease of a killed process ends with its connection.
 */
export async function leaseEmbeddedPostgres(home: string, appRoot: string): Promise<Lease> {
  const folder = join(home, "postgres");
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((cause) => {
    throw new ParleyError("bad_config", `Cannot create ${folder} (${cause.code}). Check PARLEY_HOME.`, {
      cause,
    });
  });
  const tools = await postgresTools(folder, appRoot);

  return exclusively(folder, async () => {
    const url = await startCluster(folder, tools);
    const holder = await keepConnected(url, (client) =>
      client.query("SELECT pg_advisory_lock_shared($1)", [LEASE_LOCK]),
    );

    async function release(): Promise<void> {
      // A session's own shared lock does not stand in the way of its exclusive one; anyone else's does.
      const reply = await holder.current()?.query("SELECT pg_try_advisory_lock($1) AS last", [LEASE_LOCK]);
      await holder.close();
      if (reply?.rows[0].last) await stopCluster(tools);
    }
    return { url, release: () => exclusively(folder, release) };
  });
}

/** One process at a time starts, joins or stops the server. */
async function exclusively<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const unlock = await lock(folder, { stale: 10_000, retries: { retries: 1200, factor: 1, minTimeout: 50 } });
  try {
    return await work();
  } finally {
    await unlock();
  }
}
