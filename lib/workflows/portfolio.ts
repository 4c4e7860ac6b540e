import { unitsToUsd } from "@/lib/core/amounts";
import { isChainId, type RealChainId } from "@/lib/core/chains";
import { isParleyError } from "@/lib/core/errors";
import type { PortfolioView, PositionView } from "@/lib/core/portfolio";
import type { AccountView } from "@/lib/core/trades";
import { walletExecutor } from "@/lib/execution/executors";
import { readLedger } from "@/lib/portfolio/ledger";
import { type Position, toPositions } from "@/lib/portfolio/positions";
import { listAccounts, PAPER_CHAIN } from "./accounts/accounts";
import { worthUsd } from "./accounts/holdings";
import { tryPrice } from "./accounts/prices";
import { ORDER_PARTS, toOrderView } from "./orders/rows";
import type { Session } from "./session";

export async function readPortfolio(session: Session): Promise<PortfolioView> {
  const { db, ownerId } = session;
  const books = await Promise.all(
    (await listAccounts(session)).map(async (account) => ({
      account,
      positions: toPositions(await readLedger(db, account.id)),
    })),
  );
  const cash = books.flatMap(({ positions }) => positions).filter(({ chain }) => chain === PAPER_CHAIN);
  const views = await Promise.all(
    books.flatMap(({ account, positions }) =>
      positions.map((position) => toView(session, account, position)),
    ),
  );
  const orders = await db.order.findMany({
    where: { account: { ownerId }, runId: null, status: { in: ["open", "pending"] } },
    orderBy: { createdAt: "desc" },
    include: ORDER_PARTS,
  });
  return {
    paperCashUsd: cash.reduce((usd, { amount, decimals }) => usd + unitsToUsd(amount, 1, decimals), 0),
    positions: views.flatMap((view) => view ?? []),
    orders: orders.map(toOrderView),
  };
}

/** Null for cash, and for what is no longer held. */
async function toView(
  session: Session,
  account: AccountView,
  position: Position,
): Promise<PositionView | null> {
  const { chain, asset: address, symbol, decimals } = position;
  if (!isChainId(chain) || position.amount === 0n) return null;
  const buy = await session.db.order.findFirst({
    where: { accountId: account.id, chain, token: address, side: "BUY", status: "filled" },
    orderBy: { createdAt: "desc" },
  });
  if (!buy) return null;

  const [amount, price] = await Promise.all([
    account.address === null || chain === "practice"
      ? position.amount
      : walletBalance(session, chain, account.address, address),
    tryPrice(session, { chain, address }),
  ]);
  if (amount === 0n) return null;
  const priceUsd = price?.priceUsd ?? null;
  const token = { chain, address, symbol, decimals };
  return {
    account,
    token,
    amount: amount?.toString() ?? null,
    priceUsd,
    valueUsd: amount === null ? null : worthUsd({ coin: token, amount, priceUsd }),
    costUsd: amount === position.amount ? position.costUsd : null,
    runId: buy.runId,
  };
}

/** Null when the chain does not answer. */
async function walletBalance(
  session: Session,
  chain: RealChainId,
  owner: string,
  token: string,
): Promise<bigint | null> {
  try {
    return (await walletExecutor(session, chain).readBalances(owner, [token]))[token] ?? 0n;
  } catch (error) {
    if (isParleyError(error)) return null;
    throw error;
  }
}
