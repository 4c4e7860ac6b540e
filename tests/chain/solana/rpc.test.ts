import { expect, test } from "vitest";
import { z } from "zod";
import { readAccountMap } from "@/lib/chain/solana/accounts";
import { readLookupTables } from "@/lib/chain/solana/lookup-tables";
import { solanaRpc } from "@/lib/chain/solana/rpc";
import { testPlatform } from "@/tests/support/platform";
import { key, newAddress, USDC, WSOL } from "@/tests/support/solana/addresses";
import { startSolana } from "@/tests/support/solana/start";

const lookUp = (rpc) => rpc("getTransaction", [newAddress()], z.null());

test("a call over its method's rate limit is retried", async () => {
  await using chain = await startSolana({ windowMs: 1000 });
  const rpc = solanaRpc(await testPlatform(chain.env));
  expect(await Promise.all([rpc, rpc, rpc].map(lookUp))).toEqual([null, null, null]);
  expect(chain.rpc.limits.rateLimited).toBeGreaterThan(0);
});

test("a long wait for history names the setting, and holds up no other call", async () => {
  await using chain = await startSolana({ windowMs: 10_000 });
  const rpc = solanaRpc(await testPlatform(chain.env));
  await Promise.all([rpc, rpc].map(lookUp));
  const refused = { code: "service_rate_limited", message: expect.stringContaining("PARLEY_RPC_SOLANA") };
  // The second refusal comes through the shared rate limiter, which then pauses.
  await expect(lookUp(rpc)).rejects.toMatchObject(refused);
  await expect(lookUp(rpc)).rejects.toMatchObject(refused);
  expect(await rpc("getHealth", [], z.string())).toBe("ok");
});

test("accounts that are asked for together take one call, and each caller gets its own", async () => {
  await using chain = await startSolana();
  const rpc = solanaRpc(await testPlatform(chain.env));
  const maps = await Promise.all([
    readAccountMap(rpc, [USDC, newAddress()]),
    readAccountMap(rpc, [WSOL, USDC]),
  ]);
  expect(maps.map((map) => [...map.keys()])).toEqual([[USDC], [WSOL, USDC]]);
  expect(chain.rpc.calls("getMultipleAccounts")).toBe(1);
});

test("a lookup table is read again only when it has grown", async () => {
  await using chain = await startSolana();
  const rpc = solanaRpc(await testPlatform(chain.env));
  const address = chain.vm.createTable([USDC]);
  const read = async (entries) =>
    (await readLookupTables(rpc, [{ address, entries }]))[0].state.addresses.map(String);
  expect([await read(1), await read(1)]).toEqual([[USDC], [USDC]]);
  expect(chain.rpc.calls("getMultipleAccounts")).toBe(1);

  const table = chain.vm.read(address);
  chain.vm.write(address, { ...table, data: Buffer.concat([table.data, key(WSOL).toBuffer()]) });
  expect(await read(2)).toEqual([USDC, WSOL]);
});
