"use client";

import {
  type AutoscaleInfo,
  CandlestickSeries,
  createChart,
  HistogramSeries,
  LineStyle,
  type UTCTimestamp,
} from "lightweight-charts";
import { type ReactNode, useEffect, useRef, useSyncExternalStore } from "react";
import type { Series } from "@/lib/core/candles";
import { formatNumber } from "@/lib/core/format";
import { DAY_MS } from "@/lib/core/time";

/** A price drawn across the chart. */
export interface Level {
  label: string;
  priceUsd: number;
  tone: "up" | "down" | "muted";
}

/** Pixels. Older candles than fit are a drag away. */
const CANDLE_WIDTH = 6;

/** Pixels kept free after the last candle, where the levels' labels stand. */
const LABEL_WIDTH = 56;

const DARK = "(prefers-color-scheme: dark)";

function onThemeChange(notify: () => void): () => void {
  const query = matchMedia(DARK);
  query.addEventListener("change", notify);
  return () => query.removeEventListener("change", notify);
}

export default function CandleCanvas({ series, levels }: { series: Series; levels: Level[] }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const dark = useSyncExternalStore(onThemeChange, () => matchMedia(DARK).matches);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a canvas does not follow CSS, so a new theme redraws it.
  useEffect(() => (host.current ? draw(host.current, series, levels) : undefined), [series, levels, dark]);

  return <div ref={host} className="absolute inset-0" />;
}

function draw(host: HTMLElement, { candles, intervalMs }: Series, levels: Level[]): () => void {
  const style = getComputedStyle(host);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`);
  const seconds = (time: number): UTCTimestamp => Math.floor(time / 1000) as UTCTimestamp;

  const chart = createChart(host, {
    autoSize: true,
    layout: {
      background: { color: "transparent" },
      textColor: colour("muted"),
      fontFamily: style.fontFamily,
    },
    localization: { locale: "en-US" },
    grid: { vertLines: { visible: false }, horzLines: { color: colour("sunken") } },
    rightPriceScale: { borderVisible: false, scaleMargins: { top: 0.06, bottom: 0.18 } },
    timeScale: {
      borderVisible: false,
      timeVisible: intervalMs < DAY_MS,
      fixLeftEdge: true,
    },
    // The wheel and a vertical swipe belong to the page.
    handleScale: { mouseWheel: false },
    handleScroll: { vertTouchDrag: false },
  });

  const volume = chart.addSeries(HistogramSeries, {
    priceScaleId: "volume",
    color: colour("line"),
    priceLineVisible: false,
    lastValueVisible: false,
  });
  volume.priceScale().applyOptions({ scaleMargins: { top: 0.85, bottom: 0 } });
  volume.setData(
    candles.flatMap(({ time, volume: value }) => (value === null ? [] : { time: seconds(time), value })),
  );

  const [upColor, downColor] = [colour("up"), colour("down")];
  const marked = levels.map((level) => level.priceUsd);
  const minMove = 10 ** (Math.floor(Math.log10(candles.at(-1)?.close || 1)) - 4);
  const prices = chart.addSeries(CandlestickSeries, {
    upColor,
    downColor,
    wickUpColor: upColor,
    wickDownColor: downColor,
    borderVisible: false,
    priceLineVisible: false,
    lastValueVisible: levels.length === 0,
    priceFormat: {
      type: "custom",
      minMove,
      formatter: (price: number) => (price < 0 ? "" : formatNumber(price)),
    },
    autoscaleInfoProvider(original: () => AutoscaleInfo | null) {
      const range = original()?.priceRange;
      if (!range) return null;
      return {
        priceRange: {
          minValue: Math.min(range.minValue, ...marked),
          maxValue: Math.max(range.maxValue, ...marked),
        },
      };
    },
  });
  prices.setData(candles.map((candle) => ({ ...candle, time: seconds(candle.time) })));
  for (const { label, priceUsd, tone } of levels) {
    prices.createPriceLine({
      title: label,
      price: priceUsd,
      color: colour(tone),
      axisLabelColor: colour(tone),
      axisLabelTextColor: colour("panel"),
      lineWidth: 1,
      lineStyle: LineStyle.Dashed,
    });
  }

  chart.timeScale().applyOptions({
    barSpacing: Math.max(CANDLE_WIDTH, (0.7 * host.clientWidth) / candles.length),
    rightOffsetPixels: levels.length > 0 ? LABEL_WIDTH : 0,
  });
  return () => chart.remove();
}
