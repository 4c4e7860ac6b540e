import { join } from "node:path";
import { ParleyError } from "@/lib/core/errors";
import type { Config } from "../config";
import { isLoopback } from "../loopback";
import { type Lease, leaseEmbeddedPostgres } from "./lease";
import { migrate } from "./migrate";

/** Starts or joins the configured database and brings its schema up to date. */
export async function openDatabase(config: Config, appRoot: string): Promise<Lease> {
  const lease = config.databaseUrl
    ? serverLease(config.databaseUrl, config.offline)
    : await leaseEmbeddedPostgres(config.home, appRoot);
  try {
    await migrate(lease.url, join(appRoot, "prisma", "migrations"));
    return lease;
  } catch (error) {
    await lease.release();
    throw error;
  }
}

function serverLease(url: string, offline: boolean): Lease {
  const hostname = URL.parse(url)?.hostname;
  if (offline && hostname && !isLoopback(hostname)) {
    const message = `DATABASE_URL names ${hostname}, but PARLEY_OFFLINE allows loopback addresses only.`;
    throw new ParleyError("offline", message);
  }
  return { url, release: async () => {} };
}
