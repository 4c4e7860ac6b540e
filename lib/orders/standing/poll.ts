import { isParleyError, toProblem } from "@/lib/core/errors";
import { sumUnits } from "@/lib/core/sum";
import { MINUTE_MS } from "@/lib/core/time";
import { isWaiting } from "@/lib/core/trading/standing-orders";
import { standingVenue } from "@/lib/execution/standing/registry";
import { STANDING_INCLUDE, type StandingRow, toTrackedOrder } from "@/lib/execution/standing/stored";
import type { StandingReport } from "@/lib/execution/standing/venue";
import { toJson } from "@/lib/platform/db";
import type { Platform } from "@/lib/platform/platform";
import { lockAccount } from "@/lib/portfolio/accounts";
import { alertOnState } from "./alerts";
import { syncWaitingEntry } from "./follow-plan";
import { postTransactions, readGasPrice } from "./post-transactions";

/** How often a worker looks for orders that are due. */
export const STANDING_TICK_MS = 1000;

const MIN_PAUSE_MS = 1000;
const WAITING_PAUSE_MS = 20_000;
/** For an order that has ended, and that the chain could still change. */
const ENDED_PAUSE_MS = 5 * MINUTE_MS;

/** An order whose poll died with its worker is due again after this long. */
const LEASE_MS = 15_000;

/** The periodic job. Its schedule is in the orders' own rows, so it outlives a restart and any number of workers may run it. */
export async function pollDueStandingOrders(platform: Platform, signal?: AbortSignal): Promise<void> {
  const { db, now } = platform;
  const due = await db.standingOrder.findMany({
    where: { nextPollAt: { lte: now() } },
    orderBy: { nextPollAt: "asc" },
    select: { id: true, chain: true, nextPollAt: true },
  });
  // The chains at once, and on each one order at a time, which a public node can bear.
  await Promise.all(
    [...Map.groupBy(due, ({ chain }) => chain).values()].map(async (orders) => {
      for (const { id, nextPollAt } of orders) {
        if (signal?.aborted) return;
        const data = { nextPollAt: new Date(now().getTime() + LEASE_MS) };
        const { count } = await db.standingOrder.updateMany({ where: { id, nextPollAt }, data });
        if (count === 1) await pollStandingOrder(platform, id);
      }
    }),
  );
}

/** Asks the order's venue what the chain shows, and applies that. A failure is noted on the order and changes nothing else. */
export async function pollStandingOrder(platform: Platform, id: string): Promise<void> {
  const { db, log, now } = platform;
  const row = await db.standingOrder.findUniqueOrThrow({ where: { id }, include: STANDING_INCLUDE });
  if (row.nextPollAt === null) return;
  try {
    await applyReport(platform, row, await standingVenue(row.venue).poll(platform, toTrackedOrder(row)));
  } catch (err) {
    if (!isParleyError(err)) log.error({ err, orderId: id }, "Could not poll a standing order");
    const problem = `Parley could not look it up, and keeps trying. ${toProblem(err).message}`;
    const data = { problem, nextPollAt: nextPollAt(row, now()) };
    await db.standingOrder.updateMany({ where: { id, version: row.version }, data });
  }
}

async function applyReport(platform: Platform, row: StandingRow, report: StandingReport): Promise<void> {
  const { id, accountId, version } = row;
  const { status, held } = report;
  const known = toTrackedOrder(row);
  const fresh = report.transactions
    .filter(({ signature }) => !known.posted.includes(signature))
    .map((transaction) => ({ height: report.height, ...transaction }));
  const gasUsd = await readGasPrice(platform, known.chain, fresh);
  const now = platform.now();

  await platform.db.$transaction(async (tx) => {
    await lockAccount(tx, accountId);
    const [updated] = await tx.standingOrder.updateManyAndReturn({
      where: { id, version },
      data: {
        status,
        version: version + 1,
        filledIn: `${known.filledIn + sumUnits(fresh.map(({ amountIn }) => amountIn))}`,
        held: `${held}`,
        height: fresh.length > 0 || held !== known.held ? report.height : undefined,
        venueState: report.venueState && toJson(report.venueState),
        problem: report.problem ?? (status === "failed" ? row.problem : null),
        polledAt: now,
        nextPollAt: report.final ? null : nextPollAt({ ...row, status }, now, report.unsettled),
      },
    });
    // The user or another worker changed it meanwhile, and it is polled again.
    if (!updated) return;
    const order = { ...row, ...updated };
    await postTransactions(platform, tx, order, fresh, gasUsd);
    if (status !== row.status || fresh.length > 0) await syncWaitingEntry(tx, order);
    await alertOnState(platform, tx, order);
  });
}

/** Soon after the user acted, who is then waiting for the outcome, and less often as that recedes. */
function nextPollAt(order: Pick<StandingRow, "status" | "actedAt">, now: Date, unsettled = false): Date {
  const longest = isWaiting(order) || unsettled ? WAITING_PAUSE_MS : ENDED_PAUSE_MS;
  const pauseMs = Math.min((now.getTime() - order.actedAt.getTime()) / 5, longest);
  return new Date(now.getTime() + Math.max(MIN_PAUSE_MS, pauseMs));
}
