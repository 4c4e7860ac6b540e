import { ParleyError } from "@/lib/core/errors";
import type { RealChainId } from "@/lib/core/market/chains";
import type { AttemptView, OrderStep } from "@/lib/core/trading/trades";
import type { WalletExecutor } from "@/lib/execution/executor";
import { UNSETTLED } from "@/lib/execution/stored";
import { walletExecutor } from "@/lib/execution/venues/registry";
import type { Tx } from "@/lib/platform/db";
import type { Attempt, Order, Prisma } from "@/lib/platform/generated/client";
import type { Outbound } from "@/lib/platform/platform";
import type { Session } from "@/lib/platform/session";
import { IS_OPEN_ENTRY } from "./entries/rows";
import { fillFormat, planFormat } from "./stored";

/** Selects the attempts that are settled together with this one. A wallet's transactions on one chain compete for nonces, and can hold the same call. */
export function unsettledWith({ id, accountId, chain, nonce }: Attempt): Prisma.AttemptWhereInput {
  return {
    status: { in: UNSETTLED },
    ...(nonce === null ? { id } : { accountId, chain, nonce: { not: null } }),
  };
}

export async function findAttempt({ db, ownerId }: Session, id: string): Promise<Attempt> {
  const attempt = await db.attempt.findFirst({ where: { id, account: { ownerId } } });
  if (!attempt) throw new ParleyError("not_found", "There is no such quote.");
  return attempt;
}

/** Throws if Parley does not know the venue that the attempt was made with. */
export function executorOf(outbound: Outbound, { chain, venue }: Attempt): WalletExecutor {
  return walletExecutor(outbound, chain as RealChainId, venue);
}

export function isFill({ step, status }: Attempt): boolean {
  return step === "swap" && status === "confirmed";
}

/**
 * A swap holds its order from the wallet's prompt until it is final, since a second one could trade twice. A second
 * approval does no harm, so one holds its order only while it is on its way to a block.
 */
export function holdsOrder({ step, status }: Attempt): boolean {
  return status === "sent" || (step === "swap" && ["requested", "mined", "unknown"].includes(status));
}

/** An order whose swap's outcome is unknown takes no new transaction. The user can only close it. */
export function isClosable(attempts: Attempt[]): boolean {
  return attempts.filter(holdsOrder).every(({ status }) => status === "unknown");
}

export function isReplaceable({ status, nonce }: Attempt): boolean {
  return (status === "requested" || status === "sent") && nonce !== null;
}

/** Sets an order's status from its attempts. Call it with the account locked, after any of them changed. */
export async function syncOrder(tx: Tx, orderId: string | null, now: Date): Promise<void> {
  if (orderId === null) return;
  const { attempts, runId, ...order } = await tx.order.findUniqueOrThrow({
    where: { id: orderId },
    include: { attempts: { where: { status: { not: "prepared" } } } },
  });
  const isCancelled = order.status === "cancelled";
  // Only a swap that is on its way can bring a cancelled order back.
  const held = attempts.some(
    (attempt) =>
      holdsOrder(attempt) && (!isCancelled || (attempt.step === "swap" && attempt.status !== "unknown")),
  );
  const status = attempts.some(isFill) ? "filled" : held ? "pending" : await idleStatus(tx, order);
  if (status === order.status) return;
  await tx.order.update({ where: { id: orderId }, data: { status } });
  if (!isCancelled || runId === null) return;

  // The wallet sent what it was said to have refused. That is now the proposal's trade, and no other may follow.
  await tx.order.updateMany({ where: { runId, status: "open" }, data: { status: "cancelled" } });
  await tx.proposal.update({ where: { runId }, data: { status: "approved", decidedAt: now } });
}

/** With nothing in flight. The end of a waiting entry leaves an order in flight alone, so that order is cancelled here. */
async function idleStatus(
  tx: Tx,
  { status, plan }: Pick<Order, "status" | "plan">,
): Promise<"open" | "cancelled"> {
  if (status === "cancelled") return "cancelled";
  const { entryId } = planFormat.read(plan);
  if (!entryId) return "open";
  return (await tx.waitingEntry.count({ where: { id: entryId, ...IS_OPEN_ENTRY } })) > 0
    ? "open"
    : "cancelled";
}

export function toAttemptView(attempt: Attempt): AttemptView {
  const { id, status, signature, note, error } = attempt;
  return {
    id,
    step: attempt.step as OrderStep,
    status: status === "requested" ? "sent" : (status as AttemptView["status"]),
    unanswered: status === "requested",
    signature,
    replaceable: isReplaceable(attempt),
    sentAt: (attempt.sentAt ?? attempt.createdAt).toISOString(),
    note,
    error,
    fill: attempt.fill ? fillFormat.read(attempt.fill) : null,
  };
}
