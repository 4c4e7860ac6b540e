import type { Fact } from "@/lib/core/evidence";
import { findIndicator, numberFact } from "@/lib/core/facts";
import { formatIn, formatPct } from "@/lib/core/format";
import { type BuyLimit, passed, unknown } from "./limit";

/** The limits that bound a buy's size. */
export const CAPS: readonly BuyLimit[] = [
  {
    id: "cash",
    label: "Cash",
    judge: ({ account: { cashUsd } }) =>
      cashUsd === null ? null : { capUsd: cashUsd, basis: "the cash that is free to spend" },
  },
  {
    id: "position",
    label: "Share of equity",
    judge({ account: { equityUsd, positionUsd }, limits, quote }) {
      if (equityUsd === null || positionUsd === null) return null;
      const held = positionUsd > 0 ? `, less the ${formatIn(quote, positionUsd)} held or pending` : "";
      return {
        capUsd: (equityUsd * limits.maxPositionPct) / 100 - positionUsd,
        basis: `${formatPct(limits.maxPositionPct)} of equity in one token${held}`,
      };
    },
  },
  {
    id: "stop_loss",
    label: "Loss at the stop",
    judge({ account: { equityUsd }, stopLossPct, limits }) {
      if (equityUsd === null) return null;
      // Without a usable stop, all of the order is at risk.
      const atRiskPct = stopLossPct !== null && stopLossPct > 0 && stopLossPct < 100 ? stopLossPct : 100;
      return {
        capUsd: (equityUsd * limits.maxLossAtStopPct) / atRiskPct,
        basis: `a fall of ${formatPct(atRiskPct)} may cost ${formatPct(limits.maxLossAtStopPct)} of equity`,
      };
    },
  },
  {
    id: "pool_share",
    label: "Share of the pool",
    liveOnly: true,
    judge({ facts, limits }) {
      const liquidity = numberFact(facts, "liquidity");
      if (liquidity === null) return null;
      return {
        capUsd: (liquidity * limits.maxPoolSharePct) / 100,
        basis: `${formatPct(limits.maxPoolSharePct)} of the pool's liquidity`,
      };
    },
  },
  {
    id: "volatility",
    label: "Size for its swings",
    judge({ facts, account: { equityUsd }, limits }) {
      const rangePct = dailyRangePct(facts);
      if (equityUsd === null) return null;
      if (rangePct === null) return unknown("There is too little history to size this buy for its swings.");
      if (rangePct === 0) return passed("The price has not moved.");
      return {
        capUsd: (equityUsd * limits.maxDailySwingPct) / rangePct,
        basis: `a usual day's range of ${formatPct(rangePct)} may move ${formatPct(limits.maxDailySwingPct)} of equity`,
      };
    },
  },
  {
    id: "research",
    label: "Research on a large buy",
    judge: ({ unresearchedCapUsd }) =>
      unresearchedCapUsd === undefined
        ? null
        : { capUsd: unresearchedCapUsd, basis: "the most that is bought when research fails" },
  },
];

const PERIODS_PER_DAY = { m: 1440, h: 24, d: 1, w: 1 / 7 };

/** The average true range per day. One from other candles is scaled by the square root of time. */
export function dailyRangePct(facts: readonly Fact[]): number | null {
  const fact = findIndicator(facts, "atr_pct");
  if (typeof fact?.value !== "number") return null;
  const [, length = "1", unit = "d"] = /_(\d+)([mhdw])$/.exec(fact.key) ?? [];
  return fact.value * Math.sqrt(PERIODS_PER_DAY[unit as keyof typeof PERIODS_PER_DAY] / Number(length));
}
