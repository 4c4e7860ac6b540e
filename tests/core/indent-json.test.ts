import { expect, test } from "vitest";
import { indentJson } from "@/lib/core/indent-json";

test("lays JSON out as JSON.stringify does", () => {
  const value = { a: [1, { b: 'say "x", {y}: \\' }], none: {}, empty: [], ok: null };
  expect(indentJson(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
});

test("keeps each number as it was sent", () => {
  expect(indentJson("[18446744073709551615,1.50,2e-5]")).toBe(
    "[\n  18446744073709551615,\n  1.50,\n  2e-5\n]",
  );
});

test("indents replies one after another, and leaves other text alone", () => {
  expect(indentJson('{"a":1}\n<rss> a, b </rss>')).toBe('{\n  "a": 1\n}\n<rss> a, b </rss>');
});
