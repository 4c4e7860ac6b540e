// The memory of everything that `npm start` runs, idle and over 1,000 runs. Linux only.
import { setTimeout as sleep } from "node:timers/promises";
import { postRun } from "@/e2e/support/desk";
import { postgresPid } from "@/e2e/support/homes";
import { launch, parleyEnv } from "@/e2e/support/parley";
import { freePort } from "@/lib/platform/ports";
import { percentile, report } from "@/tests/support/figures";
import { family, memoryMb } from "@/tests/support/processes";
import { view } from "@/tests/support/viewer";

const TARGET_MB = 500;
const RUNS = 1000;
const AT_ONCE = 5;
const SAMPLE_EVERY = 25;
const REST_MS = 15_000;

/** A leak of 100 kB a run would pass this between the last two quarters. */
const NOISE_MB = 25;

const env = parleyEnv({ PORT: String(await freePort()), PARLEY_WRITES_PER_MINUTE: "100000" });
const npm = launch("npm", ["start"], { ...env, npm_config_update_notifier: "false" }, { detached: true });
const [, url] = await npm.waitFor(/Parley is running at (\S+)\n/);
const parley = { url, pid: npm.child.pid, home: env.PARLEY_HOME };
const sum = (numbers) => Math.round(numbers.reduce((total, number) => total + number, 0));

function measure() {
  const own = family(parley.pid).map(memoryMb);
  const postgres = sum(family(postgresPid(parley.home)).map(memoryMb));
  const [launcher, worker, web] = [own.slice(0, -2), own.slice(-2, -1), own.slice(-1)].map(sum);
  const total = launcher + worker + web + postgres;
  return {
    total,
    text: `${total} MB: web ${web}, worker ${worker}, PostgreSQL ${postgres}, npm ${launcher}`,
  };
}

async function watchedRun() {
  const id = await postRun(parley, { token: "STEADY", chain: "practice", rounds: 1 });
  let status = "";
  await view(parley.url, id, ({ event }) => {
    status = event.status;
  });
  if (status !== "done") throw new Error(`A run ended as ${status}.`);
  return id;
}

console.log("Memory of all processes");
console.log(
  `  Proportional set size, so PostgreSQL's shared memory counts once, as far as it has been touched. Idle is ${REST_MS / 1000} s after a run and a visit to the main pages. The runs are rule-based, ${AT_ONCE} at once, each with a viewer.`,
);
try {
  const id = await watchedRun();
  for (const path of ["/", "/runs", `/runs/${id}`, "/portfolio", "/record"])
    await (await fetch(parley.url + path)).text();
  await sleep(REST_MS);
  const idle = measure();
  report(`idle, ${idle.text}`, `at most ${TARGET_MB} MB`, idle.total <= TARGET_MB);

  const samples = [];
  for (let done = AT_ONCE; done <= RUNS; done += AT_ONCE) {
    await Promise.all(Array.from({ length: AT_ONCE }, watchedRun));
    if (done % SAMPLE_EVERY === 0) samples.push(measure().total);
  }
  const size = samples.length / 4;
  const quarters = [0, 1, 2, 3].map((n) => percentile(samples.slice(n * size, (n + 1) * size), 0.5));
  report(
    `under load, the median in each quarter of ${RUNS} runs: ${quarters.join(", ")} MB`,
    `no steady growth, taken as at most ${NOISE_MB} MB between the last two`,
    quarters[3] - quarters[2] <= NOISE_MB,
  );
  await sleep(REST_MS);
  console.log(`  ${REST_MS / 1000} s after them, ${measure().text}`);
} finally {
  process.kill(-parley.pid, "SIGINT");
  await npm.closed;
}
