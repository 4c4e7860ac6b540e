import { ParleyError } from "@/lib/core/errors";
import { isChainId, type RealChainId } from "@/lib/core/market/chains";
import type { Portfolio, PositionView, Totals, WalletView } from "@/lib/core/trading/portfolio";
import type { AccountView } from "@/lib/core/trading/trades";
import type { Session } from "@/lib/platform/session";
import { listAccounts, toAccountView } from "./accounts";
import { isDollar, isGasCoin } from "./assets";
import { readDisplays, tokenOf } from "./displays";
import { type PlanLookup, readExitPlans } from "./exit-plans/exit-plans";
import { assetKey, PAPER_CHAIN, positionKey } from "./ledger/entries";
import { type Ledger, readLedger, valuePositions } from "./ledger/ledger";
import { readProtections } from "./protection";
import { refreshPortfolio } from "./refresh";
import { toCurve, withOutsideGains } from "./valuation/curve";
import { toFigures, toSums } from "./valuation/figures";
import { toPastEquity } from "./valuation/past-equity";
import { readSnapshots } from "./valuation/performance";
import { readPriceSheet, withNewerPrices } from "./valuation/prices";
import { totalUsd } from "./valuation/valuation";

/** The portfolio as the chains and the vendors have it now. */
export async function readPortfolio(session: Session): Promise<Portfolio> {
  await refreshPortfolio(session);
  return readStoredPortfolio(session);
}

/**
 * The portfolio as it was last refreshed, with every fill and price check since: of all accounts, or of one. It waits for no network.
 * A caller that has read the exit plans already passes them.
 */
export async function readStoredPortfolio(
  session: Session,
  accountId?: string,
  plans?: PlanLookup,
): Promise<Portfolio> {
  const { db, ownerId, now } = session;
  const accounts = await listAccounts(session, { withHidden: true });
  const ids = accounts.map(({ id }) => id);
  if (accountId !== undefined && !ids.includes(accountId)) {
    throw new ParleyError("not_found", "There is no such account.");
  }
  const [ledger, rows, sheet, snapshots, buys, planOf, protectionOf, displays] = await Promise.all([
    readLedger(session, ids),
    db.account.findMany({
      where: { ownerId, kind: "wallet", removedAt: null },
      orderBy: { createdAt: "asc" },
      include: { _count: { select: { attempts: { where: { status: "confirmed" } } } } },
    }),
    readPriceSheet(session),
    readSnapshots(db, ids),
    readBuys(session),
    plans ?? readExitPlans(session),
    readProtections(session),
    readDisplays(session),
  ]);

  const hidden = rows.filter((row) => row.hidden).map(({ id }) => id);
  const shown = accounts.filter(({ id }) => (accountId ? id === accountId : !hidden.includes(id)));
  const showCoin = displays(ledger.assets);
  const valued = valuePositions(ledger, withNewerPrices(sheet, ledger, planOf, now()));
  const counted = new Set(valued.map(positionKey));
  const uncounted = ledger.positions.filter((position) => !counted.has(positionKey(position)));
  // What was sold has a result, whether or not the token counts.
  const soldOut = uncounted
    .filter(({ amount }) => amount === 0n)
    .map((one) => ({ ...one, priceUsd: null, valueUsd: 0 }));

  const lines = shown.flatMap((account) =>
    own([...valued, ...soldOut], [account])
      .filter(({ chain }) => isChainId(chain))
      .map((position) => {
        const buy = buys.get(positionKey(position));
        const token = tokenOf(position, showCoin);
        const held = {
          accountId: account.id,
          token,
          amount: position.amount,
          paper: account.kind === "paper",
        };
        const plan = held.amount > 0n ? planOf(held) : null;
        const isCash = !buy && (isDollar(position) || isGasCoin(position));
        const view: PositionView = {
          account,
          token,
          ...toFigures(ledger, position),
          change24hPct: sheet.details[assetKey(position)]?.change24hPct ?? null,
          stopUsd: plan?.stopUsd ?? null,
          trailUsd: plan?.trailUsd ?? null,
          protection: isCash || held.amount === 0n ? null : protectionOf({ ...held, plan }),
          runId: buy?.runId ?? null,
        };
        return { isCash, position, view };
      }),
  );
  const views = (wanted: (line: (typeof lines)[number]) => boolean): PositionView[] =>
    lines
      .filter(wanted)
      .map(({ view }) => view)
      .sort((a, b) => (b.valueUsd ?? 0) - (a.valueUsd ?? 0));
  const totalsOf = (kind: AccountView["kind"]): Totals => {
    const group = shown.filter((account) => account.kind === kind);
    const samples = own(snapshots, group);
    return {
      ...toSums(own(valued, group), own(ledger.positions, group)),
      curve: toCurve(withOutsideGains(samples, ledger.outsideGains)),
      pastEquity:
        kind === "wallet"
          ? toPastEquity(
              ledger,
              group.map(({ id }) => id),
              samples,
              now(),
            )
          : [],
    };
  };

  return {
    wallets: rows.map((row) => ({
      ...toAccountView(row),
      watchOnly: row.watchOnly && row._count.attempts === 0,
      hidden: row.hidden,
      ...readStatus(ledger, row.id),
    })),
    paperAccounts: accounts.filter(({ kind }) => kind === "paper"),
    paperCashUsd: totalUsd(own(valued, shown).filter(({ chain }) => chain === PAPER_CHAIN)),
    positions: views(({ isCash, position }) => !isCash && position.amount > 0n),
    cash: views(({ isCash, position }) => isCash && position.amount > 0n),
    closed: views(({ isCash, position }) => !isCash && position.amount === 0n && position.sales.length > 0),
    uncounted: shown.flatMap((account) =>
      own(uncounted, [account])
        .filter(({ amount }) => amount > 0n)
        .map((held) => ({ account, token: tokenOf(held, showCoin), amount: `${held.amount}` })),
    ),
    totals: { wallet: totalsOf("wallet"), paper: totalsOf("paper") },
    pricedAt: sheet.time?.toISOString() ?? null,
  };
}

