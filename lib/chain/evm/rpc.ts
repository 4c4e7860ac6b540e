import { type ZodType, z } from "zod";
import { CHAINS, type EvmChainId } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import { plainLine } from "@/lib/core/text";
import { urlSetting } from "@/lib/platform/config";
import { readJson, readPart } from "@/lib/platform/http";
import type { Outbound } from "@/lib/platform/platform";

const PUBLIC_RPCS: Record<EvmChainId, string> = {
  ethereum: "https://ethereum-rpc.publicnode.com",
  base: "https://mainnet.base.org",
  arbitrum: "https://arb1.arbitrum.io/rpc",
  optimism: "https://mainnet.optimism.io",
  polygon: "https://polygon.drpc.org",
  bsc: "https://56.rpc.thirdweb.com",
  avalanche: "https://api.avax.network/ext/bc/C/rpc",
};

const Envelope = z.object({
  result: z.unknown().optional(),
  error: z.object({ code: z.number(), message: z.string() }).nullish(),
});

/** The contract ran and refused the call, as opposed to the node failing. */
export class Reverted extends ParleyError {}

export type EvmRpc = <T>(method: string, params: unknown[], result: ZodType<T>) => Promise<T>;

export const rpcVariable = (chain: EvmChainId): string => `PARLEY_RPC_${chain.toUpperCase()}`;

export function evmRpc({ config, http }: Outbound, chain: EvmChainId, signal?: AbortSignal): EvmRpc {
  const service = `The ${CHAINS[chain].name} RPC`;
  const url = urlSetting(config.env, rpcVariable(chain)) ?? PUBLIC_RPCS[chain];
  return async (method, params, schema) => {
    const reply = await http.request({
      service,
      url,
      json: { jsonrpc: "2.0", id: 1, method, params },
      signal,
    });
    const { result, error } = readJson(reply, Envelope);
    if (!error) return readPart(reply, result, schema);
    const Refusal = /revert/i.test(error.message) ? Reverted : ParleyError;
    throw new Refusal("service_refused", `${service} refused ${method}: ${plainLine(error.message, 200)}`);
  };
}

/** Throws `bad_config` when `id`, a node's answer to `eth_chainId`, is another chain's. */
export function requireChainId(chain: EvmChainId, id: number): void {
  const { name, evmId } = CHAINS[chain];
  if (id === evmId) return;
  throw new ParleyError("bad_config", `${rpcVariable(chain)} serves chain ${id}, not ${name} (${evmId}).`);
}
