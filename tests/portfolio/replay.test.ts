import { expect, test } from "vitest";
import { listAccounts } from "@/lib/portfolio/accounts";
import { isHeld, readLedgerBalances } from "@/lib/portfolio/ledger/balances";
import { postToLedger, readEntries } from "@/lib/portfolio/ledger/entries";
import { replayLedger } from "@/lib/portfolio/ledger/replay";
import { testSession } from "../support/session";

const entry = {
  kind: "trade",
  chain: "practice",
  asset: "STEADY",
  symbol: "STEADY",
  decimals: 0,
  amount: 1n,
  valueUsd: 2,
  time: new Date(),
};

async function longLedger() {
  const session = await testSession();
  const [{ id }] = await listAccounts(session);
  await postToLedger(session.db, id, null, Array(1000).fill(entry));
  return { db: session.db, id, ownerId: session.ownerId };
}

test("a long ledger's replay is reused only until an entry or a cost is added", async () => {
  const { db, id, ownerId } = await longLedger();
  const replay = () => replayLedger(db, ownerId);
  const held = async () => (await replay()).positions.find(({ asset }) => asset === "STEADY");

  expect(await replay()).toBe(await replay());
  expect((await replayLedger(db, "other")).entries).toEqual([]);

  await postToLedger(db, id, null, [{ ...entry, kind: "deposit" }]);
  expect(await held()).toMatchObject({ amount: 1001n, costUsd: null });
  await db.statedCost.create({
    data: { entryId: (await replay()).entries.at(-1).id, costUsd: 5, createdAt: new Date() },
  });
  expect(await held()).toMatchObject({ amount: 1001n, costUsd: 2005 });
});

test("a short ledger's replay is reused too, but never takes the place of another owner's longer one", async () => {
  const short = await testSession();
  await listAccounts(short);
  expect(await replayLedger(short.db, short.ownerId)).toBe(await replayLedger(short.db, short.ownerId));

  const { db, ownerId } = await longLedger();
  const long = await replayLedger(db, ownerId);
  await replayLedger(db, "other");
  expect(await replayLedger(db, ownerId)).toBe(long);
});

test("a long ledger reads only its new rows, unless one belongs further back", async () => {
  const { db, id, ownerId } = await longLedger();
  async function replayed() {
    const { entries } = await replayLedger(db, ownerId);
    expect(entries).toEqual(await readEntries(db, id));
    return entries;
  }
  const add = (row) => db.ledgerEntry.create({ data: { ...entry, amount: 1, accountId: id, ...row } });
  const [first] = await replayed();

  await add({ valueUsd: 3 });
  expect((await replayed())[0]).toBe(first);

  await add({ valueUsd: 4, beforeId: first.id });
  expect((await replayed())[0].valueUsd).toBe(4);

  // A row can commit after one with a later id.
  await add({ id: 5000 });
  await replayed();
  await Promise.all([add({ id: 4000 }), add({ id: 6000 })]);
  expect((await replayed()).slice(-3).map(({ id }) => id)).toEqual([4000, 5000, 6000]);
});

test("a balance is exact, and an asset that was sold out differs from one that was never held", async () => {
  const session = await testSession();
  const [{ id: accountId }] = await listAccounts(session);
  await postToLedger(session.db, accountId, null, [
    { ...entry, amount: 10n ** 30n },
    entry,
    { ...entry, asset: "MOON" },
    { ...entry, asset: "MOON", amount: -1n },
  ]);
  const assets = ["STEADY", "MOON", "TRAP"].map((asset) => ({ accountId, chain: "practice", asset }));
  expect(assets.map(await readLedgerBalances(session.db, assets))).toEqual([10n ** 30n + 1n, 0n, null]);
  expect(await Promise.all(assets.map((held) => isHeld(session.db, held)))).toEqual([true, false, false]);
});
