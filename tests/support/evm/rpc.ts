import { toHex } from "viem";
import { serve } from "../server";
import { restyle, systemLogs } from "./native-logs";

const refusal = (code, message) => ({ error: { code, message } });

/** Where each method takes its block. */
const BLOCK_PARAMETER = { eth_getBalance: 1, eth_getTransactionCount: 1, eth_call: 1, eth_simulateV1: 1 };

/**
 * What Parley sees of the node. Like a public one, it has no test methods, and can lack others or old state. It takes
 * `callsPerSecond` calls, batched or not, and refuses the rest in turn with HTTP 429 and with an error inside HTTP 200.
 * The receipt of an unmined transaction is a 403. `logStyle` is one of `LOG_STYLES`.
 */
export async function serveRpc(node, { callsPerSecond = 5 } = {}) {
  const rpc = {
    callsPerSecond,
    logStyle: "both",
    hidden: new Set(),
    intercepts: new Map(),
    keptBlocks: Number.POSITIVE_INFINITY,
    l1Fee: 0n,
    /** The method of each call that was let through, and the number that were over the rate limit. */
    calls: [],
    rateLimited: 0,
  };
  let recent = [];

  function admit() {
    const now = performance.now();
    recent = recent.filter((time) => time > now - 1000);
    return recent.length < rpc.callsPerSecond && recent.push(now) > 0;
  }

  async function answer(method, params) {
    if (rpc.hidden.has(method) || !/^(eth|debug)_/.test(method)) {
      return refusal(-32601, `the method ${method} does not exist/is not available`);
    }
    const block = Number(params[BLOCK_PARAMETER[method]]);
    if (
      Number.isFinite(block + rpc.keptBlocks) &&
      block + rpc.keptBlocks < Number(await node.ask("eth_blockNumber"))
    ) {
      return refusal(-32000, "missing trie node");
    }
    const reply = await node.relay(method, params);
    if (method === "eth_getTransactionReceipt" && reply.result) await completeReceipt(reply.result);
    if (method === "eth_simulateV1") {
      for (const call of reply.result?.flatMap(({ calls }) => calls) ?? [])
        call.logs = restyle(call.logs, rpc.logStyle);
    }
    return reply;
  }

  async function completeReceipt(receipt) {
    if (rpc.l1Fee) receipt.l1Fee = toHex(rpc.l1Fee);
    if (rpc.logStyle === "traced") return;
    const trace = await node.ask("debug_traceTransaction", receipt.transactionHash, { tracer: "callTracer" });
    receipt.logs.unshift(...systemLogs(trace));
  }

  async function respond({ id, method, params = [] }) {
    const json = (reply) => ({ ...reply, jsonrpc: "2.0", id });
    if (!admit()) {
      return { status: ++rpc.rateLimited % 2 ? 429 : 200, json: json(refusal(-32016, "over rate limit")) };
    }
    rpc.calls.push(method);
    const intercepted = await rpc.intercepts.get(method)?.(params);
    if (intercepted) return intercepted;
    // A request can outlive the node when a test ends.
    const reply = await answer(method, params).catch(() => refusal(-32603, "the node is down"));
    if (method === "eth_getTransactionReceipt" && reply.result === null)
      return { status: 403, text: "Forbidden" };
    return { json: json(reply) };
  }

  const server = await serve(async ({ body }) => {
    const asked = JSON.parse(body);
    if (!Array.isArray(asked)) return respond(asked);
    const replies = await Promise.all(asked.map(respond));
    return replies.find(({ status }) => status > 200) ?? { json: replies.map(({ json }) => json) };
  });
  return Object.assign(rpc, server, {
    /** `handle(params)` gives an HTTP reply in the node's place, or nothing to let the call through. */
    intercept: (method, handle) => rpc.intercepts.set(method, handle),
  });
}

/** A node that says it serves Base, and gives `reply()` to every other call. */
export function serveBaseReplies(reply) {
  return serve(({ body }) =>
    JSON.parse(body).method === "eth_chainId" ? { json: { result: toHex(8453) } } : reply(),
  );
}

/** For a test that is not about the rate limit and makes too many calls to wait for it. */
export const NO_RATE_LIMIT = { callsPerSecond: Number.POSITIVE_INFINITY };
