import { unitsToUsd } from "@/lib/core/amounts";
import { type Coin, SOL } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import type { Fill } from "@/lib/core/swaps";
import type { FillView, Side } from "@/lib/core/trades";
import { fillOnPaper, PAPER_CASH, type PaperPool } from "@/lib/execution/paper";
import { fromJson, type Tx, toBigInt, toJson } from "@/lib/platform/db";
import type { Order } from "@/lib/platform/generated/client";
import { book, type Entry } from "@/lib/portfolio/ledger";
import { PAPER_CHAIN } from "../accounts/accounts";
import type { OrderPrices } from "./rows";

export async function fillPaperOrder(tx: Tx, order: Order, pool: PaperPool, time: Date): Promise<void> {
  const amountIn = toBigInt(order.amountIn);
  const { amountOut, ...costs } = fillOnPaper(order.side as Side, amountIn, pool);
  if (order.side === "BUY" && amountOut === 0n) {
    throw new ParleyError("blocked", "This buy would return nothing after fees and taxes.");
  }
  const { id } = await tx.attempt.create({
    data: { orderId: order.id, venue: "paper", status: "confirmed", sentAt: time, settledAt: time },
  });
  await bookFill(tx, order, id, { amountIn, amountOut, networkFee: 0n, rent: 0n }, time, costs);
}

/** Writes a fill to its attempt, its order and the ledger. Both legs are valued by the cash that moved. */
export async function bookFill(
  tx: Tx,
  order: Order,
  attemptId: string,
  fill: Fill,
  time: Date,
  modelled?: Pick<FillView, "feeUsd" | "impactPct">,
): Promise<void> {
  const prices = fromJson<OrderPrices>(order.prices);
  const paid = { coin: fromJson<Coin>(order.input), amount: fill.amountIn, priceUsd: prices.input };
  const got = { coin: fromJson<Coin>(order.output), amount: fill.amountOut, priceUsd: prices.output };
  const [cash, token] = order.side === "BUY" ? [paid, got] : [got, paid];
  const valueUsd = worth(cash.coin, cash.amount, cash.priceUsd);

  const view: FillView = {
    amountIn: fill.amountIn.toString(),
    amountOut: fill.amountOut.toString(),
    networkFee: fill.networkFee.toString(),
    rent: fill.rent.toString(),
    valueUsd,
    priceUsd:
      valueUsd === null || token.amount === 0n
        ? null
        : valueUsd / unitsToUsd(token.amount, 1, token.coin.decimals),
    feeUsd: worth(SOL, fill.networkFee, prices.gas),
    impactPct: null,
    ...modelled,
  };
  await tx.attempt.update({ where: { id: attemptId }, data: { fill: toJson(view) } });
  await tx.order.update({ where: { id: order.id }, data: { status: "filled" } });
  await book(tx, order.accountId, attemptId, [
    entry("trade", order, paid.coin, -paid.amount, valueUsd, time),
    entry("trade", order, got.coin, got.amount, valueUsd, time),
    gasEntry("fee", order, fill.networkFee, time),
    gasEntry("rent", order, fill.rent, time),
  ]);
}

/** A swap that fails on the chain still pays its fee. */
export function bookFailure(
  tx: Tx,
  order: Order,
  attemptId: string,
  networkFee: bigint,
  time: Date,
): Promise<void> {
  return book(tx, order.accountId, attemptId, [gasEntry("fee", order, networkFee, time)]);
}

function gasEntry(kind: "fee" | "rent", order: Order, spent: bigint, time: Date): Entry {
  const valueUsd = worth(SOL, spent, fromJson<OrderPrices>(order.prices).gas);
  return entry(kind, order, SOL, -spent, valueUsd, time);
}

function entry(
  kind: Entry["kind"],
  order: Order,
  coin: Coin,
  amount: bigint,
  valueUsd: number | null,
  time: Date,
): Entry {
  const chain = coin.address === PAPER_CASH.address ? PAPER_CHAIN : order.chain;
  return {
    kind,
    chain,
    asset: coin.address,
    symbol: coin.symbol,
    decimals: coin.decimals,
    amount,
    valueUsd,
    time,
  };
}

function worth({ decimals }: Coin, amount: bigint, priceUsd: number | null): number | null {
  return priceUsd === null ? null : Math.abs(unitsToUsd(amount, priceUsd, decimals));
}
