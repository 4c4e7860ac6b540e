import type { AccountState } from "@/lib/core/limits";
import { DAY_MS } from "@/lib/core/time";
import type { TokenRef } from "@/lib/core/tokens";
import { PRICE_TTL_MS } from "@/lib/core/trades";
import type { Tx } from "@/lib/platform/db";
import { readLedger } from "@/lib/portfolio/ledger";
import { lossSince, toPositions } from "@/lib/portfolio/positions";
import { PAPER_START_USD } from "./accounts";
import { type Holdings, worthUsd } from "./holdings";

/** What a past or price-file run sizes against, since today's balances are from after its date. */
export const NOMINAL_ACCOUNT: AccountState = {
  equityUsd: PAPER_START_USD,
  cashUsd: PAPER_START_USD,
  positionUsd: 0,
  holdsToken: false,
  dailyLossUsd: 0,
};

export const UNREADABLE_ACCOUNT: AccountState = {
  equityUsd: null,
  cashUsd: null,
  positionUsd: null,
  holdsToken: false,
  dailyLossUsd: 0,
};

/** The account as the limits see it. Buys that could still land count as if they had. */
export async function accountState(
  tx: Tx,
  accountId: string,
  token: TokenRef,
  holdings: Holdings,
  now: Date,
): Promise<AccountState> {
  const signable = { status: "open", createdAt: { gt: new Date(now.getTime() - PRICE_TTL_MS) } } as const;
  const inFlight = await tx.order.findMany({
    where: { accountId, side: "BUY", OR: [{ status: "pending" }, signable] },
  });
  const sizeOf = (orders: typeof inFlight): number =>
    orders.reduce((sum, order) => sum + (order.sizeUsd ?? 0), 0);
  const ofToken = inFlight.filter((order) => order.chain === token.chain && order.token === token.address);

  const cash = holdings.cash.map(worthUsd);
  const heldUsd = worthUsd(holdings.token);
  const positions = toPositions(await readLedger(tx, accountId));
  return {
    equityUsd: total([...cash, heldUsd, holdings.otherUsd]),
    // One order pays in one coin, so the largest balance is the most that it can spend.
    cashUsd: Math.max(0, ...cash.map((usd) => (usd ?? 0) - sizeOf(inFlight))),
    positionUsd: total([heldUsd, sizeOf(ofToken)]),
    holdsToken: holdings.token.amount > 0n,
    dailyLossUsd: lossSince(positions, new Date(now.getTime() - DAY_MS)),
  };
}

function total(amounts: (number | null)[]): number | null {
  return amounts.reduce((sum, usd) => (sum === null || usd === null ? null : sum + usd), 0);
}
