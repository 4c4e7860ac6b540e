import type { Performance } from "@/lib/core/backtests";
import { DAY_MS } from "@/lib/core/time";

/** These markets never close. */
const YEAR_MS = 365 * DAY_MS;

/** `equity` holds the starting cash and then the worth at each close, which span `spanMs` between them. */
export function performanceOf(equity: readonly number[], spanMs: number): Performance {
  const [start = 0] = equity;
  const finalEquity = equity.at(-1) ?? start;
  return {
    finalEquity,
    returnPct: (finalEquity / start - 1) * 100,
    maxDrawdownPct: maxDrawdownPct(equity),
    sharpe: sharpe(equity, spanMs),
  };
}

function maxDrawdownPct(equity: readonly number[]): number {
  let [peak, deepest] = [0, 0];
  for (const worth of equity) {
    peak = Math.max(peak, worth);
    deepest = Math.max(deepest, 1 - worth / peak);
  }
  return deepest * 100;
}

/** Scaled by the closes that a year really holds, so that missing candles do not inflate it. */
function sharpe(equity: readonly number[], spanMs: number): number | null {
  const returns = equity.slice(1).map((worth, index) => (equity[index] ? worth / equity[index] - 1 : 0));
  const mean = returns.reduce((sum, value) => sum + value, 0) / returns.length;
  const variance = returns.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (returns.length - 1);
  return variance > 0 ? (mean / Math.sqrt(variance)) * Math.sqrt((returns.length * YEAR_MS) / spanMs) : null;
}

/** At most `limit` of the values, evenly spread, with the first and the last among them. */
export function thinned<T>(values: readonly T[], limit: number): T[] {
  if (values.length <= limit) return [...values];
  const stride = (values.length - 1) / (limit - 1);
  return Array.from({ length: limit }, (_, place) => values[Math.round(place * stride)] as T);
}
