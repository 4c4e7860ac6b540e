import { expect } from "@playwright/test";
import { sql } from "../support/database";
import { button, doneRun, getJson, open, STEADY } from "../support/desk";
import { test } from "./fixtures";

test("runs are deleted one by one or by age, after saying what goes and what is kept", async ({
  page,
  parley,
}) => {
  const past = { ...STEADY, date: new Date(Date.now() - 60 * 86_400_000).toISOString().slice(0, 10) };
  const [one] = [await doneRun(parley, past), await doneRun(parley, past)];
  // A worker scores calls once a minute, and at once when the practice clock moves.
  await open(page, "/record?market=practice");
  await button(page, "Advance 1 week").click();
  await expect.poll(() => sql(parley.home, "SELECT FROM outcomes WHERE reflected")).toHaveLength(2);
  const unscored = await doneRun(parley, STEADY);
  const results = async () => (await getJson(parley, "/record?market=practice")).past.desks;
  const record = await results();

  await open(page, `/delete/runs/${unscored}`);
  await expect(page.getByText("Its call has not been scored yet")).toBeVisible();
  await open(page, `/runs/${one}`);
  await page.getByRole("link", { name: "Delete this run" }).click();
  await expect(page.getByText("the track record does not change")).toBeVisible();
  await button(page, "Delete for good").click();
  await page.waitForURL("/runs");
  await page.goto(`/runs/${one}`);
  await expect(page.getByText("The run was deleted")).toBeVisible();
  await open(page, `/runs?before=${one}`);
  await page.getByRole("link", { name: "See the newest" }).click();
  await page.waitForURL("/runs");

  await open(page, "/settings/data");
  const size = page.getByRole("region", { name: "Size" });
  await expect(size).toContainText("2 runs");
  await page.getByLabel("Older than, in days").fill("0");
  await button(page, "See what would go").click();
  const confirm = page.getByRole("region", { name: "Confirm" });
  await expect(confirm).toContainText(/To delete: 1 run \(\d+ kB\).*1 kept\. Its call has not been scored/);
  expect((await getJson(parley, "/data")).runs.count).toBe(2);
  await button(confirm, "Delete for good").click();
  await expect(page.getByText(/^Deleted 1 run/)).toBeVisible();
  await expect(size).toContainText("1 run");
  expect(await results()).toEqual(record);

  await page.getByLabel("Older than, in days").fill("30");
  await page.getByLabel("Alerts", { exact: true }).and(page.getByRole("checkbox")).uncheck();
  await page.getByLabel("Automatically, from now on").check();
  await button(page, "See what would go").click();
  await expect(confirm).toBeVisible();
  expect((await getJson(parley, "/data")).retention).toBeNull();
  await button(confirm, "Turn on").click();
  await expect(page.getByText("deletes runs and research older than 30 days")).toBeVisible();
  await button(page, "Turn off").click();
  await expect(page.getByText("Nothing is deleted automatically.")).toBeVisible();
});
