// From a click on a practice token to the Approve button, in Chromium, with the rules engine.
import { chromium } from "@playwright/test";
import { launchOptions } from "@/e2e/support/chromium";
import { button, open } from "@/e2e/support/desk";
import { startParley } from "@/e2e/support/parley";

const RUNS = 10;
const TARGET_MS = 2000;

const parley = await startParley();
const browser = await chromium.launch(launchOptions());
const times = [];
try {
  const page = await browser.newPage();
  for (let run = 0; run < RUNS; run++) {
    await open(page, parley.url);
    const start = performance.now();
    await button(page, /^STEADY/).click();
    await page.waitForFunction(() => document.body.textContent.includes("Approve on paper"));
    times.push(Math.round(performance.now() - start));
  }
} finally {
  await browser.close();
  await parley.stop();
}

const sorted = times.toSorted((a, b) => a - b);
console.log(`Click to proposal, ${RUNS} practice runs (target: each under ${TARGET_MS} ms)`);
console.log(
  `  first after a start ${times[0]} ms, median ${sorted[RUNS / 2]} ms, slowest ${sorted.at(-1)} ms`,
);
if (sorted.at(-1) >= TARGET_MS) process.exitCode = 1;
