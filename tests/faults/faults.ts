import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "@/e2e/support/database";
import { postgresPid } from "@/e2e/support/homes";
import { family } from "../support/processes";
import { persist } from "./client";

const claimsIn = ({ log }) => log.filter(({ msg }) => msg === "A run was claimed");

/** The unfinished runs whose latest claim is this worker's. */
function heldBy(fleet, { child }) {
  const claims = claimsIn(fleet).sort((a, b) => a.epoch - b.epoch);
  const latest = new Map(claims.map((claim) => [claim.runId, claim]));
  for (const { msg, runId } of fleet.log) if (msg === "A run finished") latest.delete(runId);
  return [...latest.values()].filter(({ pid }) => pid === child.pid);
}

/** Stops the busiest worker with `signal`. Resolves with it, and the seconds until each of its runs was claimed again. */
async function takeOut(fleet, signal) {
  const worker = await persist("a worker with a run", () => {
    const [busiest] = fleet.workers.toSorted((a, b) => heldBy(fleet, b).length - heldBy(fleet, a).length);
    if (!busiest || heldBy(fleet, busiest).length === 0) return null;
    // In place, since a replacement that is still starting will join this very list.
    fleet.workers.splice(fleet.workers.indexOf(busiest), 1);
    return busiest;
  });
  worker.child.kill(signal);
  worker.harmed = signal === "SIGKILL";
  const since = Date.now();
  const replaced = worker.harmed && fleet.addWorker();
  // Its last lines are still in the pipe.
  await sleep(200);

  const delays = heldBy(fleet, worker).map(({ runId, epoch }) =>
    persist(`the takeover of ${runId}`, async () => {
      const next = claimsIn(fleet).filter((claim) => claim.runId === runId && claim.epoch > epoch);
      if (next.length > 0) return [(Math.min(...next.map(({ time }) => Date.parse(time))) - since) / 1000];
      // It may have saved the run's end without getting to log that.
      const [ended] = await sql(
        fleet.home,
        "SELECT 1 FROM runs WHERE id = $1 AND epoch = $2 AND status = 'done'",
        [runId, epoch],
      );
      return ended && [];
    }),
  );
  const [seconds] = await Promise.all([Promise.all(delays), replaced]);
  return { worker, seconds: seconds.flat() };
}

const untilHealthy = ({ url }) => persist("health", async () => (await fetch(`${url}/api/v1/health`)).ok);

/** Each does its harm, and resolves once Parley has got over it, with the seconds that any takeovers took. */
export const FAULTS = {
  "kill a worker": async (fleet) => (await takeOut(fleet, "SIGKILL")).seconds,

  async "freeze a worker"(fleet) {
    const { worker, seconds } = await takeOut(fleet, "SIGSTOP");
    // It wakes in the middle of steps that another worker is now writing.
    worker.child.kill("SIGCONT");
    fleet.workers.push(worker);
    return seconds;
  },

  async "kill the web process"(fleet, pick) {
    const { web } = fleet;
    const victim = pick([web.child.pid, family(web.child.pid).at(-1)]);
    process.kill(victim, "SIGKILL");
    if (victim === web.child.pid) {
      web.harmed = true;
      await web.closed;
      await fleet.startWeb();
    }
    await untilHealthy(fleet);
    return [];
  },

  async "restart PostgreSQL"(fleet, pick) {
    const before = postgresPid(fleet.home);
    // A crash, an immediate shutdown and an orderly one.
    process.kill(before, pick(["SIGKILL", "SIGQUIT", "SIGINT"]));
    await persist("a new PostgreSQL", () => ![before, null].includes(postgresPid(fleet.home)));
    await untilHealthy(fleet);
    return [];
  },
};
