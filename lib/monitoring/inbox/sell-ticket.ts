import { percentOf } from "@/lib/core/amounts";
import { ParleyError } from "@/lib/core/errors";
import type { TokenRef } from "@/lib/core/market/tokens";
import { type OrderView, toAccountChoice } from "@/lib/core/trading/trades";
import { findAlert, renewOrderId } from "@/lib/notifications/alerts";
import { cancelOrder } from "@/lib/orders/cancel";
import { readFunds } from "@/lib/orders/placing/funds";
import { placeManualOrder } from "@/lib/orders/placing/manual";
import { assertTargetsNotPlaced } from "@/lib/orders/placing/placed-sells";
import { readOrder } from "@/lib/orders/rows";
import type { Session } from "@/lib/platform/session";
import { readAlert } from "./inbox";

/**
 * The order that sells an alert's position, or its targets' share of it, sized from the balance as it is now. In a wallet
 * it then waits for a signature; on paper it fills. Asking again gives the same order, for as long as it fits the balance.
 */
export async function openSellTicket(session: Session, id: string): Promise<OrderView> {
  const { position, token } = await readAlert(session, id);
  if (!position || !token) throw new ParleyError("wrong_state", "This alert is not about a position.");
  const { account, held, order, sellPct } = position;
  const { targetsUsd } = await findAlert(session, id);
  if (sellPct !== null && order?.status !== "pending")
    await assertTargetsNotPlaced(session.db, account.id, token, targetsUsd);
  if (order && (await stillFits(session, order, token, sellPct))) return order;
  if (order?.status === "open") await cancelOrder(session, order.id);
  if (!held) throw new ParleyError("wrong_state", "The position that this alert is about is no longer held.");
  if (sellPct === null)
    throw new ParleyError("wrong_state", "The target that this alert is about has been sold or moved.");
  if (order) await renewOrderId(session, id, order.id);

  const orderId = (await findAlert(session, id)).orderId as string;
  const sale = { account: toAccountChoice(account), token, side: "SELL", sizePct: sellPct } as const;
  await placeManualOrder(session, {
    ...sale,
    orderId,
    ...(targetsUsd.length > 0 && { targetsUsd }),
  });
  return readOrder(session, orderId);
}

async function stillFits(
  session: Session,
  order: OrderView,
  token: TokenRef,
  sellPct: number | null,
): Promise<boolean> {
  if (order.status !== "open") return order.status !== "cancelled";
  const funds = await readFunds(session, token, toAccountChoice(order.account));
  return sellPct !== null && percentOf(BigInt(funds.token.amount), sellPct) === BigInt(order.amountIn);
}
