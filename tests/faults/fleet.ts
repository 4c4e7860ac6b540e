import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { NODE_FLAGS, pickNode } from "@/bin/node.mjs";
import { COMPILE_CACHE } from "@/bin/paths.mjs";
import { sql } from "@/e2e/support/database";
import { launch, parleyEnv } from "@/e2e/support/parley";
import { freePort } from "@/lib/platform/ports";
import { CLI_BUNDLE } from "@/scripts/setup/build-cli.mjs";

/**
 * A web process and `workers` workers on one embedded PostgreSQL. They are started without the launcher, so that a
 * signal reaches the process that does the work.
 */
export async function startFleet(overrides, workers) {
  const env = parleyEnv({
    PORT: String(await freePort()),
    NODE_COMPILE_CACHE: COMPILE_CACHE,
    PARLEY_LOG_LEVEL: "info",
    ...overrides,
  });
  const started = [];
  const log = [];

  /** A start that fails while the database is down is tried again, as a service manager would. */
  async function start(args) {
    for (let tries = 1; ; tries++) {
      const member = launch(pickNode(), [...NODE_FLAGS, CLI_BUNDLE, ...args], env);
      createInterface(member.child.stderr).on("line", (line) => {
        if (line.startsWith('{"level"') && line.endsWith("}")) log.push(JSON.parse(line));
      });
      try {
        await member.waitFor(/is running/);
        started.push(member);
        return member;
      } catch (error) {
        if (tries === 5) throw error;
        await sleep(500);
      }
    }
  }

  const fleet = {
    url: `http://127.0.0.1:${env.PORT}`,
    home: env.PARLEY_HOME,
    web: null,
    workers: [],
    /** Every process that came up, with those that have ended since. */
    started,
    /** What they have all logged. */
    log,
    async startWeb() {
      fleet.web = await start(["start", "--no-worker"]);
    },
    async addWorker() {
      fleet.workers.push(await start(["worker"]));
    },
    async stop() {
      for (const { child } of started) for (const signal of ["SIGCONT", "SIGTERM"]) child.kill(signal);
      await Promise.all(started.map(({ closed }) => closed));
    },
  };
  await Promise.all([fleet.startWeb(), ...Array.from({ length: workers }, fleet.addWorker)]);
  return fleet;
}

/** Lifts the desk's daily budget, which a hundred runs would use up. */
export async function liftBudget({ url, home }) {
  await fetch(url);
  const budget = { dayUsd: 10_000, dayTokens: 1e9 };
  await sql(home, "UPDATE desks SET settings = settings || $1", [{ budget }]);
}
