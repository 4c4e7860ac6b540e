import { formatFact, formatIn, formatPct, formatUsd, plural } from "@/lib/core/format";
import { findFact, flagFact, numberFact } from "@/lib/core/market/facts";
import { HALTED } from "@/lib/core/trading/limits";
import { dailyRange } from "./daily-range";
import { type BuyContext, type BuyLimit, blocked, type LimitVerdict, passed, unknown } from "./limit";

/** A sell tax this high makes a token as good as unsellable. */
const UNSELLABLE_TAX_PCT = 50;

const UNVALUED =
  "Something that it holds has no price or balance now. Wait, or leave it out on the Portfolio page.";

const inDays = (value: number): string => formatFact({ value, unit: "days" });

/** They need only the safety facts, so they can be run again just before the wallet is asked. */
export const SAFETY_GATES = [
  {
    id: "honeypot",
    label: "Can be sold again",
    liveOnly: true,
    judge({ facts }: Pick<BuyContext, "facts">): LimitVerdict {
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
    judge({ facts }: Pick<BuyContext, "facts">): LimitVerdict {
      const [mint, freeze] = [flagFact(facts, "mint_authority"), flagFact(facts, "freeze_authority")];
      if (mint === null || freeze === null) {
        return unknown("Parley could not check whether the issuer can mint more or freeze holders.");
      }
      return passed(
        `The issuer ${mint ? "can" : "cannot"} mint more and ${freeze ? "can" : "cannot"} freeze holders.`,
      );
    },
  },
] as const satisfies BuyLimit[];

/** The limits that pass or block a buy whatever its size. */
export const GATES: readonly BuyLimit[] = [
  { id: "halt", label: "Halt switch", judge: ({ account }) => (account.halted ? blocked(HALTED) : null) },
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
  ...SAFETY_GATES,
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
    id: "age",
    label: "Minimum age",
    liveOnly: true,
    judge({ facts, limits: { minAgeDays } }) {
      const age = numberFact(facts, "age");
      if (age === null)
        return minAgeDays > 0 ? unknown("Parley could not check how old this token is.") : null;
      const detail = `It has traded for ${inDays(age)}; the minimum is ${inDays(minAgeDays)}.`;
      return age < minAgeDays ? blocked(detail) : passed(detail);
    },
  },
  {
    id: "history",
    label: "Swings are known",
    judge({ facts }) {
      if (dailyRange(facts)) return null;
      const cause = findFact(facts, "history_gap")?.value ?? "No price history gave its daily range.";
      return unknown(`Parley could not measure this token's swings. ${cause}`);
    },
  },
  {
    id: "daily_loss",
    label: "Recent losses",
    judge({ account: { equityUsd, dailyLossUsd }, limits, quote }) {
      if (equityUsd === null) return null;
      if (dailyLossUsd === null) return blocked(`The account's loss over 24 hours is unknown. ${UNVALUED}`);
      const allowed = (equityUsd * limits.maxDailyLossPct) / 100;
      const detail = `${formatIn(quote, dailyLossUsd)} lost in 24 hours; buying stops above ${formatIn(quote, allowed)}.`;
      return dailyLossUsd > allowed ? blocked(detail) : passed(detail);
    },
  },
  {
    id: "drawdown",
    label: "Drawdown",
    judge({ account: { equityUsd, drawdownPct = 0 }, limits: { maxDrawdownPct } }) {
      if (equityUsd === null) return null;
      if (drawdownPct === null) return blocked("The account's drawdown is unknown.");
      const detail = `The account is ${formatPct(drawdownPct)} below its 30-day high; buying stops past ${formatPct(maxDrawdownPct)}.`;
      return drawdownPct > maxDrawdownPct ? blocked(detail) : passed(detail);
    },
  },
  {
    id: "cool_down",
    label: "Cool-down after a stop",
    judge({ account: { hoursSinceStop }, limits: { coolDownHours } }) {
      if (hoursSinceStop === undefined) return null;
      const hoursLeft = Math.ceil(coolDownHours - hoursSinceStop);
      return hoursLeft > 0
        ? blocked(`This token hit your stop. It can be bought again in ${plural(hoursLeft, "hour")}.`)
        : passed("The cool-down after its last stop is over.");
    },
  },
];
