import type { Trend } from "../market/trend";
import type { RunRow } from "../runs/runs";
import type { PositionView, Totals } from "../trading/portfolio";
import type { AccountView } from "../trading/trades";
import type { AlertView } from "./alerts";
import type { BriefTotals, Need } from "./brief";
import type { WatchlistRow } from "./watchlist";

/** The accounts of one kind. Each sum is of what is known, and the counts say what it leaves out. */
export interface OverviewTotals
  extends Pick<BriefTotals, "kind" | "dayGainUsd" | "hasNewWallet">,
    Pick<Totals, "equityUsd" | "unvalued" | "unrealisedUsd" | "unknownCosts"> {}

/** What the home page shows. */
export interface Overview {
  /** Those that are not hidden. */
  wallets: AccountView[];
  /** The wallets if there are any, and then paper if it holds a position or there is no wallet. */
  totals: OverviewTotals[];
  needs: Need[];
  /** The largest, wallets before paper. A wallet's cash is among them. */
  holdings: (PositionView & { trend: Trend })[];
  /** How many there are in all. */
  holdingCount: number;
  /** The newest that are unread. */
  alerts: AlertView[];
  movers: WatchlistRow[];
  runs: RunRow[];
  /** Whether there is a wallet, a position or a watched token. */
  isInUse: boolean;
}
