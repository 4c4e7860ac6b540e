import { once } from "node:events";
import nodeHttp from "node:http";
import nodeHttps from "node:https";
import { createServer } from "node:net";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { neverConnected, readJson } from "@/lib/platform/http";
import { testOutbound } from "../support/platform";
import { serve } from "../support/server";

const { http } = testOutbound({ VENDOR_API_KEY: "marker-secret" });
const ask = (url, options = {}) => http.request({ service: "Vendor", url, ...options });
const Price = z.object({ price: z.number() });

test("a reply is read against the fields in use", async () => {
  await using server = await serve(() => ({ json: { price: 2, extra: true } }));
  expect(readJson(await ask(server.url.replace("127.0.0.1", "localhost")), Price)).toEqual({ price: 2 });
});

test.each([
  [{ status: 429, json: {} }, "service_rate_limited"],
  [{ status: 503, text: "down" }, "service_unreachable"],
  [{ status: 403, json: {} }, "service_refused"],
  [{ text: "<html>" }, "service_bad_reply"],
  [{ json: { price: "soon" } }, "service_bad_reply"],
])("%j is %s, naming the service", async (reply, code) => {
  await using server = await serve(() => reply);
  const read = ask(server.url).then((answer) => readJson(answer, Price));
  await expect(read).rejects.toMatchObject({ code, message: expect.stringMatching(/^Vendor /) });
});

test("a silent server times out", async () => {
  await using server = await serve(() => {});
  await expect(ask(server.url, { timeoutMs: 50 })).rejects.toThrow("Vendor did not answer within 0.05 s.");
});

test("an oversized reply is dropped", async () => {
  await using server = await serve(() => ({ text: "x".repeat(9 * 1024 * 1024) }));
  await expect(ask(server.url)).rejects.toThrow("larger than 8 MB");
});

test("a redirect is not followed", async () => {
  await using server = await serve(() => ({ status: 302, text: "", headers: { location: "/elsewhere" } }));
  expect((await ask(server.url)).status).toBe(302);
  expect(server.requests).toHaveLength(1);
});

test("a key that a service echoes is blanked", async () => {
  await using server = await serve(() => ({ status: 401, text: "marker-secret is wrong" }));
  expect((await ask(server.url)).text).toBe("[secret] is wrong");
});

test.each(["POST", "DELETE"])("a %s carries its JSON whole, and the caller's headers", async (method) => {
  await using server = await serve(() => ({ json: {} }));
  const options = { json: { name: "ü" }, headers: { Accept: "application/json" } };
  await ask(server.url, method === "DELETE" ? { ...options, method } : options);
  const headers = { "content-type": "application/json", accept: "application/json", "user-agent": "node" };
  expect(server.requests).toMatchObject([{ method, headers, body: '{"name":"ü"}' }]);
});

const zipped = (text, status = 200) => ({ status, text, headers: { "content-encoding": "gzip" } });

test("a zipped reply is unzipped, and its size is counted after that", async () => {
  await using server = await serve(() => zipped(gzipSync("é".repeat(1000))));
  expect((await ask(server.url)).text).toBe("é".repeat(1000));
  await expect(ask(server.url, { maxBytes: 1999 })).rejects.toThrow("sent a reply larger than");
});

test("an empty reply that calls itself zipped keeps its status", async () => {
  await using server = await serve(() => zipped("", 429));
  expect(await ask(server.url)).toMatchObject({ status: 429, text: "" });
});

test.each([
  ["its stated length", "content-length: 99\r\n\r\n12"],
  ["its last chunk", "transfer-encoding: chunked\r\n\r\n2\r\n12\r\n"],
  ["its zipped end", "content-encoding: gzip\r\ncontent-length: 99\r\n\r\n\x1f\x8b\x08"],
])("a reply that ends before %s is no reply", async (_name, rest) => {
  await using server = await serve(
    (_request, { socket }) => void socket.end(`HTTP/1.1 200 OK\r\n${rest}`, "latin1"),
  );
  const error = await ask(server.url).catch((thrown) => thrown);
  expect([error.message, neverConnected(error)]).toEqual(["Vendor could not be reached.", false]);
});

test.each(["content-length: 99\r\n", ""])("a reply that stops halfway times out (%j)", async (header) => {
  await using server = await serve(
    (_request, { socket }) => void socket.write(`HTTP/1.1 200 OK\r\n${header}\r\n12`),
  );
  await expect(ask(server.url, { timeoutMs: 100 })).rejects.toThrow("Vendor did not answer within 0.1 s.");
});

test("a port that nothing listens on was never connected to", async () => {
  const server = await serve(() => {});
  await server.close();
  await expect(ask(server.url)).rejects.toSatisfy(neverConnected);
});

test("a request that times out while it connects was never sent, unlike one that times out after that", async () => {
  const mute = createServer((socket) => socket.on("error", () => {}).resume()).listen(0, "127.0.0.1");
  onTestFinished(() => void mute.close());
  await once(mute, "listening");
  const wasUnsent = (protocol) =>
    ask(`${protocol}://127.0.0.1:${mute.address().port}`, { timeoutMs: 300 }).catch(neverConnected);
  // The server never completes a TLS handshake.
  expect(await Promise.all(["https", "http"].map(wasUnsent))).toEqual([true, false]);
});

test("offline, other hosts are refused before any request is made", async () => {
  const ways = [vi.spyOn(globalThis, "fetch"), vi.spyOn(nodeHttp, "request"), vi.spyOn(nodeHttps, "request")];
  for (const way of ways) {
    way.mockImplementation(() => expect.unreachable("The guard let a request through"));
    onTestFinished(() => way.mockRestore());
  }
  for (const url of [
    "https://vendor.invalid/",
    "http://127.0.0.1.vendor.invalid/",
    "http://localhost@vendor.invalid/",
  ]) {
    await expect(ask(url)).rejects.toThrow("Vendor was not contacted, because PARLEY_OFFLINE is set.");
    await expect(http.fetch(url)).rejects.toMatchObject({ code: "offline" });
  }
  for (const way of ways) expect(way).not.toHaveBeenCalled();
});
