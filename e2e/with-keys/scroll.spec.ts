import { expect } from "@playwright/test";
import { fullReply } from "@/tests/support/model-load";
import { button, proposalOf, startPractice, stepOf } from "../support/desk";
import { test } from "./fixtures";

const topOf = async (card) => (await card.boundingBox()).y;

/** Runs in the page, and blocks it until the run is done. The rest of the run is then drawn in one frame. */
function stayBusyUntilDone() {
  const request = new XMLHttpRequest();
  request.open("GET", `/api/v1${location.pathname}/events`, false);
  request.send();
}

for (const width of [1280, 360]) {
  test(`streaming leaves a reader's place alone, at ${width} px`, async ({ page, parley, model }) => {
    await page.setViewportSize({ width, height: 740 });
    model.replies = { "*": fullReply };
    const [report, turn] = [model.hold("market"), model.hold("bear-1")];
    await startPractice(page, parley, "STEADY");
    await expect(page.getByRole("region", { name: "Now speaking" })).toContainText("market speaks");
    const frame = stepOf(page, "market").locator("[tabindex='0']");
    await frame.evaluate((node) => node.scrollTo(0, 100));

    report.release();
    await expect(stepOf(page, "bear-1")).toContainText("speaks");
    expect(await page.evaluate(() => scrollY)).toBe(0);
    expect(await frame.evaluate((node) => node.scrollTop)).toBe(100);

    const card = stepOf(page, "bull-1");
    await card.evaluate((node) => node.scrollIntoView());
    const before = await topOf(card);
    const busy = page.evaluate(stayBusyUntilDone);
    turn.release();
    await busy;
    await expect(button(page, "Approve on paper")).toBeAttached();
    await expect(page.getByRole("region", { name: "Outcome" })).toBeAttached();
    expect(Math.abs((await topOf(card)) - before)).toBeLessThan(2);
    await expect(proposalOf(page)).not.toBeInViewport();

    await page.getByRole("link", { name: "The proposal is ready" }).click();
    await expect(proposalOf(page)).toBeInViewport();
  });
}
