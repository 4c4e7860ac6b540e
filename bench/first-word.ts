// From the click that starts a debate to its first word on the page, in Chromium.
import { chromium } from "@playwright/test";
import { launchOptions } from "@/e2e/support/chromium";
import { open, runIdOf } from "@/e2e/support/desk";
import { startParley } from "@/e2e/support/parley";
import { percentile, report } from "@/tests/support/figures";
import { startModelServer } from "@/tests/support/model-server";
import { startVendors } from "@/tests/support/vendors/all";

const WARM_UPS = 3;
const RUNS = 15;
const TARGET_MS = 300;
const TOKEN = "DezXAZ8z7PnrnRJjz3wXBoRgixCa6xjnB7YaB1pPB263";

/** Runs in the page, so that no time of Playwright's counts. */
function clickAndWait() {
  const start = [...document.querySelectorAll("button")].find(
    ({ textContent }) => textContent === "Start the debate",
  );
  const from = performance.now();
  start.click();
  return new Promise((resolve) => {
    new MutationObserver(() => {
      const cards = [...document.querySelectorAll("[data-step]")];
      if (cards.some(({ textContent }) => textContent.includes("Firstword")))
        resolve(performance.now() - from);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}

const vendors = await startVendors();
vendors.add({ address: TOKEN });
const model = await startModelServer({
  wordDelayMs: 20,
  replies: { "*": `Firstword ${"and more ".repeat(200)}` },
});
const { PARLEY_PRICE_CACHE_SECONDS: _, ...cachedVendors } = vendors.env;
const parley = await startParley({ ...cachedVendors, ...model.env });
const browser = await chromium.launch(launchOptions());
const times = [];
try {
  const page = await browser.newPage();
  for (let run = 0; run < WARM_UPS + RUNS; run++) {
    await open(page, parley.url);
    await page.getByLabel("Token", { exact: true }).fill(TOKEN);
    // A person takes a moment between pasting and clicking.
    await page.waitForTimeout(300);
    // tsx wraps named functions in a `__name` helper, which a page does not have.
    times.push(Math.round(await page.evaluate(`{ const __name = (value) => value; (${clickAndWait})(); }`)));
    await fetch(`${parley.url}/api/v1/runs/${runIdOf(page)}/cancel`, { method: "POST", body: "{}" });
    while (model.calls.some(({ closed }) => !closed)) await page.waitForTimeout(50);
  }
} finally {
  await browser.close();
  await Promise.all([parley.stop(), model.close(), vendors.close()]);
}

const measured = times.slice(WARM_UPS);
const median = percentile(measured, 0.5);
console.log("Click to first streamed word");
console.log(
  `  ${RUNS} debates on a Solana token whose vendors' replies are cached, after ${WARM_UPS} to warm up, each from a newly loaded home page. The model answers at once, so none of its delay is subtracted.`,
);
report(
  `median ${median} ms, slowest ${Math.max(...measured)} ms; first after a start, with nothing cached, ${times[0]} ms`,
  `median at most ${TARGET_MS} ms`,
  median <= TARGET_MS,
);
