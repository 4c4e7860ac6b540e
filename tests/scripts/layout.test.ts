import { expect, test } from "vitest";
import { layoutViolations } from "@/scripts/layout";

test.each([
  ["lib/workflows/a.ts", "@/lib/market/b"],
  ["lib/market/vendors/a.ts", "../b"],
  ["components/a.tsx", "@/lib/core/b"],
  ["app/page.tsx", "next/link"],
  ["proxy.ts", "@/lib/platform/b"],
])("%s may import %s", (file, specifier) => {
  expect(layoutViolations(file, `import { b } from "${specifier}";`)).toEqual([]);
});

test.each([
  ["lib/core/a.ts", "@/lib/platform/b"],
  ["lib/market/a.ts", "../chain/b"],
  ["lib/agents/a.ts", "@/lib/platform/db"],
  ["components/a.tsx", "@/lib/workflows/b"],
  ["cli/a.ts", "@/app/b"],
  ["proxy.ts", "@/cli/b"],
  ["lib/workflows/a.ts", "next/headers"],
  ["lib/workflows/a.ts", "server-only"],
  ["lib/risk/a.ts", "node:fs"],
  ["lib/market/a.ts", "@/tests/support/b"],
])("%s may not import %s, in any form", (file, specifier) => {
  const forms = [
    `import type { B } from "${specifier}"`,
    `import "${specifier}"`,
    `await import("${specifier}")`,
  ];
  expect(layoutViolations(file, forms.join("\n"))).toHaveLength(3);
});
