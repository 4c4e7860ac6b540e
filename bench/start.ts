// `npm start` in a checkout that is already built.
import { setTimeout as sleep } from "node:timers/promises";
import { launch, parleyEnv } from "@/e2e/support/parley";
import { freePort } from "@/lib/platform/ports";
import { report } from "@/tests/support/figures";

const STARTS = 3;
const TARGET_SECONDS = 5;

const env = parleyEnv({ PORT: String(await freePort()), npm_config_update_notifier: "false" });

async function secondsToReady({ stayMs = 0 } = {}) {
  const start = performance.now();
  const npm = launch("npm", ["start"], env, { detached: true });
  const [, url] = await npm.waitFor(/Parley is running at (\S+)\n/);
  if (!(await (await fetch(url)).text()).includes("Start the debate"))
    throw new Error("The home page failed.");
  const seconds = (performance.now() - start) / 1000;
  await sleep(stayMs);
  process.kill(-npm.child.pid, "SIGINT");
  await npm.closed;
  return seconds;
}

// The dashboard saves its compile cache once it has run for ten seconds.
const first = await secondsToReady({ stayMs: 10_000 });
const times = [];
while (times.length < STARTS) times.push(await secondsToReady());

console.log("npm start when already built");
console.log(
  `  From the command to the last byte of the home page, with PostgreSQL stopped beforehand. ${STARTS} starts.`,
);
report(
  `slowest ${Math.max(...times).toFixed(1)} s; the very first, which also creates the database, ${first.toFixed(1)} s`,
  `at most ${TARGET_SECONDS} s`,
  Math.max(...times) <= TARGET_SECONDS,
);
