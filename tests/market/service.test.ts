import { expect, test } from "vitest";
import { z } from "zod";
import { askService } from "@/lib/market/service";
import { NEVER } from "../support/desk";
import { testPlatform } from "../support/platform";
import { serve } from "../support/server";

test("a memoised list is parsed again only when the vendor's reply changes", async () => {
  let list = ["a"];
  await using server = await serve(() => ({ text: JSON.stringify(list) }));
  const call = { ...(await testPlatform()), signal: NEVER, urgent: false };
  const service = { id: "lists", name: "Lists", origin: server.url, callsPerMinute: 600 };
  const request = { path: "/", schema: z.array(z.string()), ttlMs: 60_000, memoise: true };

  const first = await askService(call, service, request);
  expect(await askService(call, service, request)).toBe(first);
  list = ["a", "b"];
  await call.db.cachedReply.deleteMany();
  expect([first, await askService(call, service, request)]).toEqual([["a"], ["a", "b"]]);
});
