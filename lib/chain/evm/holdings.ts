import { decodeAbiParameters, type Hex, hexToString, toFunctionSelector, toHex } from "viem";
import { CHAINS, type EvmChainId } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import type { ChainHoldings, TokenLabel } from "../holdings";
import { readNonce } from "./account";
import { callMany } from "./multicall";
import type { EvmRpc } from "./rpc";
import { balanceCall } from "./token-calls";
import { Count, firstWord, Quantity, toAddress } from "./wire";

/** The coin and `tokens`, all as of one block. `nonce` is how many of the wallet's transactions that block includes. */
export async function readEvmHoldings(
  rpc: EvmRpc,
  chain: EvmChainId,
  owner: string,
  tokens: string[],
): Promise<ChainHoldings & { nonce: number }> {
  const { name, evmId, coin } = CHAINS[chain];
  const [id, height] = await Promise.all([rpc("eth_chainId", [], Count), rpc("eth_blockNumber", [], Count)]);
  if (id !== evmId) {
    throw new ParleyError(
      "bad_config",
      `PARLEY_RPC_${chain.toUpperCase()} serves chain ${id}, not ${name} (${evmId}).`,
    );
  }
  const holder = toAddress(owner);
  const asked = [...new Set([coin.address, ...tokens])].map(toAddress);
  const [wei, nonce, answers] = await Promise.all([
    rpc("eth_getBalance", [holder, toHex(height)], Quantity),
    readNonce(rpc, holder, height),
    callMany(
      rpc,
      asked.map((token) => balanceCall(token, holder)),
      toHex(height),
    ),
  ]);
  const amounts = new Map<string, bigint | null>(
    asked.map((token, index) => [token, firstWord(answers[index] ?? "0x")]),
  );
  const wrapped = amounts.get(coin.address) ?? null;
  amounts.set(coin.address, wrapped === null ? null : wei + wrapped);
  return { height, nonce, amounts };
}

/** Leaves out what does not answer as a token. */
export async function readEvmLabels(rpc: EvmRpc, tokens: string[]): Promise<Map<string, TokenLabel>> {
  const reads = tokens.flatMap((token) =>
    ["decimals()", "symbol()"].map((method) => ({ to: toAddress(token), data: toFunctionSelector(method) })),
  );
  const answers = await callMany(rpc, reads, "latest");
  return new Map(
    tokens.flatMap((token, index) => {
      const decimals = firstWord(answers[2 * index] ?? "0x");
      if (decimals === null || decimals > 255n) return [];
      return [[token, { decimals: Number(decimals), symbol: toText(answers[2 * index + 1] ?? "0x") }]];
    }),
  );
}

/** Early tokens answer with 32 bytes in place of a string. */
function toText(data: Hex): string | null {
  if (data.length === 66) return hexToString(data);
  try {
    return decodeAbiParameters([{ type: "string" }], data)[0];
  } catch {
    return null;
  }
}