/** What each account bought here, with the run behind the latest buy that had one. */
async function readBuys({ db, ownerId }: Session): Promise<Map<string, { runId: string | null }>> {
  const rows = await db.$queryRaw<{ key: string; runId: string | null }[]>`
    SELECT concat_ws(' ', account_id, chain, token) AS key,
      (array_agg(run_id ORDER BY orders.created_at DESC) FILTER (WHERE run_id IS NOT NULL))[1] AS "runId"
    FROM (
      SELECT account_id, chain, token, side, run_id, created_at FROM orders WHERE status = 'filled'
      UNION ALL SELECT account_id, chain, token, side, run_id, created_at FROM standing_orders WHERE filled_in > 0
    ) orders JOIN accounts ON accounts.id = account_id
    WHERE owner_id = ${ownerId} AND side = 'BUY' GROUP BY account_id, chain, token`;
  return new Map(rows.map((row) => [row.key, row]));
}

function own<Row extends { accountId: string }>(rows: Row[], accounts: AccountView[]): Row[] {
  return rows.filter(({ accountId }) => accounts.some(({ id }) => id === accountId));
}

function readStatus(ledger: Ledger, accountId: string): Pick<WalletView, "readAt" | "problems"> {
  const reads = ledger.reads.filter((read) => read.accountId === accountId);
  const held = ledger.positions.filter((one) => one.accountId === accountId && one.amount > 0n);
  const times = reads.flatMap(({ readAt }) => readAt?.toISOString() ?? []);
  return {
    readAt: times.sort().at(-1) ?? null,
    problems: reads.flatMap(({ chain, problem: message }) =>
      message === null
        ? []
        : { chain: chain as RealChainId, message, holds: held.some((one) => one.chain === chain) },
    ),
  };
}
