"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import type { Series } from "@/lib/core/candles";
import { formatNumber, formatUsd, plural } from "@/lib/core/format";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/core/time";
import { Panel } from "../ui/panel";
import { Waiting } from "../ui/spinner";
import type { Level } from "./candle-canvas";

const CandleCanvas = dynamic(() => import("./candle-canvas"), { ssr: false });

const NO_LEVELS: Level[] = [];

interface Props {
  /** Null while it is being fetched. */
  series: Series | null;
  levels?: Level[];
  /** False for a price file in another currency. */
  inUsd?: boolean;
}

export function PriceChart({ series, levels = NO_LEVELS, inUsd = true }: Props): ReactNode {
  const last = series?.candles.at(-1);
  return (
    <Panel className="flex h-80 flex-col gap-2 lg:h-auto lg:min-h-80">
      {series && last ? (
        <figure className="flex flex-1 flex-col gap-2">
          <figcaption className="eyebrow">
            {plural(series.candles.length, `closed ${intervalName(series.intervalMs)} candle`)}, UTC · last
            close {(inUsd ? formatUsd : formatNumber)(last.close)}
          </figcaption>
          <div className="relative flex-1">
            <CandleCanvas series={series} levels={levels} />
          </div>
        </figure>
      ) : (
        <div className="grid flex-1 place-items-center text-muted">
          {series ? "No vendor gave any candles." : <Waiting>Reading the price history…</Waiting>}
        </div>
      )}
    </Panel>
  );
}

function intervalName(ms: number): string {
  if (ms === DAY_MS) return "daily";
  if (ms === HOUR_MS) return "hourly";
  if (ms > DAY_MS) return `${Math.round(ms / DAY_MS)}-day`;
  return ms > HOUR_MS ? `${ms / HOUR_MS}-hour` : `${ms / MINUTE_MS}-minute`;
}
