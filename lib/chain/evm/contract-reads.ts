import type { Hex } from "viem";
import { type EvmRpc, Reverted } from "./rpc";
import { Bytes, type Call, firstWord } from "./wire";

export type Read = Omit<Call, "value">;

/** A contract's answer as of `block`, or null where it refused. It throws when the node fails. */
export async function callOne(rpc: EvmRpc, { to, data }: Read, block: Hex | "latest"): Promise<Hex | null> {
  try {
    return await rpc("eth_call", [{ to, data }, block], Bytes);
  } catch (error) {
    if (error instanceof Reverted) return null;
    throw error;
  }
}

/** Null when the contract refuses the call or gives no answer. */
export async function readWord(rpc: EvmRpc, read: Read): Promise<bigint | null> {
  return firstWord((await callOne(rpc, read, "latest")) ?? "0x");
}
