import { expect, test } from "vitest";
import { movesIn } from "@/lib/audit/moves";

test.each([
  ["rallies, rallied and rallying", [1, 1, 1]],
  ["slips, slipped, slid and shrunk", [-1, -1, -1, -1]],
  ["plunging losses", [-1, -1]],
  ["it ticked up and then gave up", [1, -1]],
  ["a sell-off, a sell off and a selloff", [-1, -1, -1]],
  ["today's stop-loss ended up at the lower band", []],
])("reads the moves in: %s", (text, directions) => {
  expect(movesIn(text).map(({ direction }) => direction)).toEqual(directions);
});
