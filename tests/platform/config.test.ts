import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "@/lib/platform/config";
import { testConfig } from "../support/platform";

test("by default Parley serves loopback on port 3000 from the embedded database", () => {
  expect(testConfig()).toMatchObject({ host: "127.0.0.1", port: 3000, databaseUrl: null });
});

test("the environment wins over the data folder's .env, even one saved on Windows", () => {
  using home = mkdtempDisposableSync(join(tmpdir(), "parley-"));
  writeFileSync(
    join(home.path, ".env"),
    '\uFEFFPORT=4000\r\nOPENAI_API_KEY="from-file"\r\nDATABASE_URL=\r\n',
  );
  const config = loadConfig({ PARLEY_HOME: home.path, OPENAI_API_KEY: "from-env", PORT: " " });
  expect(config).toMatchObject({ port: 4000, databaseUrl: null, env: { OPENAI_API_KEY: "from-env" } });
});

test("a bad setting is named, and a bad URL is not repeated", () => {
  expect(() => testConfig({ PORT: "http" })).toThrow(
    'PORT must be a whole number from 1 to 65535, not "http".',
  );
  expect(() => testConfig({ DATABASE_URL: "mysql://me:hunter2@db" })).toThrow(
    /^DATABASE_URL must be a URL that starts with postgres:\/\/\.$/,
  );
});
