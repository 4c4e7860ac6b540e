import { unitsToUsd } from "@/lib/core/amounts";
import { gasCoin } from "@/lib/core/market/cash";
import type { Coin, RealChainId } from "@/lib/core/market/chains";
import { fillCause } from "@/lib/core/trading/standing-orders";
import { PRICE_TTL_MS } from "@/lib/core/trading/trades";
import { type StandingRow, toTrackedOrder } from "@/lib/execution/standing/stored";
import type { OrderTransaction, TrackedOrder } from "@/lib/execution/standing/venue";
import { coinPrice } from "@/lib/market/prices/prices";
import type { Tx } from "@/lib/platform/db";
import type { Platform } from "@/lib/platform/platform";
import type { NewEntry } from "@/lib/portfolio/ledger/entries";
import { postOwnTransaction } from "@/lib/portfolio/ledger/own-transactions";
import { cancelOpenOrders } from "../cancel";
import { alertOnFills } from "./alerts";
import { followFill, type ValuedFill } from "./follow-plan";

/** The price of the chain's coin, if any of these transactions needs one. */
export async function readGasPrice(
  platform: Platform,
  chain: RealChainId,
  transactions: OrderTransaction[],
): Promise<number | null> {
  const paid = transactions.some(({ networkFee, rent }) => networkFee !== 0n || rent !== 0n);
  return paid ? coinPrice(platform, chain, gasCoin(chain)) : null;
}

/** Writes new transactions to the order, the exit plan and the ledger, with one alert for their fills. Call it with the account locked. */
export async function postTransactions(
  platform: Platform,
  tx: Tx,
  row: StandingRow,
  transactions: Required<OrderTransaction>[],
  gasUsd: number | null,
): Promise<void> {
  const { id, accountId, chain, token, runId } = row;
  const order = toTrackedOrder(row);
  const fills: ValuedFill[] = [];
  for (const transaction of transactions) {
    const { signature, amountIn, amountOut, time, height } = transaction;
    const fill = amountIn > 0n ? valueFill(order, transaction) : null;
    const amounts = { amountIn: `${amountIn}`, amountOut: `${amountOut}` };
    await tx.standingTransaction.create({
      data: { orderId: id, signature, time, ...amounts, valueUsd: fill?.valueUsd, cause: fill?.cause },
    });
    if (fill) fills.push(fill);
    // Today's price says nothing of a fee that was paid while Parley was off.
    const isRecent = platform.now().getTime() - time.getTime() < PRICE_TTL_MS;
    const entries = toEntries(order, transaction, fill?.valueUsd ?? null, isRecent ? gasUsd : null);
    const own = { accountId, chain, hash: signature, part: id, height, runId };
    await postOwnTransaction(tx, own, entries, fill ? () => followFill(tx, row, fill) : undefined);
  }
  if (fills.length === 0) return;
  // Sales that wait for a signature were sized as shares of a balance that has now changed.
  if (order.side === "SELL") await cancelOpenOrders(tx, { accountId, chain, token, side: "SELL" });
  await alertOnFills(platform, tx, row, fills);
}

/** A standing order's cash is USDC, which values both legs. */
function valueFill({ side, input, output, terms }: TrackedOrder, transaction: OrderTransaction): ValuedFill {
  const paid = unitsToUsd(transaction.amountIn, 1, input.decimals);
  const received = unitsToUsd(transaction.amountOut, 1, output.decimals);
  const [valueUsd, tokens] = side === "BUY" ? [paid, received] : [received, paid];
  const priceUsd = tokens > 0 ? valueUsd / tokens : null;
  return { ...transaction, valueUsd, priceUsd, cause: fillCause(terms, priceUsd) };
}

function toEntries(
  { chain, input, output }: TrackedOrder,
  { amountIn, amountOut, networkFee, rent, time }: OrderTransaction,
  tradeUsd: number | null,
  gasUsd: number | null,
): NewEntry[] {
  function entry(kind: NewEntry["kind"], coin: Coin, amount: bigint, valueUsd: number | null): NewEntry {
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
  const gas = gasCoin(chain);
  const cost = (kind: "fee" | "rent", spent: bigint): NewEntry =>
    entry(kind, gas, -spent, gasUsd && Math.abs(unitsToUsd(spent, gasUsd, gas.decimals)));
  return [
    entry("trade", input, -amountIn, tradeUsd),
    entry("trade", output, amountOut, tradeUsd),
    cost("fee", networkFee),
    cost("rent", rent),
  ].filter(({ amount }) => amount !== 0n);
}
