// How many more runs four workers finish than one, when a run's time goes on waiting for the model.
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "@/e2e/support/database";
import { postRun } from "@/e2e/support/desk";
import { persist } from "@/tests/faults/client";
import { liftBudget, startFleet } from "@/tests/faults/fleet";
import { report } from "@/tests/support/figures";
import { startModelServer } from "@/tests/support/model-server";

const RUNS_EACH = 5;
const TURNS = 2;
const CALL_MS = 2000;
const TARGET = 3.5;

let callMs = 0;
const model = await startModelServer({ replies: { "*": () => sleep(callMs) } });
const fleet = await startFleet({ ...model.env, PARLEY_WORKER_RUNS: String(RUNS_EACH) }, 1);

/** Queues enough runs to fill every worker `turns` times. */
async function runsPerMinute(turns, delayMs) {
  callMs = delayMs;
  const count = fleet.workers.length * RUNS_EACH * turns;
  const ids = [];
  while (ids.length < count)
    ids.push(await postRun(fleet, { token: "STEADY", chain: "practice", rounds: 1 }));
  const { seconds } = await persist("the runs", async () => {
    const [all] = await sql(
      fleet.home,
      `SELECT count(*)::int AS done, extract(epoch FROM max(finished_at) - min(created_at)) AS seconds
       FROM runs WHERE id = ANY($1) AND status = 'done'`,
      [ids],
    );
    return all.done === count ? all : sleep(1000);
  });
  return (count * 60) / seconds;
}

async function measure() {
  await runsPerMinute(1, 100);
  return runsPerMinute(TURNS, CALL_MS);
}

console.log("Runs a minute, with 4 workers against 1");
console.log(
  `  Each worker takes ${RUNS_EACH} one-round runs at once and gets ${RUNS_EACH * TURNS}, after a warm-up. A model call takes ${CALL_MS / 1000} s, with no cap on calls at once. Timed from the first run's creation to the last one's end.`,
);
try {
  await liftBudget(fleet);
  const one = await measure();
  await Promise.all([1, 2, 3].map(fleet.addWorker));
  const four = await measure();
  report(
    `${four.toFixed(1)} against ${one.toFixed(1)}: ${(four / one).toFixed(2)} times`,
    `at least ${TARGET} times`,
    four / one >= TARGET,
  );
} finally {
  await Promise.all([fleet.stop(), model.close()]);
}
