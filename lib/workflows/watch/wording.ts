import { type AlertKind, inertName } from "@/lib/core/alerts";
import { CHAINS } from "@/lib/core/chains";
import { formatPct, formatUsd, plural } from "@/lib/core/format";
import type { Watch } from "@/lib/platform/generated/client";
import type { Crossing } from "@/lib/risk/crossings";
import { tokenOf } from "./rows";

/** One thing that a check found. `headline` follows the token's name. */
export interface Finding {
  kind: AlertKind;
  headline: string;
  detail: string;
}

/** What the user should know happens next. */
export const NEXT = {
  wallet: "This is an alert, not an order: nothing is sold until you sign.",
  paper: "This is an alert, not an order: the paper position stays open.",
  paperExit: "The paper position is sold at the price now available.",
  watchlist: "It is on your watchlist. This is an alert, not an order.",
};

const LEVEL_NAMES = { stop: "stop", trail: "trailing stop", target: "target" };

const NAMES_LISTED = 5;

export function nameOf(watch: Watch): string {
  const { chain, symbol } = tokenOf(watch);
  return `${inertName(symbol)} ${chain === "practice" ? "(practice)" : `on ${CHAINS[chain].name}`}`;
}

export function crossingFinding(crossing: Crossing): Finding {
  const { kind } = crossing;
  if (kind === "review") return { kind, headline: "is due for review", detail: "Its review date has come." };
  const { priceUsd, levelUsd } = crossing;
  return {
    kind,
    headline: `reached its ${LEVEL_NAMES[kind]}`,
    detail: `The price is ${formatUsd(priceUsd)} and the ${LEVEL_NAMES[kind]} is ${formatUsd(levelUsd)}.`,
  };
}

export function liquidityFinding(fromUsd: number, toUsd: number): Finding {
  return {
    kind: "liquidity",
    headline: `lost ${formatPct(100 * (1 - toUsd / fromUsd))} of its liquidity`,
    detail: `Its pool's liquidity fell from ${formatUsd(fromUsd)} to ${formatUsd(toUsd)}.`,
  };
}

export function safetyFinding(turns: string[]): Finding {
  return { kind: "safety", headline: "has become less safe", detail: turns.join(" ") };
}

export function blindWording(watches: Watch[]): { title: string; body: string } {
  const names = [...new Set(watches.map(nameOf))];
  const others = names.length > NAMES_LISTED ? ` and ${names.length - NAMES_LISTED} more` : "";
  return {
    title: `Parley cannot get a price for ${names.length === 1 ? names[0] : plural(names.length, "token")}`,
    body: `No stop or target is being checked for ${names.slice(0, NAMES_LISTED).join(", ")}${others}. ${watches[0]?.problem} It keeps trying.`,
  };
}
