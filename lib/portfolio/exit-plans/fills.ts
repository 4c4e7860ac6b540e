// What a fill does to a position's exit plan. Call each with the account locked.
import { randomUUID } from "node:crypto";

import { type ExitTarget, SHARE_TOLERANCE, totalSellPct, unsoldTargets } from "@/lib/core/trading/exits";
import type { OrderPlan, Trim } from "@/lib/core/trading/trades";
import type { Tx } from "@/lib/platform/db";
import type { Watch } from "@/lib/platform/generated/client";
import { type LevelState, rearmStops, replaceLevels } from "@/lib/risk/crossings";
import { exitsAfterBuy } from "@/lib/risk/exits-after-buy";
import { exitsAfterTarget } from "@/lib/risk/step-plan";
import { type AccountAsset, readLedgerBalances } from "../ledger/balances";
import { wasFoundFirst } from "../ledger/own-transactions";
import { lockExitPlan, type NewWatch } from "./exit-plans";
import { isExitDue, NEXT_VERSION, toLevelState, toWatchData } from "./watches";

export interface FilledBuy extends NewWatch {
  /** What one token cost. Null is unknown. */
  entryUsd: number | null;
  /** The base units that were bought. */
  amount: bigint;
  /** The run whose plan the buy carries out. */
  runId: string | null;
  plan: Pick<OrderPlan, "stopLossPct" | "tradePlan" | "held" | "replacesStopUsd">;
  reviewAt: string | null;
}

/**
 * Anchors a position's exit plan to a buy's fill price. A level that the buy does not name stays as it was, and so
 * does a tighter stop. A plan's second fill leaves its targets and review date. Call it before the fill is in the ledger.
 */
export async function anchorExitPlan(tx: Tx, held: AccountAsset, buy: FilledBuy): Promise<Watch> {
  const { entryUsd, amount, runId, plan, reviewAt, ...created } = buy;
  const { accountId, chain, asset: token } = held;
  const heldAmount = (await readLedgerBalances(tx, [held]))(held) ?? 0n;
  // A plan with nothing held is left from an earlier position, unless it was set on these very tokens.
  const hasPlan = heldAmount > 0n || (await wasFoundFirst(tx, held));
  if (!hasPlan) await tx.watch.deleteMany({ where: { accountId, chain, token } });
  const watch = await lockExitPlan(tx, held, created);

  const before = toLevelState(watch);
  const isSecondFill = runId !== null && runId === watch.runId;
  // If the position was sold while this buy was in flight, the stop that the buy was sized for still applies.
  const standingUsd = heldAmount > 0n ? before.stopUsd : (before.stopUsd ?? plan.held?.stopUsd ?? null);
  const kept = { ...before, stopUsd: standingUsd === plan.replacesStopUsd ? null : standingUsd };
  const exits = entryUsd
    ? exitsAfterBuy(kept, {
        fillUsd: entryUsd,
        share: heldAmount > 0n ? Number(amount) / Number(heldAmount + amount) : 1,
        stopLossPct: plan.stopLossPct,
        plan: isSecondFill ? null : plan.tradePlan,
      })
    : kept;
  const after = {
    ...exits,
    stopUsd: exits.stopUsd ?? before.stopUsd,
    reviewAt: (isSecondFill ? null : reviewAt) ?? before.reviewAt,
  };
  const state = rearmStops(replaceLevels(before, after), entryUsd);
  const exitOrderId = isExitDue(state) ? watch.exitOrderId : null;
  const data = { ...toWatchData(state), entryUsd, runId: runId ?? watch.runId, exitOrderId };
  return tx.watch.update({ where: { id: watch.id }, data });
}

