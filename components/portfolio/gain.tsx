import type { ReactNode } from "react";
import { formatUsd } from "@/lib/core/format";
import { TEXT, toneOfChange } from "../ui/tones";

/** To the cent, as a sum of money is read. */
export function formatMoney(usd: number): string {
  return formatUsd(Math.round(usd * 100) / 100);
}

export function Gain({ usd }: { usd: number | null }): ReactNode {
  if (usd === null) return "unknown";
  const cents = Math.round(usd * 100);
  return (
    <span className={TEXT[toneOfChange(cents)]}>
      {cents > 0 && "+"}
      {formatMoney(usd)}
    </span>
  );
}
