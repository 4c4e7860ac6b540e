import { TOKEN_2022_PROGRAM_ID, TOKEN_PROGRAM_ID } from "@solana/spl-token";
import { expect, test } from "vitest";
import { readMint } from "@/lib/chain/solana/mint";
import { JUPITER, newAddress, SYSTEM, USDC } from "@/tests/support/solana/addresses";
import { openChain } from "./chain";

const HARMLESS = {
  names: [],
  transferFeePct: 0,
  permanentDelegate: false,
  transferHook: false,
  nonTransferable: false,
  defaultFrozen: false,
  pausable: false,
};

test.each([
  [true, false],
  [false, true],
])("reads a classic mint with canMint %s and canFreeze %s", async (canMint, canFreeze) => {
  const { chain, rpc } = await openChain();
  const address = chain.createToken({ decimals: 5, canMint, canFreeze });
  chain.give(newAddress(), address, 2n ** 63n + 1n);
  expect(await readMint(rpc, address)).toEqual({
    address,
    program: String(TOKEN_PROGRAM_ID),
    decimals: 5,
    supply: 2n ** 63n + 1n,
    canMint,
    canFreeze,
    extensions: HARMLESS,
  });
});

test.each([
  [true, {}],
  [{ transferFeeBps: 250 }, { names: ["transferFeeConfig"], transferFeePct: 2.5 }],
  [{ permanentDelegate: true }, { names: ["permanentDelegate"], permanentDelegate: true }],
  [{ transferHook: JUPITER }, { names: ["transferHook"], transferHook: true }],
  [{ transferHook: SYSTEM }, { names: ["transferHook"] }],
  [{ nonTransferable: true }, { names: ["nonTransferable"], nonTransferable: true }],
  [{ defaultFrozen: true }, { names: ["defaultAccountState"], defaultFrozen: true }],
  [{ defaultFrozen: false }, { names: ["defaultAccountState"] }],
  [
    { pausable: true, transferFeeBps: 1 },
    { names: ["pausableConfig", "transferFeeConfig"], pausable: true, transferFeePct: 0.01 },
  ],
])("reads a Token-2022 mint with %j", async (token2022, found) => {
  const { chain, rpc } = await openChain();
  const mint = await readMint(rpc, chain.createToken({ decimals: 9, canFreeze: true, token2022 }));
  expect(mint.program).toBe(String(TOKEN_2022_PROGRAM_ID));
  expect(mint.extensions).toEqual({ ...HARMLESS, ...found });
});

test("counts a fee that is only scheduled, and names an extension that it does not know", async () => {
  const { chain, rpc } = await openChain();
  const address = chain.createToken({ decimals: 9, token2022: { transferFeeBps: 0 } });
  const { owner, data } = chain.vm.read(address);
  data.writeUInt16LE(9900, data.length - 2);
  chain.vm.write(address, { owner, data: Buffer.concat([data, Buffer.of(99, 0, 1, 0, 7)]) });
  expect((await readMint(rpc, address)).extensions).toMatchObject({
    names: ["transferFeeConfig", "unknown(99)"],
    transferFeePct: 99,
  });
});

test("says what is at an address that is not a mint", async () => {
  const { chain, rpc } = await openChain();
  const { address } = chain.createWallet({ sol: 1 });
  const cases = [
    [newAddress(), "No token exists"],
    [address, "is a wallet"],
    [chain.give(address, USDC, 1n), "one holder's token account"],
    [
      chain.give(address, chain.createToken({ decimals: 0, token2022: true }), 1n),
      "one holder's token account",
    ],
    [chain.vm.createTable([]), "another program's account"],
  ];
  for (const [target, message] of cases) {
    await expect(readMint(rpc, target)).rejects.toMatchObject({
      code: "unknown_token",
      message: expect.stringContaining(message),
    });
  }
});
