// The lists and the run page over a long history.

import { sql } from "@/e2e/support/database";
import { getJson, postRun } from "@/e2e/support/desk";
import { startParley } from "@/e2e/support/parley";
import { percentile, report } from "@/tests/support/figures";
import { view } from "@/tests/support/viewer";

const RUNS = 100_000;
const WHOLE_EVERY = 50;
const WARM_UPS = 5;
const REQUESTS = 40;
const TARGET_MS = 150;

const idOf = (n) => `00000000-0000-4000-8000-${String(n).padStart(12, "0")}`;
const ID = "'00000000-0000-4000-8000-' || lpad(n::text, 12, '0')";

/** Copies one real run, a minute apart. The few that wait for a decision are the oldest, and so the hardest to find. */
async function fill({ home }, id) {
  const copy = (text, step = 1) =>
    sql(home, `${text}, generate_series(${step}, ${RUNS}, ${step}) n WHERE source = $1`, [id]);
  const from = (table, key = "run_id") => `FROM (SELECT *, ${key} AS source FROM ${table}) original`;
  await copy(`INSERT INTO runs (id, owner_id, desk_id, account_id, status, token, mode, as_of, settings, created_at, finished_at)
    SELECT ${ID}, owner_id, desk_id, account_id, status, token, mode, as_of, settings, created_at - n * interval '1 minute', finished_at
    ${from("runs", "id")}`);
  await copy(`INSERT INTO proposals (run_id, status, body, facts, priced_at)
    SELECT ${ID}, (CASE WHEN n > ${RUNS - 10} THEN 'open' WHEN n % 2 = 0 THEN 'rejected' ELSE 'no_trade' END)::proposal_status,
      body, CASE WHEN n % ${WHOLE_EVERY} = 0 THEN facts ELSE jsonb_path_query_array(facts, '$[*] ? (@.key == "price")') END, priced_at
    ${from("proposals")}`);
  await copy(`INSERT INTO dossiers (run_id, body) SELECT ${ID}, body ${from("dossiers")}`, WHOLE_EVERY);
  await copy(`INSERT INTO steps (run_id, key, body) SELECT ${ID}, key, body ${from("steps")}`, WHOLE_EVERY);
  await sql(home, "ANALYZE");
}

/** Spread over the whole history. */
const someRun = (n) => idOf(WHOLE_EVERY * (1 + ((n * 43) % (RUNS / WHOLE_EVERY - 1))));

const PAGES = {
  "The home page": [() => "/", "Waiting for your decision"],
  "The list of runs": [() => "/runs", "Older runs"],
  "The list of runs, far back": [(n) => `/runs?before=${someRun(n)}`, "Older runs"],
  "GET /api/v1/runs, far back": [(n) => `/api/v1/runs?cursor=${someRun(n)}`, "STEADY"],
  "GET /api/v1/proposals": [() => "/api/v1/proposals", "STEADY"],
  "A run's page": [(n) => `/runs/${someRun(n)}`, "FINAL TRANSACTION PROPOSAL"],
};

console.log(`Lists and the run page at ${RUNS.toLocaleString("en-US")} runs`);
console.log(
  `  Copies of a practice run, each with its proposal, and one in ${WHOLE_EVERY} with its dossier and steps. ${REQUESTS} requests in turn after ${WARM_UPS} to warm up, timed to the last byte.`,
);
const parley = await startParley();
try {
  const id = await postRun(parley, { token: "STEADY", chain: "practice" });
  await view(parley.url, id, () => {});
  await fill(parley, id);
  if ((await getJson(parley, `/runs/${idOf(RUNS)}`)).status !== "done")
    throw new Error("The copies are missing.");

  for (const [name, [pathOf, expected]] of Object.entries(PAGES)) {
    const times = [];
    for (let n = 0; n < WARM_UPS + REQUESTS; n++) {
      const start = performance.now();
      const text = await (await fetch(parley.url + pathOf(n))).text();
      if (n >= WARM_UPS) times.push(Math.round(performance.now() - start));
      if (!text.includes(expected)) throw new Error(`${pathOf(n)} lacks "${expected}".`);
    }
    const p95 = percentile(times, 0.95);
    report(
      `${name}: p95 ${p95} ms, median ${percentile(times, 0.5)} ms`,
      `p95 at most ${TARGET_MS} ms`,
      p95 <= TARGET_MS,
    );
  }
} finally {
  await parley.stop();
}
