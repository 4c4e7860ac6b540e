import { expect, test } from "vitest";
import { jsonBody } from "@/lib/platform/inbound/body";
import { createGate } from "@/lib/platform/inbound/gate";
import { testConfig } from "../support/platform";
import { evmSigner } from "../support/signers";

const PUBLIC = { PARLEY_PUBLIC_URL: "https://desk.example.com", PARLEY_ALLOWED_WALLETS: evmSigner().address };

const request = (method, path, headers = {}) =>
  new Request(`http://127.0.0.1${path}`, { method, headers: { host: "127.0.0.1", ...headers } });
const passed = (gate, times, ...args) =>
  Array.from({ length: times }, () => gate(request(...args))).filter((refusal) => !refusal).length;

test("reads, writes and sign-ins are limited apart, for each client", () => {
  const gate = createGate(testConfig({ ...PUBLIC, PARLEY_WRITES_PER_MINUTE: "10" }));
  const from = (client) => ({ "x-forwarded-for": client });
  expect(passed(gate, 120, "GET", "/", from("203.0.113.9"))).toBe(100);
  expect(passed(gate, 20, "POST", "/", from("203.0.113.9"))).toBe(10);
  expect(passed(gate, 40, "POST", "/api/v1/sign-in", from("203.0.113.9"))).toBe(30);
  expect(gate(request("POST", "/", from("203.0.113.10")))).toBeNull();

  const refusal = gate(request("POST", "/", from("198.51.100.1, 203.0.113.9")));
  expect([refusal.status, Number(refusal.headers.get("retry-after")) > 0]).toEqual([429, true]);
});

test("a body over the limit is refused by its stated length, or else while it is read", async () => {
  const gate = createGate(testConfig());
  const large = request("POST", "/", { "content-length": "1048577" });
  expect([gate(large).status, gate(large, 2_000_000)]).toEqual([413, null]);

  const body = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(65_536)) });
  const endless = new Request("http://127.0.0.1/", { method: "POST", body, duplex: "half" });
  await expect(jsonBody(endless)).rejects.toMatchObject({ code: "too_large" });
});

test("only with sign-in may a load balancer ask for health under any name", () => {
  const asked = (env, path) =>
    createGate(testConfig(env))(request("GET", path, { host: "10.0.0.7:3000" }))?.status;
  expect([asked(PUBLIC, "/api/v1/ready"), asked(PUBLIC, "/"), asked({}, "/api/v1/ready")]).toEqual([
    undefined,
    403,
    403,
  ]);
});
