import { ParleyError } from "@/lib/core/errors";
import type { OrderView } from "@/lib/core/trades";
import { lockAccount } from "../accounts/accounts";
import type { Session } from "../session";
import { findOrder, readOrder } from "./rows";

/** Withdraws an order that has no transaction in flight. Its proposal, if it has one, opens again. */
export async function cancelOrder(session: Session, orderId: string): Promise<OrderView> {
  const { accountId } = await findOrder(session, orderId);
  await session.db.$transaction(async (tx) => {
    await lockAccount(tx, accountId);
    const [order] = await tx.order.updateManyAndReturn({
      where: { id: orderId, status: "open" },
      data: { status: "cancelled" },
    });
    if (order?.runId)
      await tx.proposal.update({ where: { runId: order.runId }, data: { status: "open", decidedAt: null } });
  });
  const order = await readOrder(session, orderId);
  if (order.status === "cancelled") return order;
  throw new ParleyError("wrong_state", "This order was already signed and sent, so it cannot be cancelled.");
}
