import type { Fact, RunMode } from "@/lib/core/evidence";
import { findIndicator, flagFact, numberFact } from "@/lib/core/facts";
import { formatPct, formatUsd } from "@/lib/core/format";
import type { AccountState, LimitResult, Limits } from "@/lib/core/limits";

export interface Buy {
  stopLossPct: number | null;
  facts: readonly Fact[];
  account: AccountState;
  limits: Limits;
  mode: RunMode;
  /** Set when research on a large buy failed: the size up to which the desk buys without it. */
  unresearchedCapUsd?: number;
}

/** A limit either rules on the buy outright, or caps its size and says where the cap comes from. */
export type Finding = Pick<LimitResult, "status" | "detail"> | { capUsd: number; basis: string };

interface BuyLimit {
  id: string;
  label: string;
  /** It needs facts that only a live run can know. */
  liveOnly?: true;
  /** Null when the limit has nothing to say, because another one already blocks for the same cause. */
  judge(buy: Buy): Finding | null;
}

/** A sell tax this high makes a token as good as unsellable. */
const UNSELLABLE_TAX_PCT = 50;

const passed = (detail: string): Finding => ({ status: "passed", detail });
const blocked = (detail: string): Finding => ({ status: "blocked", detail });
const unknown = (detail: string): Finding => ({ status: "unknown", detail });

export const BUY_LIMITS: readonly BuyLimit[] = [
  {
    id: "price",
    label: "Price is known",
    judge: ({ facts }) => (numberFact(facts, "price") ? null : blocked("No vendor gave a price.")),
  },
  {
    id: "equity",
    label: "Account is known",
    judge: ({ account }) =>
      [account.equityUsd, account.cashUsd, account.positionUsd].includes(null)
        ? blocked("The account's balances could not be read or priced.")
        : null,
  },
  {
    id: "honeypot",
    label: "Can be sold again",
    liveOnly: true,
    judge({ facts }) {
      const honeypot = flagFact(facts, "honeypot");
      const tax = numberFact(facts, "sell_tax") ?? 0;
      if (honeypot) return blocked("This token is a honeypot: it can be bought but not sold.");
      if (tax >= UNSELLABLE_TAX_PCT) return blocked(`Selling this token is taxed at ${formatPct(tax)}.`);
      return honeypot === null
        ? unknown("Parley could not check that this token can be sold again.")
        : passed("No honeypot was found.");
    },
  },
  {
    id: "authorities",
    label: "Issuer's powers are known",
    liveOnly: true,
    judge({ facts }) {
      const [mint, freeze] = [flagFact(facts, "mint_authority"), flagFact(facts, "freeze_authority")];
      if (mint === null || freeze === null) {
        return unknown("Parley could not check whether the issuer can mint more or freeze holders.");
      }
      return passed(
        `The issuer ${mint ? "can" : "cannot"} mint more and ${freeze ? "can" : "cannot"} freeze holders.`,
      );
    },
  },
  {
    id: "liquidity",
    label: "Minimum liquidity",
    liveOnly: true,
    judge({ facts, limits }) {
      const liquidity = numberFact(facts, "liquidity");
      if (liquidity === null) return blocked("The pool's liquidity is unknown.");
      const detail = `The pool holds ${formatUsd(liquidity)}; the minimum is ${formatUsd(limits.minLiquidityUsd)}.`;
      return liquidity < limits.minLiquidityUsd ? blocked(detail) : passed(detail);
    },
  },
  {
    id: "daily_loss",
    label: "Recent losses",
    judge({ account: { equityUsd, dailyLossUsd }, limits }) {
      if (equityUsd === null) return null;
      const allowed = (equityUsd * limits.maxDailyLossPct) / 100;
      const detail = `${formatUsd(dailyLossUsd)} lost in 24 hours; buying stops above ${formatUsd(allowed)}.`;
      return dailyLossUsd > allowed ? blocked(detail) : passed(detail);
    },
  },
  {
    id: "cash",
    label: "Cash",
    judge: ({ account: { cashUsd } }) =>
      cashUsd === null ? null : { capUsd: cashUsd, basis: "the cash that is free to spend" },
  },
  {
    id: "position",
    label: "Share of equity",
    judge({ account: { equityUsd, positionUsd }, limits }) {
      if (equityUsd === null || positionUsd === null) return null;
      const held = positionUsd > 0 ? `, less the ${formatUsd(positionUsd)} held or pending` : "";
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
