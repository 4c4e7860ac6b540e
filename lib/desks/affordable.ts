import { formatCap } from "@/lib/core/desks/budget";
import { estimateOf } from "@/lib/core/desks/desk";
import { ParleyError } from "@/lib/core/errors";
import { sum } from "@/lib/core/sum";
import type { Session } from "@/lib/platform/session";
import { runOutlook } from "./view";

/**
 * For runs that nobody watches. The budget would stop them anyway, but only after they had paid for steps that nobody is
 * there to continue.
 */
export async function assertAffordable(session: Session, deskId: string, runs = 1): Promise<void> {
  const outlook = await runOutlook(session, deskId);
  const estimate = estimateOf(outlook);
  if (!estimate) return;
  const { budget, today, name } = outlook;
  const { costUsd, tokens } = estimate;
  const [cap, each, perRun, leftToday] =
    costUsd === null
      ? (["dayTokens", tokens, budget.runTokens, budget.dayTokens - today.tokens] as const)
      : (["dayUsd", costUsd, budget.runUsd, budget.dayUsd - today.usd] as const);
  const owed = await readUnfinishedCost(session, deskId, cap, each);
  const [needed, left] = [each * runs, Math.min(perRun * runs, leftToday - owed)];
  if (needed === 0 || needed <= left) return;
  const kept = owed > 0 ? `, with ${formatCap(cap, owed)} kept for its unfinished runs` : "";
  throw new ParleyError(
    "budget_exceeded",
    `${runs === 1 ? "An analysis takes" : `${runs} analyses take`} about ${formatCap(cap, needed)}, and the budget of ${name} allows ${formatCap(cap, Math.max(0, left))} now${kept}. Raise it on the Desk page.`,
  );
}

/** What the desk's queued and running model runs have yet to spend, if each takes `each` in all. */
async function readUnfinishedCost(
  { db }: Session,
  deskId: string,
  cap: "dayUsd" | "dayTokens",
  each: number,
): Promise<number> {
  const spent = await db.$queryRaw<Record<typeof cap, number>[]>`
    SELECT coalesce(sum(usd), 0) AS "dayUsd", coalesce(sum(tokens), 0)::float8 AS "dayTokens"
    FROM runs LEFT JOIN spend ON run_id = runs.id AND settled
    WHERE runs.desk_id = ${deskId} AND status IN ('queued', 'running') AND jsonb_typeof(settings->'models') = 'object'
    GROUP BY runs.id`;
  return sum(spent.map((run) => Math.max(0, each - run[cap])));
}
