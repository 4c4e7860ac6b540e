import type { Fact, Topic, Unit } from "./evidence";

type FactKind = readonly [topic: Topic, unit: Unit, label: string];

/** Figures worked out from closed candles. Daily ones use the bare key; others add a suffix: `rsi14_1h`. */
const INDICATORS = {
  ema10: ["market", "usd", "10-period exponential average"],
  sma50: ["market", "usd", "50-period average"],
  close_vs_ema10: ["market", "pct", "Last close against the 10-period average"],
  close_vs_sma50: ["market", "pct", "Last close against the 50-period average"],
  rsi14: ["market", "number", "RSI (14)"],
  macd: ["market", "number", "MACD line"],
  macd_signal: ["market", "number", "MACD signal line"],
  bb_upper: ["market", "usd", "Upper Bollinger band"],
  bb_lower: ["market", "usd", "Lower Bollinger band"],
  atr14: ["market", "usd", "Average true range (14)"],
  atr_pct: ["market", "pct", "Average true range as a share of price"],
  range_estimate: ["market", "pct", "Average range as a share of price, estimated from closes"],
  volatility: ["market", "pct", "Standard deviation of the last 30 returns"],
  highest_close: ["market", "usd", "Highest close of 90 periods"],
  drawdown: ["market", "pct", "Last close against the highest of 90 periods"],
  volume_trend: ["market", "pct", "Volume of the last 7 periods against the 21 before"],
  swing_high: ["market", "usd", "Nearest swing high"],
  next_swing_high: ["market", "usd", "Swing high above that"],
  swing_low: ["market", "usd", "Nearest swing low"],
  next_swing_low: ["market", "usd", "Swing low below that"],
} as const satisfies Record<string, FactKind>;

/** The facts that code reads by key. Keys are public: one is never renamed or given another unit. */
const FACTS = {
  ...INDICATORS,

  recent_candles: ["market", "text", "Closes (and ranges), newest first"],
  price: ["market", "usd", "Price"],
  change_1h: ["market", "pct", "Price change, 1 hour"],
  change_6h: ["market", "pct", "Price change, 6 hours"],
  change_24h: ["market", "pct", "Price change, 24 hours"],
  change_7d: ["market", "pct", "Price change, 7 days"],
  change_30d: ["market", "pct", "Price change, 30 days"],
  volume_24h: ["market", "usd", "Volume, 24 hours"],
  liquidity: ["market", "usd", "Liquidity of the deepest pool"],
  buys_24h: ["market", "count", "Buys, 24 hours"],
  sells_24h: ["market", "count", "Sells, 24 hours"],
  buyers_24h: ["market", "count", "Unique buyers, 24 hours"],
  organic_buyers_24h: ["market", "count", "Unique buyers, leaving out bots, 24 hours"],
  sellers_24h: ["market", "count", "Unique sellers, 24 hours"],
  pool: ["market", "text", "Deepest pool"],
  history_gap: ["market", "text", "Why there is no price history"],
  price_spread: ["market", "pct", "Distance between the vendors' prices"],
  vs_chain_coin_30d: ["market", "pct", "Price change against the chain's coin, 30 days"],
  btc_change_24h: ["market", "pct", "Bitcoin's change, 24 hours"],
  btc_change_7d: ["market", "pct", "Bitcoin's change, 7 days"],
  funding_rate: ["market", "pct", "Perpetual funding rate, annualised (matched by ticker and price)"],
  open_interest: ["market", "usd", "Perpetual open interest (matched by ticker and price)"],

  market_cap: ["fundamentals", "usd", "Market cap"],
  fdv: ["fundamentals", "usd", "Fully diluted value"],
  total_supply: ["fundamentals", "number", "Total supply"],
  circulating_supply: ["fundamentals", "number", "Circulating supply"],
  max_supply: ["fundamentals", "number", "Maximum supply"],
  market_cap_rank: ["fundamentals", "count", "Rank by market cap"],
  categories: ["fundamentals", "text", "Categories"],
  age: ["fundamentals", "days", "Age of the oldest known pool"],
  holders: ["fundamentals", "count", "Holders"],
  top10_share: ["fundamentals", "pct", "Share held by the ten largest holders"],
  creator_share: ["fundamentals", "pct", "Share held by the creator"],
  top_holders: ["fundamentals", "text", "Largest holders"],
  creator_rugged: ["fundamentals", "flag", "The creator has rugged a token or made a honeypot"],
  creator_tokens: ["fundamentals", "count", "The creator's earlier tokens"],
  creator_best_cap: ["fundamentals", "usd", "Largest market cap among the creator's earlier tokens"],
  insider_groups: ["fundamentals", "count", "Groups of linked insider wallets"],
  insider_share: ["fundamentals", "pct", "Share held by insider groups"],
  unlock_30d_pct: ["fundamentals", "pct", "Unlocks in the next 30 days, as a share of unlocked supply"],
  next_unlock_days: ["fundamentals", "days", "Time to the next cliff unlock"],
  locked_liquidity: ["fundamentals", "pct", "Liquidity locked or burned"],
  mint_authority: ["fundamentals", "flag", "More can be minted"],
  freeze_authority: ["fundamentals", "flag", "Holders can be frozen"],
  balance_authority: ["fundamentals", "flag", "The issuer can take holders' tokens"],
  upgradeable: ["fundamentals", "flag", "The contract can be replaced"],
  open_source: ["fundamentals", "flag", "The contract's source is published"],
  token_extensions: ["fundamentals", "text", "Token-2022 extensions"],
  risk_score: ["fundamentals", "number", "Risk score (0 to 100, higher is riskier)"],
  risk_warnings: ["fundamentals", "text", "Warnings from safety scanners"],
  honeypot: ["fundamentals", "flag", "Honeypot: it can be bought but not sold"],
  buy_tax: ["fundamentals", "pct", "Tax on buys"],
  sell_tax: ["fundamentals", "pct", "Tax on sells"],
  tax_modifiable: ["fundamentals", "flag", "The issuer can change the tax"],
  tvl: ["fundamentals", "usd", "Total value locked"],
  tvl_change_30d: ["fundamentals", "pct", "Change in value locked, 30 days"],
  fees_30d: ["fundamentals", "usd", "Fees, 30 days"],
  revenue_30d: ["fundamentals", "usd", "Revenue, 30 days"],

  news_7d: ["news", "count", "Stories found, 7 days"],

  fear_greed: ["social", "number", "Fear & Greed index (0 to 100)"],
  fear_greed_week_ago: ["social", "number", "Fear & Greed index a week earlier"],
  watchlists: ["social", "count", "Users who watch it"],
  posts_bullish: ["social", "pct", "Bullish share of the posts that take a side (matched by ticker)"],
  votes_up: ["social", "pct", "Community votes that are positive"],

  equity: ["account", "usd", "Account equity"],
  cash: ["account", "usd", "Cash available to buy with"],
  position: ["account", "usd", "Value already held in this token"],
  pending_buys: ["account", "usd", "Buys of this token that are waiting to fill"],
  holdings: ["account", "text", "Largest tokens held, as shares of equity"],
  account_drawdown: ["account", "pct", "Account's fall from its 30-day high"],
  round_trip_cost: ["account", "pct", "Cost of buying and selling the largest allowed order, before gas"],
  stop_handling: ["account", "text", "This account's stop"],
  entry_price: ["account", "usd", "Average price paid for what is held"],
  unrealised_pct: ["account", "pct", "Unrealised gain or loss on the position"],
  current_stop: ["account", "usd", "The position's stop"],
  current_stop_distance: ["account", "pct", "Distance from the price to that stop"],
  current_target: ["account", "usd", "The position's next target"],
  days_held: ["account", "days", "Time held"],
  thesis: ["account", "text", "The first thesis for holding it"],
  latest_call: ["account", "text", "The call last approved on it"],
  conditions_broken: ["account", "count", "Conditions of the thesis that are broken"],
  order_size: ["account", "usd", "Order size after the limits"],
  order_share: ["account", "pct", "Order as a share of equity"],
  order_pool_share: ["account", "pct", "Order as a share of pool liquidity"],
  stop_distance: ["account", "pct", "Distance to the stop"],
  target_distance: ["account", "pct", "Distance to the first target"],
  loss_at_stop: ["account", "usd", "Loss if the stop is hit"],
  gain_at_target: ["account", "usd", "Gain if every target is hit"],
  order_now: ["account", "usd", "Part of the order that is bought at once"],
  entry_level: ["account", "usd", "Price that the rest of the order waits for"],
} as const satisfies Record<string, FactKind>;

