import type { Fact } from "@/lib/core/evidence";
import type { FactKey } from "@/lib/core/facts";
import { pattern } from "./context";
import { ABOVE, BELOW, HEDGE, type Statement } from "./wording";

const AVERAGE = "(?:simple |exponential )?(?:moving )?(?:average|[es]?ma|line)";

/** What prose calls the facts that are easily mixed up. */
const NAMES = {
  price: "(?<!average )price",
  ema10: `ema(?:[ -]?10| ?\\(10\\))?|10-(?:day|period) ${AVERAGE}|10-day`,
  sma50: `sma(?:[ -]?50| ?\\(50\\))?|50-(?:day|period) ${AVERAGE}|50-day`,
  bb_upper: "upper (?:bollinger )?band",
  bb_lower: "lower (?:bollinger )?band",
  rsi14: "rsi(?:[ -]?14| ?\\(14\\))?",
  macd: "macd(?: line)?(?! signal)",
  macd_signal: "signal(?: line)?",
  atr14: "atr(?:[ -]?14| ?\\(14\\))?|average true range",
  volume_24h: "volume|turnover|(?<=daily )trading|traded|changed hands",
  liquidity: "liquidity|pool(?: depth)?",
  buys_24h: "buys",
  sells_24h: "sells",
  market_cap: "market cap(?:itali[sz]ation)?",
  fdv: "fdv|fully diluted valu(?:e|ation)",
  holders: "holders",
  buy_tax: "buy tax|(?:on|to) buys?",
  sell_tax: "sell tax|(?:on|to) sells?",
  tvl: "tvl|value locked",
  fees_30d: "fees",
  revenue_30d: "revenue",
  fear_greed: "fear (?:&|and) greed(?: index)?",
  equity: "equity",
  cash: "cash",
} satisfies Partial<Record<FactKey, string>>;

const LINK = `[:=(|]|${HEDGE}|${ABOVE}|${BELOW}|is|are|was|holds|of|at|sits|stands|reads|totals?|now|only|just|still|an?|\\w+ly`;
const RULES = Object.entries(NAMES).map(([key, name]) => ({
  key,
  anywhere: new RegExp(`\\b(?:${name})(?![a-z])`, "g"),
  leading: pattern`\b${name}(?: ?${LINK}){0,5} ?$`,
  trailing: pattern`^ (?:§ )?(?:(?:in|of) )?(?:daily |24h |24-hour |trading )?${name}(?![a-z])`,
}));

/** `rsi14` for `rsi14_1h`. The windows of `change_24h` and `fees_30d` are part of their names. */
export function baseKey({ key }: Fact): string {
  return key.replace(/_(?:\d+m|1h|4h|12h|1w)$/, "");
}

/** A line on the chart that the price is above or below. */
export function isPriceLevel(fact: Fact): boolean {
  return fact.unit === "usd" && /^(?:[es]ma\d|bb_|high|low)/.test(fact.key);
}

/** The base key of the fact that a figure is plainly given as: "liquidity is $5M", "$5M of liquidity". */
export function subjectOf({ before, after, clauseAfter }: Statement): string | undefined {
  // "Buys lead sells 600 to 400" names both before it gives either.
  if (/^ (?:§ )?(?:to|vs\.?|versus) \$?\d/.test(after)) return undefined;
  const rule =
    RULES.find(({ trailing }) => trailing.test(clauseAfter)) ??
    RULES.find(({ leading }) => leading.test(before.slice(-70)));
  return rule?.key;
}

/** The base keys of the facts that lower-case `text` names, in order. */
export function namedIn(text: string): string[] {
  return RULES.flatMap(({ key, anywhere }) =>
    [...text.matchAll(anywhere)].map(({ index }) => ({ key, index })),
  )
    .sort((a, b) => a.index - b.index)
    .map(({ key }) => key);
}

const WINDOWS = Object.entries({
  "24h":
    /\b(?:24[ -]?h(?:ours?|rs?)?|(?:the|a|one|single|past|last) day|one-day|1d|today|daily|overnight|yesterday)\b/,
  "7d": /\b(?:(?:7|seven)[ -]?d(?:ays?)?|week(?:ly)?)\b/,
  "30d": /\b(?:(?:30|thirty)[ -]?d(?:ays?)?|month(?:ly)?)\b/,
});

/** True when a 7-day figure, say, is given as that of a day or a month. */
export function namesOtherWindow({ clauseBefore, clauseAfter }: Statement, fact: Fact): boolean {
  const own = WINDOWS.find(([suffix]) => fact.key.endsWith(`_${suffix}`));
  if (!own) return false;
  const clause = `${clauseBefore} ${clauseAfter}`;
  const near = `${clauseBefore.split("§").at(-1)} ${clauseAfter.split("§", 1)[0]}`;
  return !own[1].test(clause) && WINDOWS.some(([, words]) => words.test(near));
}
