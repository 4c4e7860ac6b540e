import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { sql } from "@/tests/faults/fleet";
import { getJson, open, postRun, test } from "./support/desk";
import { findDoors } from "./support/doors";
import { startParley } from "./support/parley";

/** Name a folder in it to keep a picture of each page. */
const PICTURES = process.env.PARLEY_SCREENSHOTS;

const LOOKS = { light: { width: 1280, height: 800 }, dark: { width: 360, height: 740 } };

let parley: Awaited<ReturnType<typeof startParley>>;
let paths: string[];

test.beforeAll(async () => {
  parley = await startParley();
  const post = (path, body) =>
    fetch(`${parley.url}/api/v1${path}`, { method: "POST", body: JSON.stringify(body) });
  const runs = [];
  for (const token of ["STEADY", "TRAP", "STEADY"]) {
    runs.push(await postRun(parley, { token, chain: "practice" }));
    await expect.poll(async () => (await getJson(parley, `/runs/${runs.at(-1)}`)).status).toBe("done");
  }
  await post(`/proposals/${runs[0]}/approve`, { account: { kind: "paper" } });
  // A day of equity, with a gap, so that the portfolio has a chart.
  await sql(
    parley.home,
    `INSERT INTO snapshots (account_id, time, equity_usd, growth, gain_usd)
     SELECT id, now() - n * interval '1 hour', 10000 * growth, growth, 0
     FROM accounts, generate_series(1, 24) n, LATERAL (SELECT CASE WHEN n <> 9 THEN 1 + sin(n) / 50 END AS growth) g`,
  );
  const [artifact] = (await getJson(parley, "/research")).artifacts;
  paths = [
    ...findDoors().pages.filter((path) => !path.includes("[") && path !== "/sign-in"),
    ...runs.map((id) => `/runs/${id}`),
    `/runs/${runs[0]}/audit?evidence=price`,
    `/research/${artifact.id}`,
    "/token/practice/TRAP",
    "/nothing-here",
  ];
});
test.afterAll(() => parley.stop());

for (const [colorScheme, viewport] of Object.entries(LOOKS)) {
  test(`every page is accessible, silent and fits, ${colorScheme} at ${viewport.width} px`, async ({
    page,
  }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    const faults = [];
    page.on("console", (message) => {
      if (message.type() === "error" && !page.url().endsWith("/nothing-here"))
        faults.push(`${page.url()}: ${message.text()}`);
    });
    for (const [index, path] of paths.entries()) {
      await open(page, parley.url + path);
      await expect(page.locator(".animate-spin")).toHaveCount(0);
      if (path === "/portfolio") await expect(page.locator("canvas").first()).toBeVisible();
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      for (const { id, impact, nodes } of violations) {
        if (["serious", "critical"].includes(impact)) faults.push(`${path}: ${id} at ${nodes[0].html}`);
      }
      if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
        faults.push(`${path}: scrolls sideways`);
      if (PICTURES)
        await page.screenshot({
          path: join(PICTURES, `${colorScheme}-${index}-${path.split(/[/?]/)[1]}.png`),
          fullPage: true,
        });
    }
    expect(faults).toEqual([]);
  });
}
