import { ParleyError } from "@/lib/core/errors";
import type { TokenCheck } from "@/lib/core/market/checks";
import { toFacts } from "@/lib/core/market/facts";
import type { TokenRef } from "@/lib/core/market/tokens";
import type { AccountView, ManualOrder, ManualOrderResult, OrderPlan } from "@/lib/core/trading/trades";
import { mainDesk } from "@/lib/desks/desks";
import { checkToken } from "@/lib/market/check/check-token";
import { readSafety } from "@/lib/market/safety";
import type { Session } from "@/lib/platform/session";
import { chosenAccount } from "@/lib/portfolio/accounts";
import { readOrder, toOrderView } from "../rows";
import { planFormat } from "../stored";
import { nameToken } from "./name-token";
import { type OrderDraft, placeOrder } from "./place";
import { assertTargetsNotPlaced } from "./placed-sells";

type TradeDetails = Pick<OrderDraft, "token" | "idea" | "facts" | "safety" | "amountUsd">;

/** An order with no debate. A buy meets the desk's limits on facts read now; a sell meets none. */
export async function placeManualOrder(
  session: Session,
  request: ManualOrder & Pick<OrderPlan, "targetsUsd">,
  onUnsigned?: OrderDraft["onUnsigned"],
): Promise<ManualOrderResult> {
  const { orderId, cash, targetsUsd, acknowledged = [] } = request;
  const desk = await mainDesk(session);
  const account = await chosenAccount(session, desk.id, request.account);
  const details =
    request.side === "BUY"
      ? await describeBuy(session, request)
      : await describeSell(session, account, request.token, request.sizePct);

  const placed = await placeOrder(session, {
    ...details,
    orderId,
    runId: null,
    account,
    cash,
    analysedAtUsd: null,
    fills: { targetsUsd },
    limits: desk.limits,
    sizedByUser: true,
    acknowledged,
    onUnsigned,
    async claim(tx) {
      if (await tx.order.count({ where: { id: orderId } })) return false;
      await assertTargetsNotPlaced(tx, account.id, details.token, targetsUsd);
      return true;
    },
  });
  if ("warnings" in placed) return placed;
  return { order: placed.unsigned ? toOrderView(placed.unsigned) : await readOrder(session, orderId) };
}

export function assertStopLoss(stopLossPct: number | null): void {
  if (stopLossPct !== null && !(stopLossPct > 0 && stopLossPct < 100)) {
    throw new ParleyError("bad_input", "The stop must be more than 0% and less than 100% below the price.");
  }
}

async function describeBuy(session: Session, request: ManualOrder & { side: "BUY" }): Promise<TradeDetails> {
  const { sizeUsd, stopLossPct = null } = request;
  assertStopLoss(stopLossPct);
  const idea = { action: "BUY", sizePct: 100, stopLossPct } as const;
  return { ...(await readBuyFacts(session, request.token)), amountUsd: sizeUsd, idea };
}

/** The token's safety and market facts as they are now. */
export async function readBuyFacts(
  session: Session,
  ref: TokenRef,
): Promise<Required<Pick<OrderDraft, "token" | "facts" | "safety">>> {
  // Read first, so that the quick check finds the replies in the cache and asks no vendor twice.
  const safety = await readSafety(session, ref);
  const snapshots = await Array.fromAsync(checkToken(session, ref));
  const { token, facts } = snapshots.at(-1) as TokenCheck;
  return { token, facts, safety };
}

async function describeSell(
  session: Session,
  account: AccountView,
  ref: TokenRef,
  sizePct: number,
): Promise<TradeDetails> {
  if (!(sizePct > 0 && sizePct <= 100))
    throw new ParleyError("bad_input", "Sell more than 0% and at most 100%.");
  const token = await nameToken(session, ref, 0);
  const idea = { action: "SELL", sizePct, stopLossPct: null } as const;
  if (account.kind === "wallet") return { token, facts: [], idea };
  const buy = await session.db.order.findFirst({
    where: { accountId: account.id, chain: token.chain, token: token.address, side: "BUY" },
    orderBy: { createdAt: "desc" },
  });
  // A paper fill charges the tax that was known when the token was bought.
  const known = { sell_tax: buy && planFormat.read(buy.plan).sellTaxPct };
  const facts = buy ? toFacts(known, "order", buy.createdAt) : [];
  return { token, facts, idea };
}
