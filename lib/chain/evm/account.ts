import { type Address, type Hex, toHex } from "viem";
import { z } from "zod";
import type { EvmChainId } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import { type EvmRpc, requireChainId } from "./rpc";
import { Bytes, Count, Quantity } from "./wire";

/** An ordinary account that delegates to a contract (EIP-7702) has code that starts with this. */
const DELEGATION_PREFIX = "0xef0100";

/** What a sender's next transaction depends on. */
export interface Account {
  address: Address;
  wei: bigint;
  /** How many of its transactions are mined. */
  minedNonce: number;
  /** The same, with those that the node knows to be waiting. */
  nextNonce: number;
  block: number;
  /** Wei per gas. The tip is the node's suggestion. */
  baseFee: bigint;
  tip: bigint;
}

const Head = z.object({ number: Count, baseFeePerGas: Quantity });

export const isContract = (code: Hex): boolean => code !== "0x" && !code.startsWith(DELEGATION_PREFIX);

export function readNonce(
  rpc: EvmRpc,
  address: Address,
  block: number | "latest" | "pending",
): Promise<number> {
  return rpc("eth_getTransactionCount", [address, typeof block === "number" ? toHex(block) : block], Count);
}

export async function readAccount(rpc: EvmRpc, chain: EvmChainId, address: Address): Promise<Account> {
  const [id, head, tip, code, wei, minedNonce, pendingNonce] = await Promise.all([
    rpc("eth_chainId", [], Count),
    rpc("eth_getBlockByNumber", ["latest", false], Head),
    rpc("eth_maxPriorityFeePerGas", [], Quantity),
    rpc("eth_getCode", [address, "latest"], Bytes),
    rpc("eth_getBalance", [address, "latest"], Quantity),
    readNonce(rpc, address, "latest"),
    readNonce(rpc, address, "pending"),
  ]);
  requireChainId(chain, id);
  if (isContract(code)) {
    throw new ParleyError(
      "bad_input",
      `${address} is a contract, such as a Safe. Parley can follow only a wallet that sends its own transactions.`,
    );
  }
  const nextNonce = Math.max(minedNonce, pendingNonce);
  return { address, wei, minedNonce, nextNonce, block: head.number, baseFee: head.baseFeePerGas, tip };
}
