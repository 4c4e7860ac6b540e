import { setTimeout as sleep } from "node:timers/promises";
import { type ZodType, z } from "zod";
import { isParleyError, ParleyError } from "@/lib/core/errors";
import { plainLine } from "@/lib/core/text";
import type { Config } from "@/lib/platform/config";
import { type HttpReply, parseJson, readJson, readPart } from "@/lib/platform/http";
import type { Outbound } from "@/lib/platform/platform";
import { MAX_WAIT_MS } from "@/lib/platform/rate-limit";
import { checkingNetwork } from "./network-check";
import type { RpcNode, RpcSender } from "./rpc-node";

export interface RpcOptions {
  signal?: AbortSignal;
  /** Goes ahead of the calls that wait for the node's rate limit. For settlement and sells. */
  urgent?: boolean;
  /** Lets all processes reuse a reply for this long. */
  cacheMs?: number;
  /** The caller's first read checks the node's network, which saves the call that would ask for it. */
  checksNetwork?: boolean;
}

/** The waits before each retry of a rate-limited call. Most nodes count calls by the second. */
const RETRY_DELAYS_MS = [400, 700, 1100, 1100, 1100];

/** How long a user's own node is held to the public one's rate limit after it has refused a call. */
const THROTTLE_MS = 10_000;

/** Unix milliseconds, by service. */
const throttledUntil = new WeakMap<Config, Map<string, number>>();

const Envelope = z.object({
  result: z.unknown().optional(),
  error: z.object({ code: z.number(), message: z.string() }).nullish(),
});

const Fault = z.object({ error: z.object({ code: z.unknown().optional(), message: z.string() }) });

/** Other codes for a rate limit, such as -32005, also stand for other faults, so those go by their message. */
const RATE_LIMIT_CODES: unknown[] = [429, -32016];
const RATE_LIMIT_WORDS = /rate.?limit|too many requests|request (rate|limit)|per second/i;

/** The contract ran and refused the call, as opposed to the node failing. */
export class RevertError extends ParleyError {}

/** The reply's result, checked against `schema`. A node's error throws `service_refused`. */
export function readResult<T>(reply: HttpReply, method: string, schema: ZodType<T>): T {
  const { result, error } = readJson(reply, Envelope);
  if (!error) return readPart(reply, result, schema);
  const Refusal = /revert/i.test(error.message) ? RevertError : ParleyError;
  throw new Refusal(
    "service_refused",
    `${reply.service} refused ${method}: ${plainLine(error.message, 200)}`,
  );
}

/** Adds a check that holds for one call only. Refining an object's own schema would compile all of it again. */
export function checkedBy<T>(schema: ZodType<T>, holds: (result: T) => boolean): ZodType<T> {
  return z.lazy(() => schema).refine(holds);
}

/** A contract's revert is worth caching. Any other error is the node's, and may not last. */
function cacheableText(reply: HttpReply): string {
  if (isRateLimited(reply)) throw new ParleyError("service_rate_limited", `${reply.service} is busy.`);
  if (!/revert/i.test(readJson(reply, Envelope).error?.message ?? ""))
    readResult(reply, "the call", z.unknown());
  return reply.text;
}

/** Nodes report a rate limit with HTTP 429, or with an error under any status. A contract's own revert message does not count. */
export function isRateLimited({ status, text }: HttpReply): boolean {
  if (status === 429) return true;
  const error = text.includes('"error"') ? Fault.safeParse(parseJson(text)).data?.error : undefined;
  if (!error || /revert/i.test(error.message)) return false;
  return RATE_LIMIT_CODES.includes(error.code) || RATE_LIMIT_WORDS.test(error.message);
}

/**
 * Sends calls to a node within its rate limit, and retries those that it refuses as too many. A reply is never such a
 * refusal: when the retries run out, the call throws `service_rate_limited`.
 */
export function rpcTransport(outbound: Outbound, node: RpcNode, options?: RpcOptions): RpcSender {
  const send = retryingSender(outbound, node, options);
  if (options?.checksNetwork) return send;
  const ask = retryingSender(outbound, node, { urgent: true });
  return checkingNetwork(outbound.config, node, { send, ask });
}

function retryingSender(
  { config, http }: Outbound,
  { service, variable, publicUrl, rateLimit: publicLimit }: RpcNode,
  { signal, urgent, cacheMs }: RpcOptions = {},
): RpcSender {
  const ownUrl = config.env[variable] ?? null;
  const throttled = throttledUntil.get(config) ?? new Map<string, number>();
  throttledUntil.set(config, throttled);
  const cache = cacheMs ? { ttlMs: cacheMs, validate: cacheableText } : undefined;

  /** Null when the rate limiter would make the call wait too long. */
  async function send(json: object): Promise<HttpReply | null> {
    const isLimited = ownUrl === null || Date.now() < (throttled.get(service) ?? 0);
    const rateLimit = isLimited ? { ...publicLimit, isExceeded: isRateLimited, retry: false } : undefined;
    try {
      return await http.request({
        service,
        url: ownUrl ?? publicUrl,
        json,
        rateLimit,
        cache,
        urgent,
        signal,
      });
    } catch (error) {
      if (isParleyError(error, "service_rate_limited")) return null;
      throw error;
    }
  }

  return async (method, params) => {
    for (let retries = 0; ; retries++) {
      const reply = await send({ jsonrpc: "2.0", id: 1, method, params });
      if (reply && !isRateLimited(reply)) return reply;
      throttled.set(service, Date.now() + THROTTLE_MS);
      const delayMs = Math.max(RETRY_DELAYS_MS[retries] ?? Infinity, reply?.retryAfterMs ?? 0);
      if (delayMs > MAX_WAIT_MS) {
        const advice = ownUrl === null ? "a node of your own" : "a node that allows more";
        throw new ParleyError(
          "service_rate_limited",
          `${service} is over its rate limit. Try again, or set ${variable} to ${advice}.`,
        );
      }
      await sleep(delayMs, null, { signal });
    }
  };
}
