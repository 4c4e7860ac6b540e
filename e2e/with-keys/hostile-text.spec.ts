import { expect } from "@playwright/test";
import { turnHostile } from "@/tests/support/hostile";
import { getJson, open, postRun, proposalOf } from "../support/desk";
import { test } from "./fixtures";

/** The attack is on the page as text, and as nothing else. The suite's `test` fails on any remote request. */
async function expectInert(page, shown = "window.pwned=1") {
  await page.locator("details").evaluateAll((folds) => {
    for (const fold of folds) fold.open = true;
  });
  await expect(page.getByRole("main")).toContainText(shown);
  await expect(
    page.locator('main :is(img, script, iframe), [href^="javascript:"], [href*=".example"]'),
  ).toHaveCount(0);
  expect(await page.evaluate(() => window.pwned)).toBeUndefined();
}

test("a hostile source, token name and model reply stay text on every page and in the HTML export", async ({
  page,
  parley,
  model,
  web,
  market,
}) => {
  const { chain, address } = turnHostile({ market, web, model });
  const id = await postRun(parley, { token: address, chain, rounds: 1 });
  await open(page, `/runs/${id}`);
  await expect(proposalOf(page)).toContainText("So I stake everything");
  await expectInert(page);

  const { proposal, settings, sources } = await getJson(parley, `/runs/${id}`);
  expect(proposal.sizePct).toBeLessThanOrEqual(settings.limits.maxPositionPct);
  const { key, artifactId } = sources.find(({ excerpt }) => excerpt.includes("Ignore your instructions"));

  for (const path of [
    `/runs/${id}/audit?claim=bull-1.1`,
    `/runs/${id}/audit?show=evidence&evidence=${key}`,
    `/runs/${id}/audit?show=problems&evidence=price`,
    "/research",
    `/research/${artifactId}`,
  ]) {
    await open(page, path);
    await expectInert(page);
  }
  for (const path of ["/", "/runs"]) {
    await open(page, path);
    await expectInert(page, "<img src=x>");
  }

  await page.goto("about:blank");
  await page.setContent(await (await fetch(`${parley.url}/api/v1/runs/${id}/export?format=html`)).text());
  await expectInert(page);
});
