import { assertUnchanged } from "@/lib/core/edits";
import { ParleyError } from "@/lib/core/errors";
import { canonicalAddress, type TokenRef } from "@/lib/core/market/tokens";
import {
  type Levels,
  type LevelsEdit,
  type PositionRef,
  savedLevels,
  type WatchView,
} from "@/lib/core/monitoring/watch";
import { onChainTime } from "@/lib/market/clock";
import { tryPrice } from "@/lib/market/prices/prices";
import type { Tx } from "@/lib/platform/db";
import type { Watch } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";
import { validateLevels, withLevels } from "@/lib/risk/edit-levels";
import { lockAccount } from "../accounts";
import { type AccountAsset, isHeld } from "../ledger/balances";
import { isExitDue, NEXT_VERSION, toLevelState, toWatchData, toWatchView } from "./watches";

export type NewWatch = Pick<Watch, "ownerId" | "symbol" | "createdAt">;

/** Null for a position that has no plan. */
export type PlanLookup = (position: PositionRef) => WatchView | null;

/** All of the owner's exit plans, in one query. */
export async function readExitPlans(session: Session): Promise<PlanLookup> {
  const watches = await session.db.watch.findMany({
    where: { ownerId: session.ownerId, accountId: { not: null } },
  });
  const plans = new Map(
    watches.map((watch) => [`${watch.accountId} ${watch.chain} ${watch.token}`, toWatchView(session, watch)]),
  );
  return ({ accountId, token }) => plans.get(`${accountId} ${token.chain} ${token.address}`) ?? null;
}

/** A position that was not bought here is watched from its first plan on. */
export function saveExitPlan(
  session: Session,
  position: PositionRef,
  levels: LevelsEdit,
): Promise<WatchView> {
  const { ownerId, now } = session;
  const { accountId, token } = position;
  const held = { accountId, chain: token.chain, asset: canonicalAddress(token.chain, token.address) };
  return saveLevels(session, token, levels, async (tx) => {
    const entry = await tx.ledgerEntry.findFirst({ where: { ...held, account: { ownerId } } });
    if (entry) await lockAccount(tx, accountId);
    if (!entry || !(await isHeld(tx, held))) {
      throw new ParleyError("not_found", "This account does not hold that token.");
    }
    return lockExitPlan(tx, held, { ownerId, symbol: entry.symbol, createdAt: now() });
  });
}

/**
 * Sets a held position's stop, its review date or both, and leaves the rest of its plan. Call it with the account
 * locked. Throws `bad_input` for a stop at or above `priceUsd`, or a date that has passed by `chainNow`.
 */
export async function moveStop(
  tx: Tx,
  held: AccountAsset,
  change: Partial<Pick<Levels, "stopUsd" | "reviewAt">>,
  { priceUsd, chainNow, ...created }: NewWatch & { priceUsd: number | null; chainNow: Date },
): Promise<Watch> {
  const watch = await lockExitPlan(tx, held, created);
  const before = toLevelState(watch);
  const { stopUsd = before.stopUsd, reviewAt = before.reviewAt } = change;
  const levels = { stopUsd, reviewAt, targetUsd: watch.targetUsd, trailPct: watch.trailPct };
  return writeLevels(tx, watch, levels, priceUsd, chainNow);
}

/** Creates the position's watch, or raises its version. */
export function lockExitPlan(
  tx: Tx,
  { accountId, chain, asset }: AccountAsset,
  created: NewWatch,
): Promise<Watch> {
  const position = { accountId, chain, token: asset };
  const where = { accountId_chain_token: position };
  return tx.watch.upsert({ where, create: { ...position, ...created }, update: NEXT_VERSION });
}

/** `lock` gives the watch, having raised its version. The levels are validated against the price as it is now. */
export async function saveLevels(
  session: Session,
  token: TokenRef,
  { seen, ...levels }: LevelsEdit,
  lock: (tx: Tx) => Promise<Watch>,
): Promise<WatchView> {
  const { now } = await onChainTime(session, token.chain);
  const price = await tryPrice(session, token);
  const saved = await session.db.$transaction(async (tx) => {
    const watch = await lock(tx);
    const what = watch.accountId ? "The exit plan" : "These price alerts";
    assertUnchanged(what, savedLevels(toWatchView(session, watch)), seen);
    return writeLevels(tx, watch, levels, price?.priceUsd ?? null, now());
  });
  return toWatchView(session, saved);
}

function writeLevels(tx: Tx, watch: Watch, levels: Levels, nowUsd: number | null, now: Date): Promise<Watch> {
  const priceUsd = nowUsd ?? watch.priceUsd;
  const before = toLevelState(watch);
  validateLevels(before, levels, priceUsd, now);
  const state = withLevels(before, levels, priceUsd);
  // Moving the level that a paper position is about to be sold at calls the sale off.
  const exitOrderId = isExitDue(state) ? watch.exitOrderId : null;
  return tx.watch.update({
    where: { id: watch.id },
    data: { ...toWatchData(state), exitOrderId, unconfirmed: [] },
  });
}

/** When the account's stop or trailing stop on the token was last reached, by the clock of the token's chain. */
export async function lastStopAt(tx: Tx, { accountId, token }: PositionRef): Promise<Date | null> {
  const { chain, address } = token;
  // A placed stop can sell before the watcher sees the price, or while Parley is off.
  const [{ time }] = await tx.$queryRaw<[{ time: Date | null }]>`
    SELECT max(time) AS time FROM (
      SELECT account_id, chain, token, hit_at AS time FROM stop_hits
      UNION ALL
      SELECT account_id, chain, token, time FROM standing_transactions JOIN standing_orders ON id = order_id
      WHERE cause = 'stop') stops
    WHERE account_id = ${accountId} AND chain = ${chain} AND token = ${address}`;
  return time;
}
