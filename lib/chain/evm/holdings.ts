import { toHex } from "viem";
import { CHAINS, type EvmChainId } from "@/lib/core/chains";
import type { ChainHoldings } from "../holdings";
import { readNonce } from "./account";
import { callMany } from "./multicall";
import { type EvmRpc, requireChainId } from "./rpc";
import { balanceCall } from "./token-calls";
import { Count, firstWord, Quantity, toAddress } from "./wire";

/** The coin and `tokens`, all as of one block. `nonce` is how many of the wallet's transactions that block includes. */
export async function readEvmHoldings(
  rpc: EvmRpc,
  chain: EvmChainId,
  owner: string,
  tokens: string[],
): Promise<ChainHoldings & { nonce: number }> {
  const { coin } = CHAINS[chain];
  const [id, height] = await Promise.all([rpc("eth_chainId", [], Count), rpc("eth_blockNumber", [], Count)]);
  requireChainId(chain, id);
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
