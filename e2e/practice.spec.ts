import { expect } from "@playwright/test";
import {
  alertOf,
  button,
  getJson,
  open,
  proposalOf,
  runIdOf,
  startPractice,
  startToken,
  stepOf,
  test,
} from "./support/desk";
import { startParley } from "./support/parley";

let parley: Awaited<ReturnType<typeof startParley>>;
test.beforeAll(async () => {
  parley = await startParley();
});
test.afterAll(() => parley.stop());

test("a practice token goes from one click to a paper fill, once, and is sold again", async ({
  page,
  context,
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

test("a rejection keeps its reason and leaves the waiting list", async ({ page }) => {
  await startPractice(page, parley, "STEADY");
  await expect(proposalOf(page)).toBeVisible();
  await open(page, parley.url);
  await page.getByRole("region", { name: "Waiting for your decision" }).getByRole("link").click();
  await button(page, "Reject").click();
  await page.getByLabel("Reason (optional)").fill("Too near the top.");
  await button(page, "Reject it").click();
  await expect(proposalOf(page)).toContainText("You rejected this proposal");

  await page.reload();
  await expect(proposalOf(page)).toContainText("Too near the top.");
  await expect(button(page, /Approve/)).toHaveCount(0);
  await open(page, parley.url);
  await expect(page.getByText("Waiting for your decision")).toHaveCount(0);
});

for (const symbol of ["CRASH", "TRAP"]) {
  test(`${symbol} shows its reason and no Approve`, async ({ page }) => {
    await startPractice(page, parley, symbol);
    await expect(proposalOf(page)).toContainText("AVOID");
    await expect(proposalOf(page)).toContainText("Nothing to approve");
    await expect(button(page, /Approve/)).toHaveCount(0);
  });
}

test("a citation opens its fact, and the debate can be replayed", async ({ page }) => {
  await startPractice(page, parley, "STEADY");
  await expect(proposalOf(page)).toBeVisible();
  await button(stepOf(page, "market"), "rsi14").first().click();
  await expect(page.getByRole("dialog")).toContainText("RSI (14)");
  await page.keyboard.press("Escape");

  const whole = await stepOf(page, "bear-1").innerText();
  await button(page, "Replay").click();
  await expect(stepOf(page, "bull-1")).toHaveAttribute("aria-busy", "true");
  await expect(stepOf(page, "bear-1")).toContainText("Not started");
  await button(page, "Show it all").click();
  await expect(stepOf(page, "bear-1")).toHaveText(whole, { useInnerText: true });
});

test("bad input is named, and what was typed is kept", async ({ page }) => {
  const mistyped = "DezXAZ8z7PnrnRJjz3wXBoRgixCa6xjnB7YaB1pPB26O";
  await startToken(page, parley, mistyped);
  await expect(alertOf(page)).toContainText(/address/);
  await expect(page.getByLabel("Token", { exact: true })).toHaveValue(mistyped);

  await page.getByLabel("Date").fill("2999-01-01");
  await button(page, /^STEADY/).click();
  await expect(alertOf(page)).toContainText("in the future");
});
