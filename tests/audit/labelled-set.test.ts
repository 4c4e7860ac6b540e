import { expect, test } from "vitest";
import { ratesOf, scoreSet, TARGETS } from "./labelled-set";

test("the audit does not regress on the model-labelled set that it was fitted to", () => {
  const score = scoreSet();
  expect(score.right.length).toBeGreaterThanOrEqual(300);
  expect(score.planted.length).toBeGreaterThanOrEqual(300);
  expect(ratesOf(score).caught).toBeGreaterThanOrEqual(TARGETS.minCaught);
  expect(ratesOf(score).falseAlarms).toBeLessThanOrEqual(TARGETS.maxFalseAlarms);
}, 120_000);
