import type { Address } from "viem";
import type { EvmChainId } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import { readWord } from "./contract-reads";
import type { EvmRpc } from "./rpc";
import { allowanceCall, balanceCall } from "./token-calls";
import { type Call, NATIVE, Quantity, toAddress, toAsset } from "./wire";

export interface Balances {
  wei: bigint;
  /** Base units, by each address as it was given. The wrapped coin's address stands for the native coin. */
  tokens: Record<string, bigint>;
}

/** What a swap can spend. A failed read throws, as does an address that is not a token. */
export async function readBalances(
  rpc: EvmRpc,
  chain: EvmChainId,
  owner: string,
  tokens: string[],
): Promise<Balances> {
  const holder = toAddress(owner);
  const assets = tokens.map((token) => [token, toAsset(chain, token)] as const);
  const coin = rpc("eth_getBalance", [holder, "latest"], Quantity);
  const [wei, ...held] = await Promise.all([
    coin,
    ...assets.map(async ([token, asset]) => {
      return [token, await (asset === NATIVE ? coin : askToken(rpc, balanceCall(asset, holder)))] as const;
    }),
  ]);
  return { wei, tokens: Object.fromEntries(held) };
}

export function readAllowance(
  rpc: EvmRpc,
  token: Address,
  owner: Address,
  spender: Address,
): Promise<bigint> {
  return askToken(rpc, allowanceCall(token, owner, spender));
}

async function askToken(rpc: EvmRpc, call: Call): Promise<bigint> {
  const word = await readWord(rpc, call);
  if (word !== null) return word;
  throw new ParleyError(
    "unknown_token",
    `${call.to} does not answer as a token. Check the address and the chain.`,
  );
}
