import { isParleyError, ParleyError } from "@/lib/core/errors";
import { PROVIDERS } from "@/lib/core/research";
import type { Platform } from "@/lib/platform/platform";
import { createResearch } from "@/lib/research/research";
import { GOOGLE_CLOSING } from "@/lib/research/search/google";
import { openSiteSearch, searchProvider } from "@/lib/research/search/site-search";
import { spendSearch } from "./quota";

const QUESTION = "What is the Solana blockchain?";

export interface ResearchProbe {
  service: string;
  /** `unset` is no fault: `detail` then says what the missing key would add. */
  status: "ok" | "failed" | "unset";
  detail: string;
}

/** One real call to each research service in use. Nothing is stored, but the search counts against the quota. */
export async function researchProbes(platform: Platform, signal?: AbortSignal): Promise<ResearchProbe[]> {
  return Promise.all([probeAnswers(platform, signal), probeSiteSearch(platform, signal)]);
}

async function probeAnswers(platform: Platform, signal?: AbortSignal): Promise<ResearchProbe> {
  const service = "Perplexity";
  if (!platform.config.env.PERPLEXITY_API_KEY) {
    const detail =
      "PERPLEXITY_API_KEY would add written answers with citations. Until then, research quotes search excerpts.";
    return { service, status: "unset", detail };
  }
  return attempt(service, async () => {
    const { citations } = await createResearch(platform, () => spendSearch(platform), signal)(QUESTION);
    if (citations.length > 0) return "It answered with citations.";
    throw new ParleyError(
      "service_bad_reply",
      "Perplexity answered, but with no citation that Parley could resolve.",
    );
  });
}

function probeSiteSearch(platform: Platform, signal?: AbortSignal): Promise<ResearchProbe> {
  return attempt("Site search", async () => {
    const { provider, search } = openSiteSearch(platform, () => spendSearch(platform));
    const domains = { allow: ["coindesk.com"], deny: [] };
    const { pages } = await search({ query: QUESTION, domains, maxResults: 3 }, signal);
    if (pages.length === 0) {
      throw new ParleyError(
        "service_bad_reply",
        `${PROVIDERS[provider]} answered, but found no page on coindesk.com.`,
      );
    }
    return `${PROVIDERS[provider]} found pages. ${advice(platform)}`.trim();
  });
}

function advice({ config: { env } }: Platform): string {
  const provider = searchProvider(env);
  if (provider === "google") return GOOGLE_CLOSING;
  const keyless = provider === "tavily" && !env.TAVILY_API_KEY;
  return keyless ? "TAVILY_API_KEY would replace the shared keyless limit with your own." : "";
}

async function attempt(service: string, call: () => Promise<string>): Promise<ResearchProbe> {
  try {
    return { service, status: "ok", detail: await call() };
  } catch (error) {
    if (!isParleyError(error)) throw error;
    return { service, status: "failed", detail: error.message };
  }
}
