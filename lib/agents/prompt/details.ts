import type { Fact } from "@/lib/core/market/evidence";
import { type FactKey, isAboutSource } from "@/lib/core/market/facts";
import type { Briefing } from "../briefing";
import type { PromptSection } from "../engine";
import { dossierSections, factsSection } from "./sections";
import { citedByReports } from "./transcript";

/** Raw material that an analyst sums up. No fact about safety, liquidity, valuation or a swing level belongs here. */
const DETAILS = new Set<string>([
  "recent_candles",
  "change_1h",
  "change_6h",
  "macd",
  "macd_signal",
  "bb_upper",
  "bb_lower",
  "volatility",
  "pool",
  "open_interest",
  "categories",
  "market_cap_rank",
  "total_supply",
  "circulating_supply",
  "max_supply",
  "news_7d",
  "watchlists",
  "votes_up",
  "fear_greed_week_ago",
] satisfies FactKey[]);

/**
 * `argued` is the dossier as the debaters and the risk voices read it, without the details that no report cites.
 * `rest` holds those details.
 */
export function splitDetails({ dossier, earlier }: Pick<Briefing, "dossier" | "earlier">): {
  argued: PromptSection[];
  rest: PromptSection | null;
} {
  const cited = citedByReports(earlier);
  const isLeftOut = (fact: Fact): boolean =>
    (DETAILS.has(fact.key) || isAboutSource(fact)) && !cited.has(fact.key);
  return {
    argued: dossierSections({ ...dossier, facts: dossier.facts.filter((fact) => !isLeftOut(fact)) }),
    rest: factsSection(dossier.facts.filter(isLeftOut), "Further facts"),
  };
}
