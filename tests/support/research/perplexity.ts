import { z } from "zod";
import { within } from "./web";

export const PERPLEXITY_KEY = "pplx-test-key";

const UsDate = z.string().regex(/^\d\d\/\d\d\/\d{4}$/);

const filters = {
  search_domain_filter: z
    .array(z.string().regex(/^-?[a-z0-9.-]{1,253}$/))
    .max(20)
    .refine(
      (list) => new Set(list.map((entry) => entry.startsWith("-"))).size < 2,
      "allow and deny are mixed",
    )
    .optional(),
  search_recency_filter: z.enum(["hour", "day", "week", "month", "year"]).optional(),
  search_after_date_filter: UsDate.optional(),
  search_before_date_filter: UsDate.optional(),
};

const withFilters = (shape) =>
  z
    .strictObject({ ...filters, ...shape })
    .refine(
      (body) =>
        !(body.search_recency_filter && (body.search_after_date_filter || body.search_before_date_filter)),
      "a recency cannot be combined with dates",
    );

const WebSearch = z.strictObject({
  type: z.literal("web_search"),
  max_results: z.int().min(1).max(50).default(10),
  max_tokens_per_page: z.int().optional(),
  filters: withFilters({}).default({}),
});

const REQUESTS = {
  "/v1/agent": z.strictObject({
    input: z.string().min(1),
    effort: z.enum(["fast", "low", "medium", "high", "xhigh", "ultra"]),
    tools: z.tuple([WebSearch]),
    tool_choice: z.strictObject({ type: z.literal("web_search") }).optional(),
    max_output_tokens: z.int().min(16).optional(),
    max_steps: z.int().min(1).optional(),
    store: z.boolean().optional(),
  }),
  "/chat/completions": withFilters({
    model: z.enum(["sonar", "sonar-pro", "sonar-reasoning-pro", "sonar-deep-research"]),
    messages: z.array(z.strictObject({ role: z.string(), content: z.string() })).min(1),
    max_tokens: z.int().min(1).optional(),
    num_search_results: z.int().min(1).default(10),
  }),
  "/search": withFilters({
    query: z.string().min(1),
    max_results: z.int().min(1).max(20).default(10),
    max_tokens_per_page: z.int().optional(),
  }),
};

export const perplexityError = (status, type, message) => ({
  status,
  json: { error: { message, type, code: status } },
});

/** A finished Agent API reply. Results are numbered from 1 unless they bring an id. */
export function agentReply(text, pages = []) {
  const results = pages.map((page, index) => ({ id: index + 1, source: "web", ...page }));
  const message = {
    type: "message",
    role: "assistant",
    content: [{ type: "output_text", text, annotations: [] }],
  };
  return {
    object: "response",
    status: "completed",
    error: null,
    output: [...(results.length > 0 ? [{ type: "search_results", results }] : []), message],
    usage: { cost: { currency: "USD", total_cost: 0.0014 } },
  };
}

export function chatReply(content, pages = [], finish_reason = "stop") {
  return {
    object: "chat.completion",
    choices: [{ index: 0, finish_reason, message: { role: "assistant", content } }],
    citations: pages.map((page) => page.url),
    search_results: pages,
    usage: { cost: { total_cost: 0.005 } },
  };
}

/** Perplexity's three APIs over the pages that `web(query)` gives. Unknown fields are refused, as Perplexity does. */
export function perplexity({ url, headers, body }, web) {
  if (headers.authorization !== `Bearer ${PERPLEXITY_KEY}`) {
    return perplexityError(401, "invalid_api_key", `Bad key: ${headers.authorization}`);
  }
  const parsed = REQUESTS[url.pathname]?.safeParse(JSON.parse(body));
  if (!parsed) return perplexityError(404, "not_found", "No such route");
  if (!parsed.success) return perplexityError(400, "invalid_request", z.prettifyError(parsed.error));

  const { input, messages, query, tools, ...rest } = parsed.data;
  const options = tools ? { ...tools[0], ...tools[0].filters } : rest;
  const domains = options.search_domain_filter ?? [];
  const pages = within(
    web(input ?? query ?? messages.at(-1).content),
    domains.filter((entry) => !entry.startsWith("-")),
    domains.filter((entry) => entry.startsWith("-")).map((entry) => entry.slice(1)),
    options.max_results ?? options.num_search_results,
  );
  if (query) return { json: { id: "search-1", results: pages } };
  const sentences = pages.slice(0, 2).map((page, index) => `${page.snippet}[${index + 1}]`);
  return { json: (input ? agentReply : chatReply)(sentences.join(" ") || "I found nothing on that.", pages) };
}
