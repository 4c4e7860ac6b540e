import { expect } from "@playwright/test";
import { alertOf, button, getJson, open, proposalOf, runIdOf, startPractice, stepOf } from "../support/desk";
import { runCli, startParley } from "../support/parley";
import { test } from "./fixtures";

const WORDS = Array.from({ length: 40 }, (_, n) => `word${String.fromCharCode(97 + (n % 26))}${n}`);
const HALF = WORDS.slice(0, 20).join(" ");
const wordsOf = (page, key) => stepOf(page, key).locator("p").first();
const callsOf = (model, key) => model.calls.filter((call) => call.key === key).length;

test("a reload and a second tab mid-debate lose and double nothing", async ({
  page,
  parley,
  context,
  model,
}) => {
  model.replies = { "bear-1": WORDS.join(" ") };
  const [bear, bull] = [model.hold("bear-1"), model.hold("bull-2")];
  await startPractice(page, parley, "STEADY");
  await expect(wordsOf(page, "bear-1")).toHaveText(HALF);

  await page.reload();
  const second = await context.newPage();
  await open(second, page.url());
  for (const tab of [page, second]) await expect(wordsOf(tab, "bear-1")).toHaveText(HALF);

  bear.release();
  for (const tab of [page, second]) await expect(wordsOf(tab, "bear-1")).toHaveText(WORDS.join(" "));
  bull.release();
  for (const tab of [page, second]) await expect(button(tab, "Approve on paper")).toBeVisible();
  expect(callsOf(model, "bear-1")).toBe(1);
});

test("a run can be cancelled and go on", async ({ page, parley, model }) => {
  const held = model.hold("bull-1");
  await startPractice(page, parley, "STEADY");
  await held.reached;
  await button(page, "Cancel the run").click();
  await expect(page.getByText("This run was cancelled")).toBeVisible();

  held.release();
  await button(page, "Go on").click();
  await expect(proposalOf(page)).toBeVisible();
  expect(callsOf(model, "market")).toBe(1);
});

test("a wrong key fails the step with its cause, never as HOLD, and a retry finishes", async ({
  page,
  parley,
  model,
}) => {
  model.replies = { research_manager: { fault: "bad_key" } };
  await startPractice(page, parley, "STEADY");
  await expect(alertOf(page)).toContainText("OPENAI_API_KEY");
  await expect(proposalOf(page)).toHaveCount(0);
  await expect(page.locator("body")).not.toContainText(model.env.OPENAI_API_KEY);

  model.replies = {};
  await button(page, "Retry from the failed step").click();
  await expect(proposalOf(page)).toContainText("BUY $500");
  expect(callsOf(model, "bear-3")).toBe(1);
});

test("parley analyze executes its own run beside the dashboard, and no other", async ({
  page,
  parley,
  model,
}) => {
  const { code, stdout } = await runCli(["analyze", "STEADY", "--rounds", "1", "--json"], parley.env);
  expect(code).toBe(0);
  await open(page, `/runs/${JSON.parse(stdout).id}`);
  await expect(button(page, "Approve on paper")).toBeVisible();
  expect(callsOf(model, "trader")).toBe(1);
});

test("after kill -9 the run resumes, repeats only the step in flight, and the open page follows", async ({
  page,
  parley,
  model,
}) => {
  model.replies = { "bear-2": WORDS.join(" ") };
  const held = model.hold("bear-2");
  await startPractice(page, parley, "STEADY");
  await expect(wordsOf(page, "bear-2")).toHaveText(HALF);

  await parley.kill9();
  await expect(page.getByText("Reconnecting")).toBeVisible();
  held.release();
  Object.assign(parley, await startParley(parley.env));

  await expect(proposalOf(page)).toBeVisible({ timeout: 45_000 });
  await expect(wordsOf(page, "bear-2")).toHaveText(WORDS.join(" "));
  const { steps } = await getJson(parley, `/runs/${runIdOf(page)}`);
  const repeated = steps.filter(({ key }) => callsOf(model, key) > 1).map(({ key }) => key);
  expect(repeated).toEqual(["bear-2"]);
});
