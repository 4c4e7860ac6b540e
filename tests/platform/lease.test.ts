import { mkdtempDisposableSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { leaseEmbeddedPostgres } from "@/lib/platform/postgres/lease";
import { APP_ROOT } from "../support/paths";
import { query } from "../support/platform";

test("holders share one server, the last one out stops it, and the data stays", async () => {
  // A temporary folder has mode 0700, like root's home.
  using folder = mkdtempDisposableSync(join(tmpdir(), "parley-"));
  const home = join(folder.path, "my data");
  const lease = () => leaseEmbeddedPostgres(home, APP_ROOT);

  const [first, second] = await Promise.all([lease(), lease()]);
  expect(second.url).toBe(first.url);
  expect(statSync(join(home, "postgres", "password")).mode & 0o777).toBe(0o600);
  await query(first.url, "CREATE TABLE kept AS SELECT 7 AS n");

  await first.release();
  expect(await query(second.url, "SELECT n FROM kept")).toEqual([{ n: 7 }]);
  await second.release();
  await expect(query(second.url, "SELECT 1")).rejects.toThrow("ECONNREFUSED");

  const later = await lease();
  expect(await query(later.url, "SELECT n FROM kept")).toEqual([{ n: 7 }]);
  await later.release();
});
