import { expect, test } from "vitest";
import { book } from "@/lib/portfolio/ledger";
import { listAccounts } from "@/lib/workflows/accounts/accounts";
import { replayLedger } from "@/lib/workflows/accounts/replay";
import { testSession } from "../../support/session";

test("a long ledger's replay is reused only until an entry or a cost is added", async () => {
  const session = await testSession();
  const { db } = session;
  const [{ id }] = await listAccounts(session);
  const entry = {
    chain: "practice",
    asset: "STEADY",
    symbol: "STEADY",
    decimals: 0,
    amount: 1n,
    valueUsd: 2,
    time: new Date(),
  };
  const replay = () => replayLedger(db, [id]);
  const held = async () => (await replay()).positions.find(({ asset }) => asset === "STEADY");

  await book(db, id, null, Array(1000).fill({ ...entry, kind: "trade" }));
  expect(await replay()).toBe(await replay());
  expect((await replayLedger(db, [])).entries).toEqual([]);

  await book(db, id, null, [{ ...entry, kind: "deposit" }]);
  expect(await held()).toMatchObject({ amount: 1001n, costUsd: null });
  await db.statedCost.create({
    data: { entryId: (await replay()).entries.at(-1).id, costUsd: 5, createdAt: new Date() },
  });
  expect(await held()).toMatchObject({ amount: 1001n, costUsd: 2005 });
});
