import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import { mainDesk } from "@/lib/workflows/desks";
import { testSession } from "../support/session";

test("many first uses at once make one desk", async () => {
  const session = await testSession();
  const desks = await Promise.all([1, 2, 3, 4].map(() => mainDesk(session)));
  expect(new Set(desks.map((desk) => desk.id)).size).toBe(1);
});

test("stored settings lie over the defaults", async () => {
  const session = await testSession();
  const { id } = await mainDesk(session);
  await session.db.desk.update({ where: { id }, data: { settings: { limits: { maxPositionPct: 5 } } } });
  expect((await mainDesk(session)).limits).toEqual({ ...DEFAULT_LIMITS, maxPositionPct: 5 });
});
