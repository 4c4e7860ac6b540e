/** A desk's limits on buying. Nothing limits a sell. */
export interface Limits {
  /** Share of equity in one token, counting what is held and pending, in percent. */
  maxPositionPct: number;
  /** Share of equity lost if the stop is hit, in percent. */
  maxLossAtStopPct: number;
  /** Order size against the pool's liquidity, in percent. */
  maxPoolSharePct: number;
  minLiquidityUsd: number;
  /** Share of equity that one average day's range may move the order by, in percent. */
  maxDailySwingPct: number;
  /** Losses realised in 24 hours that stop all buying, in percent of equity. */
  maxDailyLossPct: number;
}

export const DEFAULT_LIMITS: Limits = {
  maxPositionPct: 20,
  maxLossAtStopPct: 2,
  maxPoolSharePct: 1,
  minLiquidityUsd: 10_000,
  maxDailySwingPct: 1,
  maxDailyLossPct: 5,
};

/** An account as the limits see it, for one token. Null is unknown, never zero. */
export interface AccountState {
  equityUsd: number | null;
  /** What a buy can spend, after gas and orders in flight. */
  cashUsd: number | null;
  /** The worth of what is held of this token, and of its buys in flight. */
  positionUsd: number | null;
  /** Whether any of the token is held, which is known even where its price is not. */
  holdsToken: boolean;
  /** Net loss realised in the last 24 hours. 0 after a gain. */
  dailyLossUsd: number;
}

export interface LimitResult {
  id: string;
  label: string;
  /** A buy needs the user's acknowledgement of each that is `unknown`, or `exceeded` by a size that they chose. */
  status: "passed" | "clamped" | "exceeded" | "blocked" | "unknown" | "not_applied";
  detail: string;
}

/** An order's size before and after the limits. */
export interface Sizing {
  requestedUsd: number | null;
  /** 0 when blocked or when there is nothing to trade. Null only for a sell with no known price. */
  sizeUsd: number | null;
  /** `sizeUsd` as a share of equity for a buy, or of the position for a sell, in percent. */
  sizePct: number;
  results: LimitResult[];
}

export function resultsWith(sizing: Sizing, status: LimitResult["status"]): LimitResult[] {
  return sizing.results.filter((result) => result.status === status);
}
