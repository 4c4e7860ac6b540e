import { z } from "zod";
import { within } from "./web";

export const TAVILY_KEY = "tvly-test-key";

const Search = z.strictObject({
  query: z.string().min(1).max(400),
  topic: z.enum(["general", "news", "finance"]).optional(),
  search_depth: z.enum(["basic", "advanced"]).optional(),
  max_results: z.int().min(1).max(20).default(5),
  include_domains: z.array(z.string()).default([]),
  exclude_domains: z.array(z.string()).default([]),
  time_range: z.enum(["day", "week", "month", "year"]).optional(),
  start_date: z.iso.date().optional(),
  end_date: z.iso.date().optional(),
});

const refuse = (status, error) => ({ status, json: { detail: { error } } });

/** Tavily's search, with a key or keyless, over the pages that `web(query)` gives. */
export function tavily({ url, headers, body }, web) {
  const keyless = !headers.authorization && headers["x-tavily-access-mode"] === "keyless";
  if (!keyless && headers.authorization !== `Bearer ${TAVILY_KEY}`) return refuse(401, "Unauthorized");
  if (url.pathname !== "/search") return refuse(404, "No such route");
  const { data, error } = Search.safeParse(JSON.parse(body));
  if (error) return refuse(400, z.prettifyError(error));

  const pages = within(web(data.query), data.include_domains, data.exclude_domains, data.max_results);
  const results = pages.map(({ url: address, title, snippet, date }) => ({
    url: address,
    title,
    content: snippet,
    score: 0.5,
    published_date: date && new Date(date).toUTCString(),
  }));
  return { json: { results } };
}
