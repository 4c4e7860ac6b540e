"use client";

import { type AutoscaleInfo, CandlestickSeries, HistogramSeries, LineStyle } from "lightweight-charts";
import { type ReactNode, useCallback } from "react";
import type { Series } from "@/lib/core/candles";
import { formatNumber } from "@/lib/core/format";
import { Canvas, type Draw, seconds } from "./canvas";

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

export default function CandleCanvas({ series, levels }: { series: Series; levels: Level[] }): ReactNode {
  const draw = useCallback<Draw>((...canvas) => drawCandles(series, levels, ...canvas), [series, levels]);
  return <Canvas intervalMs={series.intervalMs} draw={draw} />;
}

function drawCandles(
  { candles }: Series,
  levels: Level[],
  ...[chart, colour, width]: Parameters<Draw>
): void {
  chart.applyOptions({ rightPriceScale: { scaleMargins: { top: 0.06, bottom: 0.18 } } });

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
    barSpacing: Math.max(CANDLE_WIDTH, (0.7 * width) / candles.length),
    rightOffsetPixels: levels.length > 0 ? LABEL_WIDTH : 0,
  });
}
