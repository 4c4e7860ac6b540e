// What a fill does to the plan behind it. Call each with the account locked, before the fill is in the ledger.
import type { ChainId } from "@/lib/core/market/chains";
import type { Fact } from "@/lib/core/market/evidence";
import { type Proposal, tradePlanOf } from "@/lib/core/runs/decisions";
import { DAY_MS } from "@/lib/core/time";
import { reachedPrices, sellPctAt } from "@/lib/core/trading/exits";
import type { Condition } from "@/lib/core/trading/trade-plan";
import type { FillView, OrderPlan } from "@/lib/core/trading/trades";
import { coinFormat } from "@/lib/execution/stored";
import { readClockOffset } from "@/lib/market/clock";
import { fromJson, type Tx } from "@/lib/platform/db";
import type { Order } from "@/lib/platform/generated/client";
import { anchorExitPlan, markTargetsSold, planAfterTrim } from "@/lib/portfolio/exit-plans/fills";
import { toLevelState } from "@/lib/portfolio/exit-plans/watches";
import { readLedgerBalances } from "@/lib/portfolio/ledger/balances";
import { adoptThesis } from "@/lib/portfolio/theses/theses";
import { endEntries } from "./entries/end-entries";
import { proposalFormat } from "./proposals/stored";
import { planFormat } from "./stored";

/** `time` is real time. */
type TimedFill = Pick<FillView, "priceUsd" | "valueUsd" | "amountOut"> & { time: Date };

type Trade = Pick<Order, "accountId" | "chain" | "token" | "runId">;

/** Gives a buy's position the stop of its order, and the targets, review date and thesis of the plan behind it. */
export async function planExit(
  tx: Tx,
  order: Trade & Pick<Order, "plan" | "output" | "createdAt">,
  fill: TimedFill,
): Promise<void> {
  const { accountId, chain, token: asset, runId } = order;
  const plan = planFormat.read(order.plan);
  const tradePlan = plan.tradePlan ?? (await readProposedPlan(tx, order));
  // A starter has stated the thesis already, and a review may have renewed it since.
  const isFirstFill = runId !== null && (await tx.proposalFill.count({ where: { runId } })) === 0;
  const { ownerId, chainMs } = await recordProposalFill(tx, order, fill);
  await anchorExitPlan(
    tx,
    { accountId, chain, asset },
    {
      ownerId,
      symbol: coinFormat.read(order.output).symbol,
      createdAt: fill.time,
      entryUsd: fill.priceUsd ?? plan.analysedAtUsd,
      amount: BigInt(fill.amountOut),
      runId,
      plan: { ...plan, tradePlan },
      reviewAt: tradePlan ? new Date(chainMs + tradePlan.horizonDays * DAY_MS).toISOString() : null,
    },
  );
  if (!isFirstFill) return;
  await stateThesis(tx, { ...order, runId }, fill.time, tradePlan?.invalidation);
  // An older plan's second part would bring its own targets back.
  const older = {
    accountId,
    chain,
    token: asset,
    runId: { not: runId },
    createdAt: { lte: order.createdAt },
  };
  await endEntries(tx, older, "cancelled", "A newer plan took its place.");
}

/** Marks the targets that a sale was for, and applies a review's trim. Selling everything also ends an entry that waits. */
export async function planAfterSale(
  tx: Tx,
  order: Trade & Pick<Order, "input"> & { plan: unknown },
  fill: TimedFill & Pick<FillView, "amountIn">,
): Promise<void> {
  const { accountId, chain, token, runId } = order;
  const held = { accountId, chain, asset: token };
  const { ownerId, chainMs } = await recordProposalFill(tx, order, fill);
  if (BigInt(fill.amountIn) >= ((await readLedgerBalances(tx, [held]))(held) ?? 0n)) {
    await endEntries(tx, { accountId, chain, token }, "cancelled", "The position was sold.");
    return;
  }
  const { targetsUsd, trim } = planFormat.read(order.plan);
  const pricesUsd = targetsUsd ?? (await targetsSoldByHand(tx, order));
  if (pricesUsd.length > 0) await markTargetsSold(tx, held, pricesUsd);
  if (!trim || !runId) return;
  const reviewAt = new Date(chainMs + trim.reviewDays * DAY_MS).toISOString();
  const created = { ownerId, symbol: coinFormat.read(order.input).symbol, createdAt: fill.time };
  await planAfterTrim(tx, held, { ...trim, reviewAt }, created);
  await stateThesis(tx, { ...order, runId }, fill.time);
}

/** After a target's alert, a user who sells a part has taken that profit, and is not asked to again. */
async function targetsSoldByHand(tx: Tx, { accountId, chain, token }: Trade): Promise<number[]> {
  const watch = await tx.watch.findFirst({ where: { accountId, chain, token, exitOrderId: null } });
  const targets = watch ? toLevelState(watch).targets : [];
  return sellPctAt(targets, reachedPrices(targets)) === 100 ? [] : reachedPrices(targets);
}

/** For an order that an earlier version placed, which holds no plan of its own. */
async function readProposedPlan(tx: Tx, { runId }: Trade): Promise<OrderPlan["tradePlan"]> {
  const row = runId ? await tx.proposal.findUnique({ where: { runId } }) : null;
  return (row && tradePlanOf(proposalFormat.read(row.body))) ?? undefined;
}

/** `approved` are a buy's conditions, which the user may have edited. */
async function stateThesis(
  tx: Tx,
  trade: Trade & { runId: string },
  now: Date,
  approved?: Condition[],
): Promise<void> {
  const { accountId, chain, token: address, runId } = trade;
  const { body, facts } = await tx.proposal.findUniqueOrThrow({ where: { runId } });
  const { rationale, invalidation, review } = fromJson<Proposal>(body);
  const stated = {
    runId,
    conditions: approved ?? invalidation ?? [],
    text: rationale,
    isReview: review?.call === "trim",
    facts: fromJson<Fact[]>(facts),
  };
  await adoptThesis(tx, { accountId, token: { chain: chain as ChainId, address } }, stated, now);
}

/** Keeps the fill for the track record, if a run proposed it. Gives its time by the clock of the token's chain. */
async function recordProposalFill(
  tx: Tx,
  { accountId, chain, runId }: Trade,
  { priceUsd, valueUsd, time }: TimedFill,
): Promise<{ ownerId: string; chainMs: number }> {
  const { ownerId } = await tx.account.findUniqueOrThrow({ where: { id: accountId } });
  const chainMs = time.getTime() + (await readClockOffset(tx, ownerId, chain));
  if (runId && priceUsd && valueUsd)
    await tx.proposalFill.create({ data: { runId, priceUsd, valueUsd, filledAt: new Date(chainMs) } });
  return { ownerId, chainMs };
}
