import type { Hex, PublicRpcSchema } from "viem";
import type { ZodType } from "zod";
import { ParleyError } from "@/lib/core/errors";
import { CHAINS, type EvmChainId } from "@/lib/core/market/chains";
import type { Config } from "@/lib/platform/config";
import { rpcVariable } from "@/lib/platform/env";
import { type HttpReply, readPart } from "@/lib/platform/http";
import type { Outbound } from "@/lib/platform/platform";
import { type RpcOptions, readResult, rpcTransport } from "../json-rpc";
import type { RpcNode } from "../rpc-node";

/** What Base's public node allows. The window is over a second, since calls can arrive closer together than they left. */
const RATE_LIMIT = { calls: 5, perMs: 1100 };

const DECIMALS_SELECTOR = "0x313ce567";

/** Replies that cannot change, by chain and call. */
const constants = new WeakMap<Config, Map<string, HttpReply>>();

/** viem's list of a node's methods, with their parameters. */
type Method =
  PublicRpcSchema[number] | { Method: "debug_traceTransaction"; Parameters: [Hex, { tracer: string }] };

/**
 * One call to the node, whose reply must fit `result`. viem's actions are not used, because they trust the node: they
 * read an empty balance as zero, half a simulation as a success, and a node's failure in a multicall as the contract's.
 */
export type EvmRpc = <Name extends Method["Method"], T>(
  method: Name,
  params: Extract<Method, { Method: Name }> extends { Parameters: infer List extends readonly unknown[] }
    ? List
    : [],
  result: ZodType<T>,
) => Promise<T>;

export function evmNode(chain: EvmChainId): RpcNode {
  const { name, publicRpc: publicUrl } = CHAINS[chain];
  const network = { method: "eth_chainId", require: (id: string) => requireChainId(chain, Number(id)) };
  return {
    service: `The ${name} RPC`,
    variable: rpcVariable(chain),
    publicUrl,
    rateLimit: RATE_LIMIT,
    network,
  };
}

export function evmRpc(
  outbound: Outbound,
  chain: EvmChainId,
  options?: RpcOptions,
  send = rpcTransport(outbound, evmNode(chain), options),
): EvmRpc {
  const known = constants.get(outbound.config) ?? new Map<string, HttpReply>();
  constants.set(outbound.config, known);

  return async (method, params, schema) => {
    // A caller that sets its own cache time records replies as evidence, or is testing the node.
    const key = !options?.cacheMs && isConstant(method, params) && JSON.stringify([chain, method, params]);
    const reply = (key && known.get(key)) || (await send(method, params));
    // PublicNode's way of saying that the transaction is not mined yet.
    if (reply.status === 403 && method === "eth_getTransactionReceipt") return readPart(reply, null, schema);
    const value = readResult(reply, method, schema);
    // An address with no code may yet get a token.
    if (key && value !== "0x") known.set(key, reply);
    return value;
  };
}

function isConstant(method: string, [call]: readonly unknown[]): boolean {
  return method === "eth_call" && (call as { data?: string }).data === DECIMALS_SELECTOR;
}

/** Throws `bad_config` when `id`, which a node gave as its chain's, is another chain's. */
export function requireChainId(chain: EvmChainId, id: number): void {
  const { name, evmId } = CHAINS[chain];
  if (id === evmId || Number.isNaN(id)) return;
  throw new ParleyError("bad_config", `${rpcVariable(chain)} serves chain ${id}, not ${name} (${evmId}).`);
}
