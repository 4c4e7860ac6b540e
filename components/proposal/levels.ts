import { isTradable, type Proposal } from "@/lib/core/decisions";
import { exitPrices } from "@/lib/core/headline";
import type { Level } from "../chart/candle-canvas";

/** The lines that a buy draws on the chart. */
export function exitLevels(proposal: Proposal | null, entryUsd: number | null): Level[] {
  const exits = proposal && isTradable(proposal) && exitPrices(proposal, entryUsd);
  if (!exits || entryUsd === null) return [];
  return [
    { label: "Target", priceUsd: exits.targetUsd, tone: "up" },
    { label: "Entry", priceUsd: entryUsd, tone: "muted" },
    { label: "Stop", priceUsd: exits.stopUsd, tone: "down" },
  ];
}
