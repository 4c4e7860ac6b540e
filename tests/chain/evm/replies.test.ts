import { expect, test } from "vitest";
import { readNonce } from "@/lib/chain/evm/account";
import { readDecimals, readEvmLabels } from "@/lib/chain/evm/erc20";
import { estimateGas } from "@/lib/chain/evm/fees";
import { evmRpc } from "@/lib/chain/evm/rpc";
import { simulateCalls } from "@/lib/chain/evm/simulate";
import { readReceipt } from "@/lib/chain/evm/transactions";
import { readWalletState } from "@/lib/chain/evm/wallet-state";
import { serveBaseReplies } from "@/tests/support/evm/rpc";
import { testOutbound } from "@/tests/support/platform";

const ADDRESS = `0x${"1".repeat(40)}`;
const HASH = `0x${"2".repeat(64)}`;
const CALL = { to: ADDRESS, data: "0x", value: 0n };

const simulateTwo = (rpc) => simulateCalls(rpc, ADDRESS, [[CALL, CALL]]);

async function readWith(replies, read) {
  await using node = await serveBaseReplies(() => ({ json: replies.shift() }));
  return await read(evmRpc(testOutbound({ PARLEY_RPC_BASE: node.url }), "base"));
}

test.each([
  ["an empty nonce", "", (rpc) => readNonce(rpc, ADDRESS, "latest")],
  ["an empty gas estimate", "", (rpc) => estimateGas(rpc, ADDRESS, CALL)],
  ["a call with no result", undefined, (rpc) => readDecimals(rpc, "base", ADDRESS)],
  ["a receipt with no result", undefined, (rpc) => readReceipt(rpc, HASH)],
  ["a receipt with a status alone", { status: "0x1" }, (rpc) => readReceipt(rpc, HASH)],
  ["a simulation of one call in two", [{ calls: [{ status: "0x1", returnData: "0x" }] }], simulateTwo],
  ["a wallet's state cut short", HASH, (rpc) => readWalletState(rpc, "base", ADDRESS, [])],
  ["a multicall cut short", HASH, (rpc) => readEvmLabels(rpc, [ADDRESS])],
])("%s is refused", async (_, result, read) => {
  await expect(readWith([{ result }], read)).rejects.toMatchObject({ code: "service_bad_reply" });
});

test("a garbled simulation is refused on a node without eth_simulateV1", async () => {
  const replies = [{ error: { code: -32601, message: "method not found" } }, { result: HASH }];
  await expect(readWith(replies, simulateTwo)).rejects.toMatchObject({ code: "service_bad_reply" });
});

test("a node's failure is not taken for a token that has no label", async () => {
  const replies = [{ error: { code: -32000, message: "header not found" } }];
  await expect(readWith(replies, (rpc) => readEvmLabels(rpc, [ADDRESS]))).rejects.toMatchObject({
    code: "service_refused",
  });
});
