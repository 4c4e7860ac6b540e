import { expect, test } from "@playwright/test";
import { startParley } from "./support/parley";

test("serves the dashboard and its health", async ({ page }) => {
  const parley = await startParley();
  await page.goto(parley.url);
  await expect(page).toHaveTitle(/Parley/);
  expect(await (await fetch(`${parley.url}/api/v1/health`)).json()).toMatchObject({ status: "ok" });
  expect(await parley.stop()).toBe(0);
});
