"use client";

import { LineSeries, LineStyle, PriceScaleMode } from "lightweight-charts";
import { type ReactNode, useCallback } from "react";
import type { StrategyResult } from "@/lib/core/backtests";
import { formatNumber } from "@/lib/core/format";
import { Canvas, type Draw, seconds } from "../chart/canvas";
import { LINES } from "./lines";

export interface Curves {
  times: number[];
  curves: Pick<StrategyResult, "name" | "curve">[];
  intervalMs: number;
}

const STYLES = { solid: LineStyle.Solid, dashed: LineStyle.Dashed, dotted: LineStyle.Dotted };

export default function EquityCanvas({ times, curves, intervalMs }: Curves): ReactNode {
  const draw = useCallback<Draw>(
    (chart, colour) => {
      chart.applyOptions({
        rightPriceScale: { mode: PriceScaleMode.Logarithmic, scaleMargins: { top: 0.04, bottom: 0.04 } },
        timeScale: { fixRightEdge: true, minBarSpacing: 0.01, lockVisibleTimeRangeOnResize: true },
      });
      // The desk comes first and is drawn last, on top.
      for (const { name, curve } of curves.toReversed()) {
        const line = LINES[name];
        chart
          .addSeries(LineSeries, {
            color: colour(line.colour),
            lineStyle: STYLES[line.style],
            lineWidth: line.width,
            priceLineVisible: false,
            lastValueVisible: false,
            priceFormat: { type: "custom", minMove: 0.01, formatter: formatNumber },
          })
          .setData(times.map((time, index) => ({ time: seconds(time), value: curve[index] })));
      }
      chart.timeScale().fitContent();
    },
    [times, curves],
  );
  return <Canvas intervalMs={intervalMs} draw={draw} />;
}
