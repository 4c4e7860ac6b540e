import { expect, test } from "vitest";
import { ratesOf, scoreSet, TARGETS } from "./labelled-set";

test("the audit meets its targets on the model-labelled set", () => {
  const score = scoreSet();
  expect(score.right.length).toBeGreaterThanOrEqual(300);
  expect(score.planted.length).toBeGreaterThanOrEqual(300);
  expect(ratesOf(score).caught).toBeGreaterThanOrEqual(TARGETS.minCaught);
  expect(ratesOf(score).falseAlarms).toBeLessThanOrEqual(TARGETS.maxFalseAlarms);
});
