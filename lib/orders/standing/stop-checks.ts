import type { Tx } from "@/lib/platform/db";
import type { StandingOrder } from "@/lib/platform/generated/client";

export type StopCheck = Partial<Pick<StandingOrder, "peakUsd" | "pastStopAt" | "nextPollAt">>;

const UNFILLED = "unfilled";

/** An order no longer follows its plan, or what it sells is no longer held. Each alerts once. */
export type OutdatedMark = "outdated" | "unheld";

/** Notes what the watcher saw of the price. Once it is back above the stop, a later fall has its own alert. */
export async function recordStopCheck(
  tx: Tx,
  { id, alerted }: StandingOrder,
  check: StopCheck,
): Promise<void> {
  const rearmed = check.pastStopAt === null && { alerted: alerted.filter((each) => each !== UNFILLED) };
  await tx.standingOrder.updateMany({ where: { id, status: "open" }, data: { ...check, ...rearmed } });
}

/** Of these orders, marks those that are still open and have not had this alert, and says whether there were any. */
export async function claimOrderAlert(
  tx: Tx,
  orders: StandingOrder[],
  alert: typeof UNFILLED | OutdatedMark,
): Promise<boolean> {
  const { count } = await tx.standingOrder.updateMany({
    where: { id: { in: orders.map(({ id }) => id) }, status: "open", NOT: { alerted: { has: alert } } },
    data: { alerted: { push: alert } },
  });
  return count > 0;
}
