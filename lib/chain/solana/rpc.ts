import type { ZodType } from "zod";
import { ParleyError } from "@/lib/core/errors";
import { CHAINS } from "@/lib/core/market/chains";
import type { Outbound } from "@/lib/platform/platform";
import { type RpcOptions, readResult, rpcTransport } from "../json-rpc";
import type { RpcNode } from "../rpc-node";

/** By genesis hash. Any other may be a local copy of mainnet, which has a hash of its own. */
const TEST_NETWORKS = new Map([
  ["EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG", "devnet"],
  ["4uhcVJyU9pJkvQyS88uRDiswHXSCkY3zQawwpjk2NsNY", "testnet"],
]);

function requireMainnet(genesisHash: string): void {
  const name = TEST_NETWORKS.get(genesisHash);
  if (name)
    throw new ParleyError("bad_config", `PARLEY_RPC_SOLANA serves Solana's ${name}, not its mainnet.`);
}

export const SOLANA_NODE: RpcNode = {
  service: "The Solana RPC",
  variable: "PARLEY_RPC_SOLANA",
  publicUrl: CHAINS.solana.publicRpc,
  // The public node allows one method 40 calls in 10 seconds.
  rateLimit: { calls: 5, perMs: 1400 },
  network: { method: "getGenesisHash", require: requireMainnet },
};

/** The public node limits these methods more tightly. They get their own rate limiter, so that they never delay a sell. */
const HISTORY_METHODS = ["getTransaction", "getSignaturesForAddress"];
const HISTORY: RpcNode = {
  ...SOLANA_NODE,
  service: "The Solana RPC's history",
  rateLimit: { calls: 2, perMs: 1400 },
};

export type SolanaRpc = <T>(method: string, params: unknown[], result: ZodType<T>) => Promise<T>;

/** Server-side only: the public node answers browsers with 403, and a private URL holds a key. */
export function solanaRpc(outbound: Outbound, options?: RpcOptions): SolanaRpc {
  const send = rpcTransport(outbound, SOLANA_NODE, options);
  const sendToHistory = rpcTransport(outbound, HISTORY, options);
  return async (method, params, schema) => {
    const reply = await (HISTORY_METHODS.includes(method) ? sendToHistory : send)(method, params);
    return readResult({ ...reply, service: SOLANA_NODE.service }, method, schema);
  };
}
