import { expect, test } from "vitest";
import { researchProbes } from "@/lib/workflows/research/probes";
import { researchDesk } from "./setup";

const lines = async ({ session }) =>
  (await researchProbes(session)).map(({ service, status, detail }) => `${service} ${status}: ${detail}`);

test("with no keys, the keyless search is tried and each missing key is explained", async () => {
  const desk = await researchDesk({ keys: [] });
  expect(await lines(desk)).toEqual([
    expect.stringMatching(/^Perplexity unset: PERPLEXITY_API_KEY would add/),
    expect.stringMatching(/^Site search ok: Tavily found pages\. TAVILY_API_KEY would/),
  ]);
  expect(await desk.session.db.searchQuota.findMany()).toMatchObject([{ used: 1 }]);
});

test("each service in use gets one call, and Google's closing is announced", async () => {
  const desk = await researchDesk({ keys: ["perplexity", "google"] });
  expect(await lines(desk)).toEqual([
    "Perplexity ok: It answered with citations.",
    expect.stringMatching(/^Site search ok: Google.*2027-01-01/),
  ]);
  const { perplexity, google, tavily } = desk.services;
  expect([perplexity, google, tavily].map((server) => server.requests.length)).toEqual([1, 1, 0]);
});

test("a reply with nothing usable in it is a failure", async () => {
  expect(await lines(await researchDesk({ web: () => [] }))).toEqual([
    expect.stringMatching(/^Perplexity failed: .*no citation/),
    expect.stringMatching(/^Site search failed: .*found no page/),
  ]);
});
