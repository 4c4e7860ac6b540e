"use client";

import { createChart, type IChartApi, TickMarkType, type UTCTimestamp } from "lightweight-charts";
import { type ReactNode, useEffect, useRef, useSyncExternalStore } from "react";
import { DAY_MS } from "@/lib/core/time";

/** Adds series to an empty chart. `colour` gives the theme's value of a name such as `muted`. */
export type Draw = (chart: IChartApi, colour: (name: string) => string, width: number) => void;

export const seconds = (time: number): UTCTimestamp => Math.floor(time / 1000) as UTCTimestamp;

const DARK = "(prefers-color-scheme: dark)";

const local = (time: UTCTimestamp, style: Intl.DateTimeFormatOptions): string =>
  new Date(time * 1000).toLocaleString(undefined, style);

/** For candles shorter than a day. Longer ones are UTC days wherever they are read. */
const LOCAL_TIMES = {
  localization: {
    timeFormatter: (time: UTCTimestamp) =>
      `${local(time, { dateStyle: "medium", timeStyle: "short" })} (${new Date(time * 1000).toISOString().slice(11, 16)} UTC)`,
  },
  timeScale: {
    tickMarkFormatter: (time: UTCTimestamp, kind: TickMarkType) =>
      local(time, kind >= TickMarkType.Time ? { timeStyle: "short" } : { month: "short", day: "numeric" }),
  },
};

function onThemeChange(notify: () => void): () => void {
  const query = matchMedia(DARK);
  query.addEventListener("change", notify);
  return () => query.removeEventListener("change", notify);
}

/** A chart over time that fills its parent. It is drawn again when `draw` changes. */
export function Canvas({ intervalMs, draw }: { intervalMs: number; draw: Draw }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const dark = useSyncExternalStore(onThemeChange, () => matchMedia(DARK).matches);

  // biome-ignore lint/correctness/useExhaustiveDependencies: a canvas does not follow CSS, so a new theme redraws it.
  useEffect(
    () => (host.current ? open(host.current, intervalMs, draw) : undefined),
    [intervalMs, draw, dark],
  );

  return <div ref={host} className="absolute inset-0" />;
}

function open(host: HTMLElement, intervalMs: number, draw: Draw): () => void {
  const style = getComputedStyle(host);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`);
  const chart = createChart(host, {
    autoSize: true,
    layout: {
      background: { color: "transparent" },
      textColor: colour("muted"),
      fontFamily: style.fontFamily,
      fontSize: 11,
      panes: { separatorColor: colour("line"), enableResize: false },
    },
    localization: { locale: "en-US" },
    grid: { vertLines: { visible: false }, horzLines: { color: colour("sunken") } },
    rightPriceScale: { borderVisible: false, entireTextOnly: true },
    timeScale: { borderVisible: false, timeVisible: intervalMs < DAY_MS, fixLeftEdge: true },
    // The wheel and a vertical swipe belong to the page.
    handleScale: { mouseWheel: false },
    handleScroll: { vertTouchDrag: false },
  });
  if (intervalMs < DAY_MS) chart.applyOptions(LOCAL_TIMES);
  draw(chart, colour, host.clientWidth);
  return () => chart.remove();
}
