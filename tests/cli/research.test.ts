import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "@/e2e/support/parley";
import { migratedDatabase, query } from "../support/platform";
import { agentReply } from "../support/research/perplexity";
import { bodiesOf, researchServices } from "../support/research/services";

async function research(services, ...args) {
  using home = mkdtempDisposableSync(join(tmpdir(), "parley-cli-"));
  const DATABASE_URL = await migratedDatabase();
  return {
    ...(await runCli(["research", ...args], { PARLEY_HOME: home.path, DATABASE_URL, ...services.env })),
    stored: await query(DATABASE_URL, "SELECT id, query FROM agent_research_artifacts"),
  };
}

test("--json prints the stored result, and every option reaches the provider", async () => {
  await using services = await researchServices({ keys: ["perplexity"] });
  const options = ["--recency", "7d", "--sources", "news, docs", "--max-results", "3", "--json"];
  const { code, stdout, stored } = await research(services, "who", "audited", "it?", ...options);

  expect(code).toBe(0);
  expect(stored).toMatchObject([{ query: "who audited it?" }]);
  expect(JSON.parse(stdout)).toEqual({
    id: stored[0].id,
    trusted: true,
    summary_markdown: expect.stringContaining("[[1]](https://www.coindesk.com/markets/listing)"),
    citations: Array(2).fill({
      title: expect.any(String),
      url: expect.any(String),
      date: expect.any(String),
    }),
    raw_results: expect.objectContaining({ status: "completed" }),
    provider: "perplexity",
    created_at: expect.any(String),
  });
  expect(bodiesOf(services.perplexity)[0].tools).toMatchObject([
    { max_results: 3, filters: { search_recency_filter: "week" } },
  ]);
});

test("the text form numbers its sources and passes no control character to the terminal", async () => {
  await using services = await researchServices({ keys: ["perplexity"] });
  const page = { id: 4, url: "https://a.example/", title: "\u001b]0;x\u0007Title" };
  services.perplexity.reply = () => ({ json: agentReply("\u001b[2JIt is **audited**![4]", [page]) });
  const { stdout } = await research(services, "audit");
  expect(stdout).toMatch(
    /It is audited!\[1\]\n\n\[1\] .*Title\n {4}https:\/\/a\.example\/\n\nFrom Perplexity\./,
  );
  expect(stdout).not.toContain("\u001b");
});

test("a bad option exits 2 and calls nobody", async () => {
  await using services = await researchServices();
  const { code, stderr, stored } = await research(services, "audit", "--recency", "2w");
  expect([code, stderr, stored]).toEqual([2, "Recency must be one of 1d, 7d, 30d, 365d.\n", []]);
  expect(services.tavily.requests).toEqual([]);
});
