import { expect, test } from "vitest";
import { matchesInSource } from "@/lib/audit/match-source";
import { EVIDENCE } from "./evidence";

const [source] = EVIDENCE.sources;

test.each([
  ["It raised about $12M and deposits are down 18% [S1].", ["$12.5 million", "18%"]],
  ['The founder is "NOT planning a token sale." [S1]', ["not planning a token sale"]],
  ["It raised $99M, says the founder [S1].", ["raised", "founder"]],
  ["One more exchange and some unlocks are due [S1].", ["exchanges", "unlock"]],
  ["Nothing alike [S1].", []],
])("highlights what %s has in common with its source", (claim, expected) => {
  const spans = matchesInSource(claim, source);
  expect(spans.map(({ start, end }) => source.excerpt.slice(start, end))).toEqual(expected);
});
