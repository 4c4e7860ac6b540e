import { formatUsd } from "../format";
import type { AccountView } from "../trading/trades";

/** What can need the user, the most pressing first, each with its heading. */
export const NEED_HEADINGS = {
  decision: "Waiting for your decision",
  broken: "Broken conditions",
  level: "At or near a level",
  review: "Due for review",
  unprotected: "Unprotected",
  unlock: "Unlocks",
  scan: "Best of your scheduled scans",
};

export type NeedKind = keyof typeof NEED_HEADINGS;

export interface Need {
  kind: NeedKind;
  /** Safe to send to a chat app. It names no wallet. */
  text: string;
  /** The name of the wallet that holds the position. For the dashboard only, since it can hold an address. */
  wallet?: string;
  /** The dashboard's page for it. */
  path: string;
}

/** The accounts of one kind, added up. A null figure is unknown. */
export interface BriefTotals {
  kind: AccountView["kind"];
  equityUsd: number | null;
  /** Over 24 hours, realised or not. Deposits and withdrawals are no part of it. */
  dayGainUsd: number | null;
  /** Whether that counts a wallet only from when it was added, less than 24 hours ago. */
  hasNewWallet: boolean;
  unrealisedUsd: number | null;
}

export interface Brief {
  /** In the order of `NEED_HEADINGS`. */
  needs: Need[];
  /** For each kind of account that holds a position. */
  totals: BriefTotals[];
}

export interface BriefTime {
  /** From 0 to 23. */
  hour: number;
  /** An IANA name, such as Europe/Berlin. */
  timeZone: string;
}

export interface BriefScheduleView extends BriefTime {
  /** ISO 8601. */
  nextAt: string;
}

export function describeTotals(totals: BriefTotals): string {
  const { kind, equityUsd, dayGainUsd, hasNewWallet, unrealisedUsd } = totals;
  const dollars = (usd: number): string => formatUsd(Math.round(usd * 100) / 100);
  const gain = (usd: number | null): string =>
    usd === null ? "unknown" : `${usd >= 0.005 ? "+" : ""}${dollars(usd)}`;
  const value = equityUsd === null ? "unknown" : dollars(equityUsd);
  const since = hasNewWallet ? " (a new wallet counts from when it was added)" : "";
  return `${kind === "paper" ? "Paper" : "Wallets"}: value ${value}, 24-hour P&L ${gain(dayGainUsd)}${since}, unrealised ${gain(unrealisedUsd)}.`;
}
