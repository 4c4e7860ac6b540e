import { BollingerBands, getAverage, getStandardDeviation, SMA } from "trading-signals";
import type { Candle, Series } from "@/lib/core/market/candles";
import type { IndicatorKey } from "@/lib/core/market/facts";
import type { ChartLines } from "@/lib/core/runs/chart";
import { changePct, hasClosesOnly } from "./series";
import { swingLevels } from "./swings";

const EMA_PERIOD = 10;
const SMA_PERIOD = 50;
const BAND_PERIOD = 20;
const WILDER_PERIOD = 14;

/**
 * On the daily candles of 12 tokens, the average true range was a median 2.1 times the average move from close to
 * close, and at most 3 times on 98.8% of days. The estimate errs high, since a low one would enlarge an order.
 */
const RANGE_PER_MOVE = 3;

type Indicators = Record<IndicatorKey, number | null>;

/** The indicators as of the last candle, seeded as TA-Lib seeds them. One that lacks the history is null. */
export function indicatorsOf(series: Series): Indicators {
  const closes = series.candles.map(({ close }) => close);
  const close = closes.at(-1);
  const ema10 = last(ema(closes, EMA_PERIOD));
  // These two read a fixed window, and a backtest asks at every candle.
  const sma50 = last(sma(closes.slice(-SMA_PERIOD)));
  const band = last(bands(closes.slice(-BAND_PERIOD)));
  // With closes only, a candle's true range is its move from the close before.
  const range = last(averageTrueRange(series.candles));
  const rangePct = range !== null && close ? (range / close) * 100 : null;
  const highest = Math.max(...closes.slice(-90));
  const closesOnly = hasClosesOnly(series);
  return {
    ema10,
    sma50,
    close_vs_ema10: changePct(ema10, close),
    close_vs_sma50: changePct(sma50, close),
    rsi14: last(relativeStrength(closes, 1)),
    ...macd(closes),
    bb_upper: band?.upper ?? null,
    bb_lower: band?.lower ?? null,
    atr14: closesOnly ? null : range,
    atr_pct: closesOnly ? null : rangePct,
    range_estimate: closesOnly && rangePct !== null ? rangePct * RANGE_PER_MOVE : null,
    volatility: volatility(closes.slice(-31)),
    highest_close: highest,
    drawdown: changePct(highest, close),
    volume_trend: volumeTrend(series.candles.slice(-28)),
    ...swingLevels(series.candles),
  };
}

/** For a chart: what each of its indicators was as of every candle. */
export function indicatorLines({ candles }: Series): ChartLines {
  const closes = candles.map(({ close }) => close);
  const band = bands(closes);
  return {
    ema10: padded(ema(closes, EMA_PERIOD), closes.length),
    sma50: sma(closes),
    rsi14: padded(relativeStrength(closes), closes.length),
    bb_upper: band.map((point) => point?.upper ?? null),
    bb_lower: band.map((point) => point?.lower ?? null),
  };
}

/** Puts nulls before a line that starts late, so that it has `length` values. */
export function padded(line: (number | null)[], length: number): (number | null)[] {
  return [...Array<null>(length - line.length).fill(null), ...line];
}

const last = <T>(line: T[]): T | null => line.at(-1) ?? null;

function sma(closes: number[]): (number | null)[] {
  return new SMA(SMA_PERIOD).updates(closes, false);
}

function bands(closes: number[]): ({ upper: number; lower: number } | null)[] {
  return new BollingerBands(BAND_PERIOD, 2).updates(closes, false);
}

/** Starts from the mean of the first `period` values. The library starts from the first, which skews a short history. */
function ema(values: number[], period: number, weight = 2 / (period + 1)): number[] {
  if (values.length < period) return [];
  // Worked out in place, since a backtest runs this seven times at every candle.
  const averages = values.slice(period - 1);
  let average = getAverage(values.slice(0, period));
  averages[0] = average;
  for (let index = 1; index < averages.length; index++) {
    average += ((averages[index] as number) - average) * weight;
    averages[index] = average;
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
  return { macd: signal.length > 0 ? last(line) : null, macd_signal: last(signal) };
}

/** Wilder's average of what each candle did after the one before. The library's is too slow for a backtest. */
function smoothed(steps: number[]): number[] {
  return ema(steps, WILDER_PERIOD, 1 / WILDER_PERIOD);
}

/** A price that never moved has no strength to measure. It gives the last `count` values. */
function relativeStrength(closes: number[], count = closes.length): (number | null)[] {
  const changes = closes.slice(1).map((close, index) => close - Number(closes[index]));
  const gains = smoothed(changes.map((change) => Math.max(change, 0))).slice(-count);
  const moves = smoothed(changes.map((change) => Math.abs(change))).slice(-count);
  return moves.map((move, index) => (move ? 100 * (Number(gains[index]) / move) : null));
}

function averageTrueRange(candles: Candle[]): number[] {
  const ranges = candles.slice(1).map(({ high, low }, index) => {
    const { close } = candles[index] as Candle;
    return Math.max(high, close) - Math.min(low, close);
  });
  return smoothed(ranges);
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
