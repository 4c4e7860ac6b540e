import { once } from "node:events";
import { get } from "node:http";
import { expect } from "@playwright/test";
import { dashboardPid, memoryMb } from "@/tests/support/processes";
import { framesOf, view } from "@/tests/support/viewer";
import { sql } from "../support/database";
import { button, open, postRun, stepOf } from "../support/desk";
import { test } from "./fixtures";

const STEADY = { token: "STEADY", chain: "practice", rounds: 1 };

test("eight visible windows all follow a debate, and can still act", async ({ context, parley, model }) => {
  model.replies = { "bull-1": "one two three four" };
  const held = model.hold("bull-1");
  const id = await postRun(parley, STEADY);
  const windows = [];
  for (let n = 0; n < 8; n++) {
    windows.push(await context.newPage());
    await open(windows[n], `/runs/${id}`);
  }
  for (const page of windows) {
    expect(await page.evaluate(() => document.visibilityState)).toBe("visible");
    await expect(stepOf(page, "bull-1")).toContainText("one two");
  }
  // The first has a stream, which passes to a window that was polling.
  const passedOn = context.waitForEvent("request", (request) => request.url().endsWith("wait=true"));
  await windows.shift().close();
  await passedOn;

  held.release();
  for (const page of windows)
    await expect(stepOf(page, "bull-1").locator("p").first()).toHaveText("one two three four");
  await button(windows.at(-1), "Approve on paper").click();
  await expect(windows.at(-1).getByText("Filled on paper")).toBeVisible();
});

test("twenty that stop reading cost little memory, hold nobody up and miss nothing", async ({ parley }) => {
  test.skip(process.platform !== "linux", "Memory is read from /proc.");
  const id = await postRun(parley, STEADY);
  await view(parley.url, id, () => {});
  const [{ seq }] = await sql(
    parley.home,
    `WITH run AS (UPDATE runs SET seq = seq + 30000 WHERE id = $1 RETURNING seq), added AS (
       INSERT INTO run_events (run_id, seq, epoch, body)
       SELECT $1, seq - n, 1, jsonb_build_object('type', 'step.delta', 'key', 'bull-1', 'text', repeat('w', 1000))
       FROM run, generate_series(0, 29999) n)
     SELECT seq FROM run`,
    [id],
  );
  const web = dashboardPid(parley.pid);
  const before = memoryMb(web);
  const connect = async () => (await once(get(`${parley.url}/api/v1/runs/${id}/events`), "response"))[0];
  const stalled = await Promise.all(Array.from({ length: 20 }, connect));

  let delivered = 0;
  await view(parley.url, id, () => delivered++);
  expect(delivered).toBe(seq);
  // Holding the 30 MB for each of them would take 600 MB.
  expect(memoryMb(web) - before).toBeLessThan(200);

  const numbers = [];
  await once(
    stalled[0].setEncoding("utf8").on("data", framesOf((number) => numbers.push(number)).read),
    "end",
  );
  expect([numbers.length, numbers.every((number, index) => number === index + 1)]).toEqual([seq, true]);
  for (const reply of stalled) reply.destroy();
});
