import { sleep } from "@/lib/core/abort";
import { isParleyError, ParleyError } from "@/lib/core/errors";
import type { Config } from "@/lib/platform/config";
import type { HttpReply, HttpRequest, RateLimit } from "@/lib/platform/http";
import type { Outbound } from "@/lib/platform/platform";
import { isRateLimited } from "../json-rpc";
import { checkingNetwork } from "../network-check";
import type { RpcNode, RpcSender } from "../rpc-node";
import { createPacer, type Pacer } from "./pacer";

/** A service that refuses one call this often, or for this long, has run out of quota. */
const MAX_REFUSALS = 6;
const MAX_RETRY_AFTER_MS = 30_000;

const TIMEOUT_MS = 30_000;
const BUSY_POLL_MS = 500;

/** By service, so that all of a process's imports share one node's rate. */
const pacers = new WeakMap<Config, Map<string, Pacer>>();

/** For a service with a known limit. Unlike other requests, it waits for its turn however long that takes. */
export async function requestInTurn(
  { http }: Outbound,
  request: HttpRequest,
  limit: RateLimit & Required<Pick<RateLimit, "isExceeded">>,
): Promise<HttpReply> {
  const rateLimit = { ...limit, retry: false };
  for (let refusals = 0; ; ) {
    const reply = await http.request({ timeoutMs: TIMEOUT_MS, ...request, rateLimit }).catch((error) => {
      if (isParleyError(error, "service_rate_limited")) return null;
      throw error;
    });
    if (reply && !limit.isExceeded(reply)) return reply;
    if (reply) giveUpIfExhausted(reply, ++refusals);
    await sleep(BUSY_POLL_MS, request.signal);
  }
}

/** For a node whose limit is not known. */
export function pacedSender(
  outbound: Outbound,
  service: string,
  url: string,
  signal?: AbortSignal,
): RpcSender {
  const { config, http } = outbound;
  const known = pacers.get(config) ?? new Map<string, Pacer>();
  const pacer = known.get(service) ?? createPacer();
  pacers.set(config, known.set(service, pacer));

  return async (method, params) => {
    const json = { jsonrpc: "2.0", id: 1, method, params };
    for (let refusals = 1; ; refusals++) {
      const turn = await pacer.acquire(signal);
      const reply = await http.request({ service, url, json, signal, timeoutMs: TIMEOUT_MS });
      if (!isRateLimited(reply)) {
        turn.accepted();
        return reply;
      }
      giveUpIfExhausted(reply, refusals);
      turn.refused(reply.retryAfterMs);
    }
  };
}

/**
 * Sends an import's calls to a chain's node: to the public one within `node.rateLimit`, and to the user's own as fast
 * as it allows. A refusal slows the import alone, where `rpcTransport` would slow trades too.
 */
export function backgroundSender(outbound: Outbound, node: RpcNode, signal?: AbortSignal): RpcSender {
  const { service, variable, publicUrl: url, rateLimit } = node;
  const ownUrl = outbound.config.env[variable];
  if (ownUrl) {
    const [send, ask] = [
      pacedSender(outbound, service, ownUrl, signal),
      pacedSender(outbound, service, ownUrl),
    ];
    return checkingNetwork(outbound.config, node, { send, ask });
  }
  return (method, params) =>
    requestInTurn(
      outbound,
      { service, url, json: { jsonrpc: "2.0", id: 1, method, params }, signal },
      { ...rateLimit, isExceeded: isRateLimited },
    );
}

function giveUpIfExhausted({ service, retryAfterMs = 0 }: HttpReply, refusals: number): void {
  if (refusals < MAX_REFUSALS && retryAfterMs <= MAX_RETRY_AFTER_MS) return;
  throw new ParleyError(
    "service_rate_limited",
    `${service} is over its rate limit. The import goes on later.`,
  );
}
