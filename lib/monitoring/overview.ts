import type { Overview, OverviewTotals } from "@/lib/core/monitoring/overview";
import type { Portfolio, PositionView } from "@/lib/core/trading/portfolio";
import type { AccountView } from "@/lib/core/trading/trades";
import { readTrends } from "@/lib/market/trends/read-trends";
import type { Session } from "@/lib/platform/session";
import { toAccountView } from "@/lib/portfolio/accounts";
import { readStoredPortfolio } from "@/lib/portfolio/portfolio";
import { listRuns } from "@/lib/runs/read";
import { toRunRows } from "@/lib/runs/rows";
import { readDayGain } from "./brief/day-gain";
import { readNeeds } from "./brief/read-brief";
import { listAlerts } from "./inbox/inbox";
import { readMovers } from "./watchlist/rows";

/** How many of each the page has room for. */
const ROOM = { holdings: 8, alerts: 4, movers: 8, runs: 6 };

/** It reads stored data only, and asks no vendor and no model. */
export async function readOverview(session: Session): Promise<Overview> {
  const [accounts, alerts, movers, runs] = await Promise.all([
    readAccounts(session),
    listAlerts(session, { limit: ROOM.alerts, unread: true }),
    readMovers(session, ROOM.movers),
    listRuns(session, { limit: ROOM.runs }).then((newest) => toRunRows(session, newest)),
  ]);
  const isInUse = accounts.wallets.length > 0 || accounts.holdingCount > 0 || movers.length > 0;
  return { ...accounts, alerts, movers, runs, isInUse };
}

async function readAccounts(
  session: Session,
): Promise<Pick<Overview, "wallets" | "totals" | "needs" | "holdings" | "holdingCount">> {
  const portfolio = await readStoredPortfolio(session);
  const isPaper = ({ account }: PositionView): boolean => account.kind === "paper";
  // Cash comes last: a few wallets' coins would otherwise fill the room, and push out what has a stop.
  const held = [portfolio.positions, portfolio.cash].flatMap((group) =>
    group
      .filter(({ hidden }) => !hidden)
      .sort((a, b) => Number(isPaper(a)) - Number(isPaper(b)) || (b.valueUsd ?? 0) - (a.valueUsd ?? 0)),
  );
  const largest = held.slice(0, ROOM.holdings);
  const wallets = portfolio.wallets.filter(({ hidden }) => !hidden).map(toAccountView);
  const hasWallet = wallets.length > 0;
  const kinds = (["wallet", "paper"] as const).filter((kind) =>
    kind === "wallet" ? hasWallet : !hasWallet || held.some(isPaper),
  );
  const [needs, totals, trendOf] = await Promise.all([
    readNeeds(session, portfolio),
    Promise.all(kinds.map((kind) => readTotals(session, portfolio, kind))),
    readTrends(
      session,
      largest.map(({ token }) => token),
    ),
  ]);
  const holdings = largest.map((position) => ({ ...position, trend: trendOf(position.token) }));
  return { wallets, totals, needs, holdings, holdingCount: held.length };
}

async function readTotals(
  session: Session,
  portfolio: Portfolio,
  kind: AccountView["kind"],
): Promise<OverviewTotals> {
  const { equityUsd, unvalued, unrealisedUsd, unknownCosts } = portfolio.totals[kind];
  const dayGain = await readDayGain(session, portfolio, kind);
  return { kind, equityUsd, unvalued, unrealisedUsd, unknownCosts, ...dayGain };
}
