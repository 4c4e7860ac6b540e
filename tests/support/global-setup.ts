import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { leaseEmbeddedPostgres } from "../../lib/platform/postgres/lease";

/** One real PostgreSQL for the whole suite. Each test that needs a database creates its own in it. */
export default async function setup(project) {
  const home = await mkdtemp(join(tmpdir(), "parley-test-"));
  const lease = await leaseEmbeddedPostgres(home, project.config.root);
  project.provide("postgresUrl", lease.url);
  return async () => {
    await lease.release();
    await rm(home, { recursive: true });
  };
}
