// From a model's token to its viewers, through the worker, PostgreSQL and the web process.
import { setTimeout as sleep } from "node:timers/promises";
import { postRun } from "@/e2e/support/desk";
import { startParley } from "@/e2e/support/parley";
import { persist } from "@/tests/faults/client";
import { liftBudget } from "@/tests/faults/fleet";
import { percentile, report } from "@/tests/support/figures";
import { startModelServer } from "@/tests/support/model-server";
import { view } from "@/tests/support/viewer";

const TARGET_MS = 150;
const ANALYSTS = 5;
const SECONDS = 10;
const TOKENS = 50 * SECONDS;

/** Every token is this wide, so a draft's length says how many have come. The first names its stream. */
const WIDTH = 5;
const nameOf = (number) =>
  String(number)
    .padStart(WIDTH - 1, "0")
    .replace(/\d/g, (digit) => "abcdefghij"[digit]);
const BODY = Array.from({ length: TOKENS - 1 }, (_, n) => (n % 20 === 18 ? "end." : "word")).join(" ");

const model = await startModelServer({ callMs: SECONDS * 1000 });
const parley = await startParley({ ...model.env, PARLEY_WORKER_RUNS: "50" });

async function measure(runs, viewers) {
  const streams = new Map();
  const go = Promise.withResolvers();
  const reply = async (call) => {
    const name = nameOf(streams.size);
    streams.set(name, call);
    const offsetMs = (1000 * streams.size) / (runs * ANALYSTS);
    await go.promise;
    await sleep(offsetMs);
    return `${name} ${BODY}`;
  };
  model.replies = { "*": reply, bull: { fault: "stall" } };

  const delays = [];
  let whole = 0;
  let connected = 0;
  function viewer(id) {
    const drafts = {};
    return view(parley.url, id, ({ seq, event }) => {
      if (seq === 1) connected++;
      if (
        event.type === "step.saved" &&
        drafts[event.step.key] === `${event.step.text.slice(0, WIDTH)}${BODY}`
      )
        whole++;
      if (event.type !== "step.delta") return;
      const before = drafts[event.key] ?? "";
      drafts[event.key] = before + event.text;
      const { sentAt } = streams.get(drafts[event.key].slice(0, WIDTH - 1)) ?? { sentAt: [] };
      const [from, to] = [before, drafts[event.key]].map((text) => Math.ceil(text.length / WIDTH));
      const now = performance.now();
      for (const time of sentAt.slice(from, to)) delays.push(now - time);
    });
  }

  const ids = [];
  while (ids.length < runs) ids.push(await postRun(parley, { token: "STEADY", chain: "practice" }));
  const viewing = Array.from({ length: viewers }, (_, n) => viewer(ids[n % runs]));
  await persist("every stream and viewer", () => streams.size === runs * ANALYSTS && connected === viewers);
  go.resolve();
  await persist("every report", () => whole === viewers * ANALYSTS, 60_000).catch(() => {});
  for (const id of ids) await fetch(`${parley.url}/api/v1/runs/${id}/cancel`, { method: "POST", body: "{}" });
  await Promise.all(viewing);

  const spans = [...streams.values()].map(({ sentAt }) => sentAt.at(-1) - sentAt[0]);
  const rate = ((TOKENS - 1) * 1000) / percentile(spans, 0.5);
  const [p50, p95] = [0.5, 0.95].map((share) => Math.round(percentile(delays, share)));
  const intact = whole === viewers * ANALYSTS && delays.length === viewers * ANALYSTS * TOKENS;
  const figure = `${runs} runs, ${viewers} viewers: p95 ${p95} ms, median ${p50} ms, ${delays.length} of ${viewers * ANALYSTS * TOKENS} tokens delivered, at ${rate.toFixed(0)} a second in each stream`;
  return { figure, p95, intact };
}

console.log("Model token to viewer");
console.log(
  `  Each run's ${ANALYSTS} analysts stream at once, ${TOKENS / SECONDS} tokens a second for ${SECONDS} s, into one parley start, after a warm-up with 2 runs. Every token is timed from the model's write to each viewer's read. The model and the viewers share the cores.`,
);
try {
  await liftBudget(parley);
  await measure(2, 4);
  const usual = await measure(20, 100);
  report(usual.figure, `p95 at most ${TARGET_MS} ms`, usual.intact && usual.p95 <= TARGET_MS);
  const heavy = await measure(50, 200);
  report(heavy.figure, "nothing lost", heavy.intact);
} finally {
  await Promise.all([parley.stop(), model.close()]);
}
