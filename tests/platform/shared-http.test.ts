import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { DAY_MS } from "@/lib/core/time";
import { readText } from "@/lib/platform/http";
import { pruneReplies } from "@/lib/platform/reply-cache";
import { testPlatform } from "../support/platform";
import { serve } from "../support/server";

const cache = { ttlMs: 60_000, validate: readText };
const perMinute = (calls, spare = 0) => ({ calls, perMs: 60_000, spare });
const ask = ({ http }, url, options) => http.request({ service: "Vendor", url, ...options });

async function twoProcesses() {
  const first = await testPlatform();
  return [first, await testPlatform({}, { databaseUrl: first.databaseUrl })];
}

test("identical requests share one call across processes, and its reply is reused with its own time", async () => {
  const [a, b] = await twoProcesses();
  await using server = await serve(() => sleep(100, { text: "answer\0" }));
  const replies = await Promise.all([a, b, a, b].map((platform) => ask(platform, server.url, { cache })));
  replies.push(await ask(b, server.url, { cache }));
  expect(server.requests).toHaveLength(1);
  for (const reply of replies) expect(reply).toMatchObject({ text: "answer", time: replies[0].time });

  await ask(a, server.url, { cache, json: { other: "body" } });
  await ask(a, server.url, { cache: { ...cache, ttlMs: 1 } });
  expect(server.requests).toHaveLength(3);
  await pruneReplies(a);
  expect(await a.db.cachedReply.count()).toBe(2);
  await pruneReplies({ ...a, now: () => new Date(Date.now() + 2 * DAY_MS) });
  expect(await a.db.cachedReply.count()).toBe(0);
});

test("different requests that are read from the cache together each get their own reply, or none", async () => {
  const [a] = await twoProcesses();
  await using server = await serve(() => ({ text: `answer ${server.requests.length}` }));
  const askFor = async (n, ttlMs = cache.ttlMs) =>
    (await ask(a, server.url, { cache: { ...cache, ttlMs }, json: { n } })).text;
  for (const n of [1, 2, 3]) await askFor(n);
  const texts = await Promise.all([askFor(3), askFor(2, 1), askFor(1), askFor(3)]);
  expect(texts).toEqual(["answer 3", "answer 4", "answer 1", "answer 3"]);
});

test.each([
  ["another", 1],
  ["the same", 0],
])(
  "a failure is not kept, and a caller that gives up leaves the call to one that waits in %s process",
  async (_, waiter) => {
    const processes = await twoProcesses();
    const [a, b] = [processes[0], processes[waiter]];
    const replies = [{ status: 500, text: "" }, undefined, { text: "answer" }];
    await using server = await serve(() => replies.shift());
    await expect(ask(a, server.url, { cache })).rejects.toThrow("HTTP 500");
    const leaving = new AbortController();
    const abandoned = ask(a, server.url, { cache, signal: leaving.signal }).catch(() => "left");
    await vi.waitFor(() => expect(server.requests).toHaveLength(2), 5000);
    const waiting = ask(b, server.url, { cache });
    leaving.abort();
    expect([await abandoned, (await waiting).text]).toEqual(["left", "answer"]);
  },
);

test("a rate limit holds across processes, and spare calls are left for those who may use them", async () => {
  const [a, b] = await twoProcesses();
  await using server = await serve(() => ({ text: "" }));
  const results = await Promise.allSettled(
    [a, b, a, b, a, b].map((platform) => ask(platform, server.url, { rateLimit: perMinute(5, 1) })),
  );
  expect(server.requests).toHaveLength(4);
  expect(results.find(({ reason }) => reason).reason).toMatchObject({
    code: "service_rate_limited",
    message: expect.stringMatching(/^Vendor is at its rate limit for another \d+ s\.$/),
  });
  await ask(b, server.url, { rateLimit: perMinute(5) });
  await expect(ask(a, server.url, { rateLimit: perMinute(5) })).rejects.toThrow("rate limit");
});

test("a sell overtakes a request that is already waiting", async () => {
  const [a, b] = await twoProcesses();
  await using server = await serve(() => ({ text: "" }));
  const rateLimit = { calls: 1, perMs: 1200 };
  await ask(a, `${server.url}/first`, { rateLimit });
  const waiting = ask(a, `${server.url}/buy`, { rateLimit });
  await sleep(50);
  await Promise.all([waiting, ask(b, `${server.url}/sell`, { rateLimit, urgent: true })]);
  expect(server.requests.map(({ url }) => url.pathname)).toEqual(["/first", "/sell", "/buy"]);
});

test("a short Retry-After is waited out", async () => {
  const platform = await testPlatform();
  const times = [];
  await using server = await serve(() =>
    times.push(Date.now()) === 1
      ? { status: 429, text: "", headers: { "retry-after": "0.3" } }
      : { text: "answer" },
  );
  expect((await ask(platform, server.url, { rateLimit: perMinute(9) })).text).toBe("answer");
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(295);
});

test.each([
  [{ status: 429, headers: { "retry-after": "120" } }, /1[12]\d s/],
  [{ status: 429, headers: { "retry-after": "0" } }, /[56]\d s/],
  [{ status: 503, headers: { "retry-after": "Fri, 01 Jan 2100 00:00:00 GMT" } }, /3[56]\d\d s/],
  [{ text: "slow down" }, /[56]\d s/],
])("after %j, no process calls the service for a while", async (reply, wait) => {
  const [a, b] = await twoProcesses();
  await using server = await serve(() => ({ text: "", ...reply }));
  const rateLimit = { ...perMinute(9), isExceeded: ({ text }) => text === "slow down" };
  await ask(a, server.url, { rateLimit });
  await expect(ask(b, server.url, { rateLimit })).rejects.toThrow(wait);
  expect(server.requests).toHaveLength(1);
});

test("a redirect is followed on request, but never to another origin", async () => {
  const platform = await testPlatform();
  await using other = await serve(() => ({ text: "" }));
  const targets = { "/near": "/feed", "/far": other.url };
  await using server = await serve(({ url }) =>
    url.pathname in targets
      ? { status: 308, text: "", headers: { location: targets[url.pathname] } }
      : { text: "feed" },
  );
  expect((await ask(platform, `${server.url}/near`, { followRedirect: true })).text).toBe("feed");
  expect((await ask(platform, `${server.url}/far`, { followRedirect: true })).status).toBe(308);
  expect(other.requests).toEqual([]);
});

test("a request that never connects does not count against the rate limit", async () => {
  const platform = await testPlatform();
  await using server = await serve(() => ({ text: "" }));
  const rateLimit = perMinute(2);
  await ask(platform, server.url, { rateLimit });
  for (let tries = 0; tries < 3; tries++)
    await expect(ask(platform, "https://vendor.example", { rateLimit })).rejects.toMatchObject({
      code: "offline",
    });
  await ask(platform, server.url, { rateLimit });
  await expect(ask(platform, server.url, { rateLimit })).rejects.toMatchObject({
    code: "service_rate_limited",
  });
});
