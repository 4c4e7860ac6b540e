import { type ZodType, z } from "zod";
import { ParleyError } from "@/lib/core/errors";
import { plainLine } from "@/lib/core/text";
import { urlSetting } from "@/lib/platform/config";
import { readJson, readPart } from "@/lib/platform/http";
import type { Outbound } from "@/lib/platform/platform";

const SERVICE = "The Solana RPC";
const PUBLIC_RPC = "https://api.mainnet-beta.solana.com";

const Envelope = z.object({
  result: z.unknown().optional(),
  error: z.object({ code: z.number(), message: z.string() }).optional(),
});

export type SolanaRpc = <T>(method: string, params: unknown[], result: ZodType<T>) => Promise<T>;

/** Server-side only: the public node answers browsers with 403, and a private URL holds a key. */
export function solanaRpc({ config, http }: Outbound, signal?: AbortSignal): SolanaRpc {
  const url = urlSetting(config.env, "PARLEY_RPC_SOLANA") ?? PUBLIC_RPC;
  return async (method, params, schema) => {
    const reply = await http.request({
      service: SERVICE,
      url,
      json: { jsonrpc: "2.0", id: 1, method, params },
      signal,
    });
    const { result, error } = readJson(reply, Envelope);
    if (!error) return readPart(reply, result, schema);
    throw new ParleyError(
      "service_refused",
      `${SERVICE} refused ${method}: ${plainLine(error.message, 200)}`,
    );
  };
}
