import { unitsToUsd } from "@/lib/core/amounts";
import type { Coin } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import type { SwapOrder, SwapReview } from "@/lib/core/swaps";
import { type OrderView, PRICE_TTL_MS, type Quote } from "@/lib/core/trades";
import { acceptSigned } from "@/lib/execution/jupiter/accept";
import { prepareSwap } from "@/lib/execution/jupiter/prepare";
import { fromJson, toBigInt, toJson } from "@/lib/platform/db";
import type { Session } from "../session";
import { findOrder, type OrderPrices, type OrderRow, readOrder } from "./rows";
import { send } from "./settle";

const WHY_UNSIGNABLE = {
  pending: "This order already has a transaction in flight. Wait for the chain's answer.",
  filled: "This order is already filled.",
  cancelled: "This order was cancelled.",
};

/** Builds a fresh transaction for an approved order. It is returned only if it passes every rule. */
export async function quoteOrder(session: Session, orderId: string, signal?: AbortSignal): Promise<Quote> {
  const order = await findOrder(session, orderId);
  assertSignable(order, session.now());
  const swap = toSwapOrder(order);
  const { transaction, review, ticket } = await prepareSwap(session, swap, signal);
  const attempt = await session.db.attempt.create({
    data: { orderId, venue: "jupiter", status: "prepared", review: toJson(review), payload: toJson(ticket) },
  });
  return {
    attemptId: attempt.id,
    transaction,
    review,
    valueLossPct: valueLossPct(swap, review, fromJson(order.prices)),
  };
}

/**
 * Takes the wallet's signed transaction. Its signature and the job that follows it are stored before it is
 * broadcast, so that no crash can leave a trade that Parley does not know of. One order has one in flight.
 */
export async function submitSigned(session: Session, attemptId: string, signed: string): Promise<OrderView> {
  const { db, queue, ownerId } = session;
  const attempt = await db.attempt.findFirst({ where: { id: attemptId, order: { account: { ownerId } } } });
  if (!attempt) throw new ParleyError("not_found", "There is no such quote.");
  const { orderId } = attempt;
  if (attempt.status !== "prepared") return readOrder(session, orderId);
  assertSignable(await findOrder(session, orderId), session.now());

  const sent = await acceptSigned(session, fromJson(attempt.payload), signed);
  const first = await db.$transaction(async (tx) => {
    const { count } = await tx.order.updateMany({
      where: { id: orderId, status: "open" },
      data: { status: "pending" },
    });
    if (count === 0) return false;
    if (await tx.attempt.findUnique({ where: { signature: sent.signature } })) {
      throw new ParleyError("wrong_state", "This transaction was already sent once. Get a new quote.");
    }
    await tx.attempt.update({
      where: { id: attemptId, status: "prepared" },
      data: { status: "sent", signature: sent.signature, payload: toJson(sent), sentAt: session.now() },
    });
    await queue.send("settle", { attemptId }, { tx });
    return true;
  });
  if (first) await send(session, sent);
  return readOrder(session, orderId);
}

function assertSignable({ status, side, createdAt }: OrderRow, now: Date): void {
  if (status !== "open") throw new ParleyError("wrong_state", WHY_UNSIGNABLE[status]);
  if (side === "BUY" && now.getTime() - createdAt.getTime() > PRICE_TTL_MS) {
    throw new ParleyError(
      "proposal_expired",
      "This buy was approved over 30 minutes ago. Cancel it and approve again.",
    );
  }
}

function toSwapOrder({ account, input, output, amountIn, slippageBps }: OrderRow): SwapOrder {
  if (account.address === null) throw new ParleyError("wrong_state", "A paper order is not signed.");
  return {
    owner: account.address,
    input: fromJson<Coin>(input),
    output: fromJson<Coin>(output),
    amountIn: toBigInt(amountIn),
    slippageBps,
  };
}

function valueLossPct(
  { input, output, amountIn }: SwapOrder,
  review: SwapReview,
  prices: OrderPrices,
): number | null {
  if (!prices.input || !prices.output) return null;
  const paidUsd = unitsToUsd(amountIn, prices.input, input.decimals);
  return 100 * (1 - unitsToUsd(BigInt(review.quotedOut), prices.output, output.decimals) / paidUsd);
}
