import { expect } from "@playwright/test";
import {
  alertOf,
  button,
  doneRun,
  getJson,
  open,
  proposalOf,
  runIdOf,
  STEADY,
  startPractice,
  startToken,
  stepOf,
} from "../support/desk";
import { test } from "./fixtures";

test("a practice token goes from one click to a paper fill, once, and is sold again", async ({
  page,
  context,
  parley,
}) => {
  await startPractice(page, parley, "STEADY");
  const card = proposalOf(page);
  await expect(card.getByRole("heading", { name: /^BUY \$/ })).toBeVisible();
  await expect(card).toContainText("rule-based, no language model");
  await expect(card).toBeInViewport();
  await expect(card.getByRole("radio")).toHaveCount(1);

  const second = await context.newPage();
  await open(second, page.url());
  await Promise.all([page, second].map((tab) => button(tab, "Approve on paper").dispatchEvent("click")));
  for (const tab of [page, second]) await expect(tab.getByText("Filled on paper")).toBeVisible();

  const { trade } = await getJson(parley, `/runs/${runIdOf(page)}`);
  const { positions, paperCashUsd } = await getJson(parley, "/portfolio");
  expect(positions).toMatchObject([{ amount: trade.order.attempt.fill.amountOut }]);
  expect(paperCashUsd).toBe(10_000 - trade.order.sizeUsd);

  await page.getByRole("link", { name: "Portfolio" }).click();
  await button(page, "Sell 100%").click();
  await expect(page.getByText("Filled on paper")).toBeVisible();
  await expect(page.getByText("Nothing is held on paper")).toBeVisible();
});

test("a rejection keeps its reason and leaves the waiting list", async ({ page, parley }) => {
  await doneRun(parley, STEADY);
  await open(page, "/");
  await page.getByRole("region", { name: "Waiting for your decision" }).getByRole("link").click();
  await button(page, "Reject").click();
  await page.getByLabel("Reason (optional)").fill("Too near the top.");
  await button(page, "Reject it").click();
  await expect(proposalOf(page)).toContainText("You rejected this proposal");

  await page.reload();
  await expect(proposalOf(page)).toContainText("Too near the top.");
  await expect(button(page, /Approve/)).toHaveCount(0);
  await open(page, "/");
  await expect(page.getByText("Waiting for your decision")).toHaveCount(0);
});

for (const symbol of ["CRASH", "TRAP"]) {
  test(`${symbol} shows its reason and no Approve`, async ({ page, parley }) => {
    await startPractice(page, parley, symbol);
    await expect(proposalOf(page)).toContainText("AVOID");
    await expect(proposalOf(page)).toContainText("Nothing to approve");
    await expect(button(page, /Approve/)).toHaveCount(0);
  });
}

test("a citation opens its fact, and the debate can be replayed", async ({ page, parley }) => {
  await open(page, `/runs/${await doneRun(parley, STEADY)}`);
  await stepOf(page, "market").getByRole("heading").click();
  await button(stepOf(page, "market"), "RSI 14").first().click();
  await expect(page.getByRole("dialog")).toContainText("RSI (14)");
  await page.keyboard.press("Escape");

  const whole = await stepOf(page, "bear-1").innerText();
  await button(page, "Replay").click();
  await expect(stepOf(page, "bull-1")).toHaveAttribute("aria-busy", "true");
  await expect(stepOf(page, "bear-1")).toContainText("Not started");
  await button(page, "Show it all").click();
  await expect(stepOf(page, "bear-1")).toHaveText(whole, { useInnerText: true });
});

test("bad input is named, and what was typed is kept", async ({ page, parley }) => {
  const mistyped = "DezXAZ8z7PnrnRJjz3wXBoRgixCa6xjnB7YaB1pPB26O";
  await startToken(page, parley, mistyped);
  await expect(alertOf(page)).toContainText(/address/);
  await expect(page.getByLabel("Token", { exact: true })).toHaveValue(mistyped);

  await page.getByLabel("Date").fill("2999-01-01");
  await button(page, /^STEADY/).click();
  await expect(alertOf(page)).toContainText("in the future");
});

test("the chart reads out its indicators, keeps a toggle in the address, and links a past call", async ({
  page,
  parley,
}) => {
  const date = new Date(Date.now() - 20 * 86_400_000).toISOString().slice(0, 10);
  const id = await doneRun(parley, { token: "CRASH", chain: "practice", date });
  await open(page, "/token/practice/CRASH");
  const chart = page.getByRole("figure", { name: "Price chart" });
  const average = button(chart, /^SMA 50 \d/);
  const latest = await average.innerText();
  await chart.locator("table").hover();
  await expect(average).not.toHaveText(latest, { useInnerText: true });

  await button(chart, /^RSI/).click();
  await expect(page).toHaveURL(/hide=rsi/);
  await expect(button(chart, /^RSI/)).toHaveAttribute("aria-pressed", "false");

  await chart.getByRole("link", { name: `as of ${date}` }).click();
  await page.waitForURL(`**/runs/${id}`);
  await expect(average).toBeVisible();
  await expect(chart).toContainText(`${date} UTC`);
  await expect(chart.getByRole("navigation", { name: "Past calls" })).toHaveCount(0);
});

test("a page that is slow to come shows progress until it is there", async ({ page }) => {
  await open(page, "/");
  const { promise: released, resolve: release } = Promise.withResolvers();
  await page.route("**/portfolio?*", (route) => released.then(() => route.continue()));
  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Portfolio" }).click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  release(null);
  await page.waitForURL("**/portfolio");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("a chart whose code cannot be fetched says so, and the page stands", async ({ page }) => {
  await page.route("**/_next/static/**/*.js", async (route) => {
    const response = await route.fetch();
    await ((await response.text()).includes("Past calls") ? route.abort() : route.fulfill({ response }));
  });
  await open(page, "/token/practice/STEADY");
  await expect(page.getByText("The chart could not be loaded")).toBeVisible();
  await expect(button(page, "Start the debate")).toBeVisible();
});