/** Tells the plan that its targets at these prices were sold, which moves its stop if it had not moved yet. */
export async function markTargetsSold(
  tx: Tx,
  held: AccountAsset,
  pricesUsd: readonly number[],
): Promise<void> {
  const where = { accountId: held.accountId, chain: held.chain, token: held.asset };
  const [watch] = await tx.watch.updateManyAndReturn({ where, data: NEXT_VERSION });
  if (!watch) return;
  const before = toLevelState(watch);
  const isSold = ({ state, priceUsd }: ExitTarget): boolean =>
    state !== "sold" && pricesUsd.includes(priceUsd);
  const last = before.targets.findLast(isSold);
  if (!last) return;

  const targets = before.targets.map(
    (target): ExitTarget => (isSold(target) ? { ...target, state: "sold" } : target),
  );
  const state = levelsAfterSaleAt(last, before, targets);
  // A level that a paper position reached during this sale needs an order of its own.
  const exitOrderId = watch.exitOrderId && isExitDue(state) ? randomUUID() : null;
  await tx.watch.update({ where: { id: watch.id }, data: { ...toWatchData(state), exitOrderId } });
}

/**
 * Counts `amount` base units toward the target at `priceUsd`, which is sold once no more than `dust` of its share is
 * left. An order can end part-way, and a position can grow after it was placed. Call it before the fill is in the ledger.
 */
export async function countTowardTarget(
  tx: Tx,
  held: AccountAsset,
  priceUsd: number,
  { amount, dust }: Record<"amount" | "dust", bigint>,
): Promise<void> {
  const where = { accountId: held.accountId, chain: held.chain, token: held.asset };
  const [watch] = await tx.watch.updateManyAndReturn({ where, data: NEXT_VERSION });
  if (!watch) return;
  const state = toLevelState(watch);
  const unsold = unsoldTargets(state.targets);
  const target = unsold.find((each) => each.priceUsd === priceUsd);
  if (!target) return;

  const sold = state.targets.filter((each) => !unsold.includes(each));
  const heldAmount = (await readLedgerBalances(tx, [held]))(held) ?? amount;
  const pctOf = (units: bigint): number => ((100 - totalSellPct(sold)) * Number(units)) / Number(heldAmount);
  const sellPct = pctOf(amount);
  if (!(pctOf(amount + dust) < target.sellPct - SHARE_TOLERANCE))
    return markTargetsSold(tx, held, [priceUsd]);
  const targets: ExitTarget[] = [
    ...sold,
    { priceUsd, sellPct, state: "sold" },
    ...unsold.map((each) => (each === target ? { ...each, sellPct: each.sellPct - sellPct } : each)),
  ];
  const after = levelsAfterSaleAt(target, state, targets);
  await tx.watch.update({ where: { id: watch.id }, data: toWatchData(after) });
}

/** Any sale at a target shows that its price was reached, so it moves the stop if the watcher has not yet. */
function levelsAfterSaleAt(target: ExitTarget, before: LevelState, targets: ExitTarget[]): LevelState {
  const moved = target.state === "open" ? exitsAfterTarget(before, target.priceUsd) : before;
  return replaceLevels(before, { ...before, ...moved, targets });
}

/**
 * Sets the stop and the review date of what a trim leaves. A stop that was raised since the approval is not lowered.
 * One that the price has passed meanwhile is set all the same, and alerts.
 */
export async function planAfterTrim(
  tx: Tx,
  held: AccountAsset,
  { fromStopUsd, toStopUsd, reviewAt }: Trim & { reviewAt: string },
  created: NewWatch,
): Promise<void> {
  const watch = await lockExitPlan(tx, held, created);
  const before = toLevelState(watch);
  const isMoved = toStopUsd !== null && (before.stopUsd === fromStopUsd || toStopUsd > (before.stopUsd ?? 0));
  const state = replaceLevels(before, { ...before, stopUsd: isMoved ? toStopUsd : before.stopUsd, reviewAt });
  const exitOrderId = isExitDue(state) ? watch.exitOrderId : null;
  await tx.watch.update({ where: { id: watch.id }, data: { ...toWatchData(state), exitOrderId } });
}
