import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { readJson } from "@/lib/platform/http";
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

test("offline, other hosts are refused before any request is made", async () => {
  const network = vi
    .spyOn(globalThis, "fetch")
    .mockRejectedValue(new Error("The guard let a request through"));
  onTestFinished(() => network.mockRestore());
  for (const url of [
    "https://vendor.invalid/",
    "http://127.0.0.1.vendor.invalid/",
    "http://localhost@vendor.invalid/",
  ]) {
    await expect(ask(url)).rejects.toThrow("Vendor was not contacted, because PARLEY_OFFLINE is set.");
  }
  expect(network).not.toHaveBeenCalled();
});
