import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { inject, onTestFinished } from "vitest";
import { loadConfig } from "@/lib/platform/config";
import { createHttp } from "@/lib/platform/http";
import { openPlatform } from "@/lib/platform/platform";

/** Settings that owe nothing to the environment or the data folder of whoever runs the tests. */
export function testConfig(env = {}) {
  const home = join(tmpdir(), "parley-test-no-home");
  return loadConfig({ PARLEY_OFFLINE: "1", PARLEY_HOME: home, PARLEY_LOG_LEVEL: "error", ...env });
}

/** Enough for an adapter, with no database. */
export function testOutbound(env = {}, now = () => new Date()) {
  const config = testConfig(env);
  return { config, http: createHttp(config), now };
}

export async function query(url, sql, values = []) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(sql, values)).rows;
  } finally {
    await client.end();
  }
}

async function copyDatabase(template) {
  const server = inject("postgresUrl");
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await query(server, `CREATE DATABASE ${name} TEMPLATE ${template} STRATEGY FILE_COPY`);
  onTestFinished(() => query(server, `DROP DATABASE ${name} WITH (FORCE)`));
  return new URL(name, server).href;
}

export const emptyDatabase = () => copyDatabase("template1");

export const migratedDatabase = () => copyDatabase("migrated");

/** A platform on a database of its own, or on `databaseUrl` to act as a second process. Closed after the test. */
export async function testPlatform(env = {}, { databaseUrl = "", worker = false } = {}) {
  const url = databaseUrl || (await migratedDatabase());
  const platform = await openPlatform(testConfig(env), url, { worker });
  onTestFinished(() => platform.close());
  return { ...platform, databaseUrl: url };
}
