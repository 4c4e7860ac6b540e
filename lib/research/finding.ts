import type { Provider, ResearchResult } from "@/lib/core/research";
import { citationMarker, inertMarkdown } from "./markdown";
import { type Page, toCitation } from "./pages";
import { boundedJson } from "./raw-results";

/** A result, with what is stored beside it. */
export interface Finding {
  result: ResearchResult;
  /** The text that a run is given for each citation, in the same order. */
  excerpts: string[];
  costUsd: number | null;
}

export interface Section {
  heading: string;
  pages: Page[];
}

/** A finding that quotes pages and says nothing of its own. */
export function quotePages(provider: Provider, sections: Section[], raw: unknown, now: Date): Finding {
  const pages = sections.flatMap((section) => section.pages);
  const quote = (page: Page): string =>
    `- ${inertMarkdown(`${page.title}: ${page.excerpt}`)} ${citationMarker(pages.indexOf(page) + 1, page.url)}`;
  const summary = sections
    .filter((section) => section.pages.length > 0)
    .map((section) => `**${section.heading}**\n\n${section.pages.map(quote).join("\n")}`)
    .join("\n\n");
  return {
    result: {
      summary_markdown: summary || "The search found no pages.",
      citations: pages.map(toCitation),
      raw_results: boundedJson(raw),
      provider,
      created_at: now.toISOString(),
    },
    excerpts: pages.map((page) => page.excerpt),
    costUsd: null,
  };
}
