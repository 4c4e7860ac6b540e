import { toHex } from "viem";
import { serve } from "../server";

const refusal = (code, message) => ({ error: { code, message } });

/** Where each method takes its block. */
const BLOCK_PARAMETER = { eth_getBalance: 1, eth_getTransactionCount: 1, eth_call: 1, eth_simulateV1: 1 };

/** What Parley sees of the node. Like a public one, it has no test methods, and can lack others or old state. */
export async function serveRpc(node) {
  const rpc = { hidden: new Set(), intercepts: new Map(), keptBlocks: Number.POSITIVE_INFINITY, l1Fee: 0n };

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
    if (method === "eth_getTransactionReceipt" && reply.result && rpc.l1Fee)
      reply.result.l1Fee = toHex(rpc.l1Fee);
    return reply;
  }

  const server = await serve(async ({ body }) => {
    const { id, method, params = [] } = JSON.parse(body);
    const intercepted = await rpc.intercepts.get(method)?.(params);
    // A request can outlive the node when a test ends.
    const reply = intercepted
      ? null
      : await answer(method, params).catch(() => refusal(-32603, "the node is down"));
    return intercepted ?? { json: { ...reply, jsonrpc: "2.0", id } };
  });
  return Object.assign(rpc, server, {
    /** `handle(params)` gives an HTTP reply in the node's place, or nothing to let the call through. */
    intercept: (method, handle) => rpc.intercepts.set(method, handle),
  });
}
