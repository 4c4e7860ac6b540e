import { BollingerBands, getAverage, getStandardDeviation } from "trading-signals";
import type { Candle, Series } from "@/lib/core/candles";
import type { LineKey, Lines } from "@/lib/core/chart";
import type { IndicatorKey } from "@/lib/core/facts";
import { changePct, hasClosesOnly } from "./series";

const WILDER_PERIOD = 14;

export type Indicators = Record<IndicatorKey, number | null>;

/** The indicators as of the last candle, seeded as TA-Lib seeds them. One that lacks the history is null. */
export function indicatorsOf(series: Series): Indicators {
  const closes = series.candles.map(({ close }) => close);
  const close = closes.at(-1);
  const { ema10, sma50, rsi14, ...bands } = lastPoints(closes);
  const atr14 = hasClosesOnly(series) ? null : averageTrueRange(series.candles);
  return {
    ema10,
    sma50,
    close_vs_ema10: changePct(ema10, close),
    close_vs_sma50: changePct(sma50, close),
    rsi14,
    ...macd(closes),
    ...bands,
    atr14,
    atr_pct: atr14 !== null && close ? (atr14 / close) * 100 : null,
    volatility: volatility(closes.slice(-31)),
    drawdown: changePct(Math.max(...closes.slice(-90)), close),
    volume_trend: volumeTrend(series.candles.slice(-28)),
  };
}

/** For a chart: what each of its indicators was as of every candle. */
export function indicatorLines({ candles }: Series): Lines {
  const closes = candles.map(({ close }) => close);
  const points = closes.map((_, index) => lastPoints(closes.slice(0, index + 1)));
  const line = (key: LineKey): (number | null)[] => points.map((point) => point[key]);
  return {
    ema10: line("ema10"),
    sma50: line("sma50"),
    rsi14: line("rsi14"),
    bb_upper: line("bb_upper"),
    bb_lower: line("bb_lower"),
  };
}

function lastPoints(closes: number[]): Pick<Indicators, LineKey> {
  const bands = new BollingerBands(20, 2).updates(closes.slice(-20), false).at(-1);
  return {
    ema10: ema(closes, 10).at(-1) ?? null,
    sma50: closes.length >= 50 ? getAverage(closes.slice(-50)) : null,
    rsi14: relativeStrength(closes),
    bb_upper: bands?.upper ?? null,
    bb_lower: bands?.lower ?? null,
  };
}

/** Starts from the mean of the first `period` values. The library starts from the first, which skews a short history. */
function ema(values: number[], period: number, weight = 2 / (period + 1)): number[] {
  if (values.length < period) return [];
  let average = getAverage(values.slice(0, period));
  const averages = [average];
  for (const value of values.slice(period)) {
    average += (value - average) * weight;
    averages.push(average);
  }
  return averages;
}

/** Both lines end at the last close, and the signal starts later. */
export function macdLines(closes: number[]): { line: number[]; signal: number[] } {
  const fast = ema(closes.slice(26 - 12), 12);
  const line = ema(closes, 26).map((slow, index) => Number(fast[index]) - slow);
  return { line, signal: ema(line, 9) };
}

function macd(closes: number[]): Pick<Indicators, "macd" | "macd_signal"> {
  const { line, signal } = macdLines(closes);
  return { macd: signal.length > 0 ? (line.at(-1) ?? null) : null, macd_signal: signal.at(-1) ?? null };
}

/** Wilder's average of what each candle did after the one before. The library's is too slow for a backtest. */
function smoothed<T>(values: T[], step: (before: T, value: T) => number): number | null {
  const steps = values.slice(1).map((value, index) => step(values[index] as T, value));
  return ema(steps, WILDER_PERIOD, 1 / WILDER_PERIOD).at(-1) ?? null;
}

/** A price that never moved has no strength to measure. */
function relativeStrength(closes: number[]): number | null {
  const gain = smoothed(closes, (before, close) => Math.max(close - before, 0));
  const move = smoothed(closes, (before, close) => Math.abs(close - before));
  return gain !== null && move ? 100 * (gain / move) : null;
}

function averageTrueRange(candles: Candle[]): number | null {
  return smoothed(candles, ({ close }, { high, low }) => Math.max(high, close) - Math.min(low, close));
}

function volatility(closes: number[]): number | null {
  if (closes.length < 31) return null;
  return getStandardDeviation(closes.flatMap((close, index) => changePct(closes[index - 1], close) ?? []));
}

function volumeTrend(candles: Candle[]): number | null {
  const volumes = candles.flatMap(({ volume }) => volume ?? []);
  return volumes.length < 28
    ? null
    : changePct(getAverage(volumes.slice(0, 21)), getAverage(volumes.slice(21)));
}
