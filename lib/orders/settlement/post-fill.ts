import { unitsToUsd } from "@/lib/core/amounts";
import { gasCoin } from "@/lib/core/market/cash";
import type { Coin, RealChainId } from "@/lib/core/market/chains";
import type { FillView, SwapPrices } from "@/lib/core/trading/trades";
import type { FinalOutcome } from "@/lib/execution/executor";
import { PAPER_CASH } from "@/lib/execution/paper";
import { coinFormat } from "@/lib/execution/stored";
import type { Tx } from "@/lib/platform/db";
import type { Attempt, Order } from "@/lib/platform/generated/client";
import { type NewEntry, PAPER_CHAIN, postToLedger } from "@/lib/portfolio/ledger/entries";
import { sumKnown } from "@/lib/portfolio/ledger/lots";
import { reversalsOf } from "@/lib/portfolio/ledger/own-transactions";
import { cancelOpenOrders } from "../cancel";
import { markEntryFilled } from "../entries/end-entries";
import { planAfterSale, planExit } from "../plan-exit";
import { coinsOf, fillFormat, planFormat } from "../stored";

export interface Posting {
  attempt: Attempt;
  order: Order | null;
  prices: SwapPrices;
  time: Date;
}

interface FilledSwap {
  order: Order;
  fill: FillView;
}

type Confirmed = Extract<FinalOutcome, { status: "confirmed" }>;

/** Writes what a transaction did to the ledger. Whatever lands pays its fee: an approval, a failure or a cancel too. */
export async function postOutcome(tx: Tx, posting: Posting, outcome: FinalOutcome): Promise<void> {
  const { attempt, order } = posting;
  if (outcome.status === "expired" || outcome.status === "replaced") return;
  const { networkFee, rent } = outcome.status === "confirmed" ? outcome.fill : { ...outcome, rent: 0n };
  const isSwap = outcome.status === "confirmed" && attempt.step === "swap" && order !== null;
  const swap = isSwap ? { order, fill: toFillView(posting, order, outcome) } : null;
  const entries = [
    ...(swap ? tradeEntries(posting, swap) : []),
    ...gasEntries(posting, "fee", networkFee),
    ...gasEntries(posting, "rent", rent),
    ...tokenFeeEntries(posting, outcome),
  ];

  // The plan is told of a fill while the ledger holds what the account held before it.
  const { height } = outcome;
  const reversals = height === undefined ? [] : await reversalsOf(tx, { ...attempt, height }, entries);
  await postToLedger(tx, attempt.accountId, attempt.id, reversals);
  if (swap) await followSwap(tx, posting, swap);
  await postToLedger(tx, attempt.accountId, attempt.id, entries);
}

async function followSwap(tx: Tx, { attempt, time }: Posting, { order, fill }: FilledSwap): Promise<void> {
  const { id, accountId, chain, token, side } = order;
  await tx.attempt.update({ where: { id: attempt.id }, data: { fill: fillFormat.write(fill) } });
  const { entryId } = planFormat.read(order.plan);
  if (entryId) await markEntryFilled(tx, entryId, fill);
  await (side === "BUY" ? planExit : planAfterSale)(tx, order, { ...fill, time });
  // Other sales were sized as shares of a balance that this one has changed.
  if (side === "SELL") await cancelOpenOrders(tx, { accountId, chain, token, side, id: { not: id } });
}

function tradeEntries(posting: Posting, { order, fill }: FilledSwap): NewEntry[] {
  const { input, output } = coinsOf(order);
  return [
    entry(posting, "trade", input, -BigInt(fill.amountIn), fill.valueUsd),
    entry(posting, "trade", output, BigInt(fill.amountOut), fill.valueUsd),
  ];
}

/** Both legs are valued by the cash that moved. */
function toFillView(posting: Posting, order: Order, outcome: Confirmed): FillView {
  const { fill, modelled } = outcome;
  const fees = [...gasEntries(posting, "fee", fill.networkFee), ...tokenFeeEntries(posting, outcome)];
  const { prices } = posting;
  const { input, output } = coinsOf(order);
  const paid = { coin: input, amount: fill.amountIn, priceUsd: prices.input };
  const got = { coin: output, amount: fill.amountOut, priceUsd: prices.output };
  const [cash, token] = order.side === "BUY" ? [paid, got] : [got, paid];
  const valueUsd = valueUsdOf(cash.coin, cash.amount, cash.priceUsd);
  const tokens = unitsToUsd(token.amount, 1, token.coin.decimals);
  return {
    amountIn: fill.amountIn.toString(),
    amountOut: fill.amountOut.toString(),
    networkFee: fill.networkFee.toString(),
    rent: fill.rent.toString(),
    valueUsd,
    priceUsd: valueUsd === null || tokens === 0 ? null : valueUsd / tokens,
    feeUsd: fees.length > 0 ? sumKnown(fees.map((fee) => fee.valueUsd)) : null,
    impactPct: null,
    ...modelled,
  };
}

/** None on paper, which pays no gas. */
function gasEntries(posting: Posting, kind: "fee" | "rent", spent: bigint): NewEntry[] {
  if (spent === 0n) return [];
  const coin = gasCoin(posting.attempt.chain as RealChainId);
  return [entry(posting, kind, coin, -spent, valueUsdOf(coin, spent, posting.prices.gas))];
}

/** What a relayer took for gas in one of the order's own coins. Reading the wallet finds a fee in any other. */
function tokenFeeEntries(posting: Posting, outcome: FinalOutcome): NewEntry[] {
  const { order, prices } = posting;
  if (!order || outcome.status !== "confirmed") return [];
  return (["input", "output"] as const).flatMap((leg) => {
    const coin = coinFormat.read(order[leg]);
    const fee = outcome.tokenFees?.find(({ token }) => token === coin.address);
    return fee ? entry(posting, "fee", coin, -fee.amount, valueUsdOf(coin, fee.amount, prices[leg])) : [];
  });
}

function entry(
  { attempt, time }: Posting,
  kind: NewEntry["kind"],
  { address, symbol, decimals }: Coin,
  amount: bigint,
  valueUsd: number | null,
): NewEntry {
  const chain = address === PAPER_CASH.address ? PAPER_CHAIN : attempt.chain;
  return { kind, chain, asset: address, symbol, decimals, amount, valueUsd, time };
}

function valueUsdOf({ decimals }: Coin, amount: bigint, priceUsd: number | null): number | null {
  return priceUsd === null ? null : Math.abs(unitsToUsd(amount, priceUsd, decimals));
}
