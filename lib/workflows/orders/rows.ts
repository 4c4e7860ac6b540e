import type { ChainId } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import type { AttemptView, OrderView, Side } from "@/lib/core/trades";
import { fromJson } from "@/lib/platform/db";
import type { Prisma } from "@/lib/platform/generated/client";
import { toAccountView } from "../accounts/accounts";
import type { Session } from "../session";

/** USD prices at approval. They value the fill and its fees. Null is unknown. */
export interface OrderPrices {
  input: number | null;
  output: number | null;
  /** The chain's coin. */
  gas: number | null;
}

export const ORDER_PARTS = {
  account: true,
  attempts: { where: { status: { not: "prepared" } }, orderBy: { sentAt: "desc" }, take: 1 },
} as const satisfies Prisma.OrderInclude;

export type OrderRow = Prisma.OrderGetPayload<{ include: typeof ORDER_PARTS }>;

export async function findOrder({ db, ownerId }: Session, id: string): Promise<OrderRow> {
  const order = await db.order.findFirst({ where: { id, account: { ownerId } }, include: ORDER_PARTS });
  if (!order) throw new ParleyError("not_found", "There is no such order.");
  return order;
}

export async function readOrder(session: Session, id: string): Promise<OrderView> {
  return toOrderView(await findOrder(session, id));
}

export function toOrderView(order: OrderRow): OrderView {
  const [attempt] = order.attempts;
  return {
    id: order.id,
    status: order.status,
    side: order.side as Side,
    account: toAccountView(order.account),
    chain: order.chain as ChainId,
    input: fromJson(order.input),
    output: fromJson(order.output),
    amountIn: order.amountIn.toFixed(),
    sizeUsd: order.sizeUsd,
    slippageBps: order.slippageBps,
    limits: fromJson(order.limits),
    attempt: attempt
      ? {
          status: attempt.status as AttemptView["status"],
          signature: attempt.signature,
          error: attempt.error,
          fill: fromJson(attempt.fill),
        }
      : null,
  };
}
