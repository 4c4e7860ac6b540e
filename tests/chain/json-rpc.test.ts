import { toHex } from "viem";
import { expect, test, vi } from "vitest";
import { readDecimals } from "@/lib/chain/evm/erc20";
import { Count } from "@/lib/chain/evm/primitives";
import { evmRpc } from "@/lib/chain/evm/rpc";
import { readReceipt } from "@/lib/chain/evm/transactions";
import { rpcTransport } from "@/lib/chain/json-rpc";
import { NO_RATE_LIMIT, serveBaseReplies, serveRpc } from "../support/evm/rpc";
import { testOutbound, testPlatform } from "../support/platform";
import { serve } from "../support/server";

const answering = (result, chainId = 8453) => ({
  relay: async (method) => ({ result: method === "eth_chainId" ? toHex(chainId) : result }),
});
const fault = (code, message) => ({ json: { error: { code, message } } });
const publicNode = (publicUrl, calls) => ({
  service: "The test RPC",
  variable: "PARLEY_RPC_TEST",
  publicUrl,
  rateLimit: { calls, perMs: 1100 },
});

test.concurrent.for([
  { status: 429, text: "" },
  fault(-32016, "over rate limit"),
  fault(-32005, "Too many requests"),
  { status: 403, ...fault(-32007, "25/second request limit reached") },
])("a call that is refused with %j is retried", async (refusal, { expect }) => {
  const replies = [{ json: { result: "0x7" } }, refusal];
  await using node = await serveBaseReplies(() => replies.pop());
  expect(
    await evmRpc(testOutbound({ PARLEY_RPC_BASE: node.url }), "base")("eth_blockNumber", [], Count),
  ).toBe(7);
});

test("a contract that reverts with talk of a rate limit is not retried", async () => {
  const revert = vi.fn(() => fault(3, "execution reverted: rate limit"));
  await using node = await serveBaseReplies(revert);
  const rpc = evmRpc(testOutbound({ PARLEY_RPC_BASE: node.url }), "base");
  await expect(rpc("eth_call", [{}], Count)).rejects.toMatchObject({ code: "service_refused" });
  expect(revert).toHaveBeenCalledOnce();
});

test("a node that stays over its limit is named by its setting", async () => {
  await using node = await serve(() => ({ status: 429, text: "", headers: { "retry-after": "60" } }));
  const rpc = evmRpc(testOutbound({ PARLEY_RPC_BASE: node.url }), "base");
  await expect(rpc("eth_blockNumber", [], Count)).rejects.toMatchObject({
    code: "service_rate_limited",
    message: expect.stringContaining("PARLEY_RPC_BASE"),
  });
});

test("a burst gets through a user's own node that takes 5 calls a second", async () => {
  await using node = await serveRpc(answering("0x7"));
  const rpc = evmRpc(await testPlatform({ PARLEY_RPC_BASE: node.url }), "base");
  const heights = await Promise.all(Array.from({ length: 12 }, () => rpc("eth_blockNumber", [], Count)));
  expect(heights).toEqual(Array(12).fill(7));
  expect(node.rateLimited).toBeGreaterThan(0);
});

test("a public node is kept within its limit, and an urgent call goes first", async () => {
  await using server = await serveRpc(answering("0x7"));
  const platform = await testPlatform();
  const node = publicNode(server.url, 1);
  await rpcTransport(platform, node)("eth_first", []);
  const waiting = rpcTransport(platform, node)("eth_buy", []);
  await Promise.all([waiting, rpcTransport(platform, node, { urgent: true })("eth_sell", [])]);
  expect(server.calls).toEqual(["eth_first", "eth_sell", "eth_buy"]);
});

test("a token's decimals are read once", async () => {
  await using node = await serveRpc(answering(`0x${"12".padStart(64, "0")}`));
  const outbound = testOutbound({ PARLEY_RPC_BASE: node.url });
  const read = () => readDecimals(evmRpc(outbound, "base"), "base", `0x${"1".repeat(40)}`);
  expect([await read(), await read()]).toEqual([18, 18]);
  expect(node.calls.toSorted()).toEqual(["eth_call", "eth_chainId"]);
});

test("a 403 for a receipt means that it is not mined", async () => {
  await using node = await serveRpc(answering(null));
  const rpc = evmRpc(testOutbound({ PARLEY_RPC_BASE: node.url }), "base");
  expect(await readReceipt(rpc, `0x${"1".repeat(64)}`)).toBeNull();
});

test.each([
  [["eth_chainId"], { status: 503, text: "" }],
  [["eth_chainId", "eth_blockNumber"], { status: 401, text: "The key is not active yet." }],
  [["eth_chainId", "eth_blockNumber"], fault(-32603, "Internal error")],
])(
  "a node answers no call while it serves another chain, though at first it met %j with %j",
  async (methods, reply) => {
    await using node = await serveRpc(answering("0x7", 1), NO_RATE_LIMIT);
    const rpc = evmRpc(testOutbound({ PARLEY_RPC_BASE: node.url }), "base");
    const height = () => rpc("eth_blockNumber", [], Count);
    for (const method of methods) node.intercept(method, () => reply);
    await expect(height()).rejects.toThrow("The Base RPC");
    node.intercepts.clear();
    await expect(height()).rejects.toThrow("PARLEY_RPC_BASE serves chain 1, not Base (8453).");
    await expect(height()).rejects.toMatchObject({ code: "bad_config" });
    node.intercept("eth_chainId", () => ({ json: { result: toHex(8453) } }));
    expect(await height()).toBe(7);
  },
);

test("a node on another chain answers no call, though it fails the first question about its chain", async () => {
  await using node = await serveRpc(answering("0x7", 1), NO_RATE_LIMIT);
  const replies = [fault(-32603, "Internal error")];
  node.intercept("eth_chainId", () => replies.pop());
  const rpc = evmRpc(testOutbound({ PARLEY_RPC_BASE: node.url }), "base");
  await expect(rpc("eth_blockNumber", [], Count)).rejects.toMatchObject({ code: "bad_config" });
});

test("a node that will not say its chain in three tries is trusted, and is asked no more", async () => {
  await using node = await serveRpc(answering("0x7"));
  node.hidden.add("eth_chainId");
  const rpc = evmRpc(testOutbound({ PARLEY_RPC_BASE: node.url }), "base");
  for (const _ of [1, 2]) expect(await rpc("eth_blockNumber", [], Count)).toBe(7);
  expect(node.calls.filter((method) => method === "eth_chainId")).toHaveLength(3);
});
