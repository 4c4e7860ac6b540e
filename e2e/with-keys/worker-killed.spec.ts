// Its name puts it last in this folder, since the specs after it would find a cold Parley.
import { expect } from "@playwright/test";
import { getJson, proposalOf, runIdOf, startPractice } from "../support/desk";
import { startParley } from "../support/parley";
import { test } from "./fixtures";
import { callsOf, HALF, WORDS, wordsOf } from "./held-speech";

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
