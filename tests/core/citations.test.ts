import { expect, test } from "vitest";
import { findMarkers } from "@/lib/core/citations";

test("markers are found alone, grouped and side by side, but not in links or around numbers", () => {
  const text =
    "RSI [rsi14], both [price, ema10; S2][S3], not [docs](https://example.test) or [1] or [two words].";
  expect(findMarkers(text).map((marker) => marker.keys)).toEqual([
    ["rsi14"],
    ["price", "ema10", "S2"],
    ["S3"],
  ]);
  expect(findMarkers(text)[0]).toMatchObject({ start: 4, end: 11 });
});
