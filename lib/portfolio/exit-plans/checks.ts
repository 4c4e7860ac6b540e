// What the monitor's checks write to a watch. Each write is conditional, so that rounds may overlap.
import { isDeepStrictEqual } from "node:util";
import { HOUR_MS } from "@/lib/core/time";
import type { Db, Tx } from "@/lib/platform/db";
import type { Prisma, Watch } from "@/lib/platform/generated/client";
import type { LevelState } from "@/lib/risk/crossings";
import { NEXT_VERSION, toLevelState, toWatchData } from "./watches";

/** Fewer checks in a row without a price are a hiccup. */
const MISSES_TO_ALERT = 4;

/** What a price check may change. `levels` differ from the user's only where their plan says that a target moves them. */
export type PriceCheck = Partial<
  Pick<Watch, "priceUsd" | "checkedAt" | "unconfirmed" | "misses" | "problem">
> & {
  levels?: LevelState;
  depth?: Prisma.InputJsonValue;
};

type SafetyScan = { safety: Prisma.InputJsonValue; safetyTriedAt: Date; safetyCheckedAt?: Date };

/** False, with nothing written, if the watch has been edited or checked since it was read. */
export async function recordPriceCheck(
  tx: Tx,
  watch: Watch,
  { levels, ...check }: PriceCheck,
): Promise<boolean> {
  const { id, version } = watch;
  const isChanged = levels && !isDeepStrictEqual(levels, toLevelState(watch));
  const data = { ...(isChanged && toWatchData(levels)), ...check, ...NEXT_VERSION };
  return (await tx.watch.updateMany({ where: { id, version }, data })).count === 1;
}

/** Those that have been neither edited nor checked since they were read. */
export async function unchangedWatches(tx: Tx, watches: Watch[]): Promise<Watch[]> {
  const rows = await tx.$queryRaw<Pick<Watch, "id" | "version">[]>`
    SELECT id, version FROM watches WHERE id = ANY(${watches.map(({ id }) => id)})`;
  const versions = new Map(rows.map(({ id, version }) => [id, version]));
  return watches.filter(({ id, version }) => versions.get(id) === version);
}

/** False, with nothing written, if another scan was recorded since the watch was read. */
export async function recordSafetyScan(
  tx: Tx,
  { id, safetyTriedAt }: Watch,
  scan: SafetyScan,
): Promise<boolean> {
  return (await tx.watch.updateMany({ where: { id, safetyTriedAt }, data: scan })).count === 1;
}

/** Gives each watch that keeps getting no price, once for each outage. One that keeps dropping out is given once an hour. */
export function claimPriceOutages(tx: Tx, now: Date): Promise<Watch[]> {
  const before = [tx.watch.fields.checkedAt, new Date(now.getTime() - HOUR_MS)];
  return tx.watch.updateManyAndReturn({
    where: {
      misses: { gte: MISSES_TO_ALERT },
      OR: [{ blindAlertAt: null }, { AND: before.map((lt) => ({ blindAlertAt: { lt } })) }],
    },
    data: { blindAlertAt: now },
  });
}

/** For a position that is gone. A watch that has changed since it was read stays, as the token may have been bought again. */
export async function endWatch(tx: Tx, { id, version }: Watch): Promise<boolean> {
  return (await tx.watch.deleteMany({ where: { id, version } })).count === 1;
}

/** Marks paper positions for sale, by the ids of their watches. `orderId` is the id that each sale will have. */
export async function startPaperExits(tx: Tx, sales: { id: string; orderId: string }[]): Promise<void> {
  await tx.$executeRaw`
    UPDATE watches SET exit_order_id = sale."orderId"
    FROM json_to_recordset(${JSON.stringify(sales)}::json) AS sale (id text, "orderId" text)
    WHERE watches.id = sale.id`;
}

/**
 * Ends the watch of a paper position that was sold, or notes why it was not. Does nothing if the sale was called
 * off, or sold only a part.
 */
export async function finishPaperExit(
  db: Db,
  id: string,
  exitOrderId: string,
  problem?: string,
): Promise<void> {
  const where = { id, exitOrderId };
  await (problem ? db.watch.updateMany({ where, data: { problem } }) : db.watch.deleteMany({ where }));
}