export type FactKey = keyof typeof FACTS;
export type IndicatorKey = keyof typeof INDICATORS;

export type FactValues = {
  [K in FactKey]?:
    | ((typeof FACTS)[K][1] extends "flag" ? boolean : (typeof FACTS)[K][1] extends "text" ? string : number)
    | null;
};

/** Turns one vendor's figures into facts. A null or non-finite figure is unknown, so it yields no fact. */
export function toFacts(values: FactValues, vendor: string, time: Date): Fact[] {
  const stamp = time.toISOString();
  const facts: Fact[] = [];
  for (const [key, value] of Object.entries(values)) {
    if (value === null || value === undefined) continue;
    if (typeof value === "number" && !Number.isFinite(value)) continue;
    const [topic, unit, label] = FACTS[key as FactKey];
    facts.push({ key, label, value, unit, topic, vendor, time: stamp });
  }
  return facts;
}

/** Amounts in another currency than USD become plain numbers, so that none is shown or cited as dollars. */
export function inQuote(facts: Fact[], quote = "USD"): Fact[] {
  if (quote === "USD") return facts;
  return facts.map((fact) =>
    fact.unit === "usd" ? { ...fact, unit: "number", label: `${fact.label}, in ${quote}` } : fact,
  );
}

/** A fact such as `change_since_s2`. Each run numbers its own sources, so the key means nothing in another run. */
export function isAboutSource({ key }: Pick<Fact, "key">): boolean {
  return /_s\d+$/.test(key);
}

export function findFact(facts: readonly Fact[], key: FactKey): Fact | undefined {
  return facts.find((fact) => fact.key === key);
}

/** The daily indicator or, for a token too young to have one, the same indicator on shorter candles. */
export function findIndicator(facts: readonly Fact[], key: IndicatorKey): Fact | undefined {
  const isSuffixed = (fact: Fact): boolean =>
    fact.key.startsWith(key) && /^_\d+[mhdw]$/.test(fact.key.slice(key.length));
  return findFact(facts, key) ?? facts.find(isSuffixed);
}

export function numberFact(facts: readonly Fact[], key: FactKey): number | null {
  const value = findFact(facts, key)?.value;
  return typeof value === "number" ? value : null;
}

export function flagFact(facts: readonly Fact[], key: FactKey): boolean | null {
  const value = findFact(facts, key)?.value;
  return typeof value === "boolean" ? value : null;
}
