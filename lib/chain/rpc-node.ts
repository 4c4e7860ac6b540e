import type { RpcVariable } from "@/lib/platform/env";
import type { HttpReply, RateLimit } from "@/lib/platform/http";

/** A chain's JSON-RPC node. */
export interface RpcNode {
  /** Its name in errors, and in the rate limiter that all processes share. */
  service: string;
  /** The setting that replaces `publicUrl`. */
  variable: RpcVariable;
  publicUrl: string;
  /** What the public node allows. */
  rateLimit: Pick<RateLimit, "calls" | "perMs" | "spare">;
  /** The method that says which network a node serves. `require` throws `bad_config` if its result is another's. */
  network: { method: string; require(result: string): void };
}

export type RpcSender = (method: string, params: readonly unknown[]) => Promise<HttpReply>;
