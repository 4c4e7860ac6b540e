import { ParleyError } from "@/lib/core/errors";
import { MINUTE_MS } from "@/lib/core/time";
import { type OrderPlan, type OrderView, PRICE_TTL_MS } from "@/lib/core/trading/trades";
import { OPEN_ENTRY_STATUSES } from "@/lib/core/trading/waiting-entries";
import { fromJson, type Tx } from "@/lib/platform/db";
import type { Prisma } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import type { Session } from "@/lib/platform/session";
import { lockAccount } from "@/lib/portfolio/accounts";
import { isClosable } from "./attempts";
import { endEntries } from "./entries/end-entries";
import { findOrder, readOrder } from "./rows";

/** An order that was quoted or settled this recently may have its owner at the ticket or in the wallet. */
const IN_USE_MS = 5 * MINUTE_MS;

/** Withdraws an order with no transaction in flight, or one of unknown outcome. Its proposal, if any, opens again. */
export async function cancelOrder(session: Session, orderId: string): Promise<OrderView> {
  const { accountId } = await findOrder(session, orderId);
  await session.db.$transaction(async (tx) => {
    await lockAccount(tx, accountId);
    const attempts = await tx.attempt.findMany({ where: { orderId } });
    if (isClosable(attempts))
      await tx.order.updateMany({ where: { id: orderId, status: "pending" }, data: { status: "open" } });
    await cancelOpenOrders(tx, { id: orderId });
  });
  const order = await readOrder(session, orderId);
  if (order.status === "cancelled") return order;
  throw new ParleyError("wrong_state", "This order was already signed and sent, so it cannot be cancelled.");
}

/** Cancels the orders that were left unsigned for 30 minutes. Any number of workers may call it at once. */
export async function lapseOrders({ db, now }: Platform): Promise<void> {
  const ago = (ms: number): Date => new Date(now().getTime() - ms);
  const recent = { gt: ago(IN_USE_MS) };
  const abandoned: Prisma.OrderWhereInput = {
    status: "open",
    createdAt: { lt: ago(PRICE_TTL_MS) },
    attempts: { none: { OR: [{ createdAt: recent }, { settledAt: recent }] } },
  };
  for (const { accountId } of await db.order.groupBy({ by: ["accountId"], where: abandoned })) {
    await db.$transaction(async (tx) => {
      await lockAccount(tx, accountId);
      await cancelOpenOrders(tx, { ...abandoned, accountId });
    });
  }
}

/**
 * Call it with the orders' account locked. Their proposals open again, and the rest of
 * their plans is not bought. An order for a waiting entry leaves that entry as it was.
 */
export async function cancelOpenOrders(tx: Tx, where: Prisma.OrderWhereInput): Promise<void> {
  const cancelled = await tx.order.updateManyAndReturn({
    where: { ...where, status: "open" },
    data: { status: "cancelled" },
  });
  const runIds = cancelled.flatMap(({ runId, plan }) =>
    runId && !fromJson<OrderPlan>(plan).entryId ? runId : [],
  );
  if (runIds.length === 0) return;
  await endEntries(tx, { runId: { in: runIds } }, "cancelled", "The plan's first buy was not made.");
  await tx.proposal.updateMany({
    where: {
      runId: { in: runIds },
      // A plan whose second part was bought, or still may be, would buy that part twice.
      waitingEntries: { none: { status: { in: ["filled", ...OPEN_ENTRY_STATUSES] } } },
      orders: { none: { status: { in: ["pending", "filled"] } } },
    },
    data: { status: "open", decidedAt: null },
  });
}
