import { formatPct, formatUsd, plural } from "@/lib/core/format";
import { safeQuote } from "@/lib/core/monitoring/alerts";
import type { Need, NeedKind } from "@/lib/core/monitoring/brief";
import { nearestStop } from "@/lib/core/monitoring/watch";
import { DAY_MS } from "@/lib/core/time";
import type { PositionView } from "@/lib/core/trading/portfolio";
import { onChainTime } from "@/lib/market/clock";
import type { TokenUnlock, Watch } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";
import { conditionsOf } from "@/lib/portfolio/theses/theses";
import { tokenName } from "../alert-wording";
import { isReviewDue, WITH_REVIEW_STATE } from "../thesis/due-reviews";

/** A level within this much of the price is near, in percent. */
const NEAR_PCT = 3;

const UNLOCK_DAYS = 7;

/** Unlocks that add less to the supply than this, in percent over 30 days, are not mentioned. */
const MIN_UNLOCK_PCT = 0.5;

/** A smaller position is not worth a message. One with no price may be of any size. */
const DUST_USD = 5;

const MAX_CONDITION_LENGTH = 120;

/** What each position needs of its owner, from what the watcher last stored. */
export async function readPositionNeeds(
  session: Session,
  positions: readonly PositionView[],
): Promise<Need[]> {
  const { db, ownerId } = session;
  const sizeable = positions.filter(({ valueUsd }) => valueUsd === null || valueUsd >= DUST_USD);
  if (sizeable.length === 0) return [];
  const [watches, unlocks] = await Promise.all([
    db.watch.findMany({ where: { ownerId, accountId: { not: null } }, include: WITH_REVIEW_STATE }),
    db.tokenUnlock.findMany({ where: { ownerId } }),
  ]);

  async function needsOf({ account, token, priceUsd, protection, hidden }: PositionView): Promise<Need[]> {
    const isOwn = (row: Watch | TokenUnlock): boolean =>
      row.chain === token.chain && row.token === token.address;
    const watch = watches.find((row) => isOwn(row) && row.accountId === account.id);
    if (hidden && !watch) return [];
    const broken = watch?.thesis ? conditionsOf(watch.thesis).filter((condition) => condition.broken) : [];
    const isDue = watch && broken.length === 0 && (await isReviewDue(session, watch, { unlessTried: false }));
    const { now } = await onChainTime(session, token.chain);
    const findings: Record<Exclude<NeedKind, "decision" | "scan">, string[]> = {
      broken: broken.map(({ text }) => `“${safeQuote(text, MAX_CONDITION_LENGTH)}”`),
      level: watch ? nearLevels(watch, priceUsd) : [],
      review: isDue ? ["its review date has come."] : [],
      unprotected:
        protection?.status === "none"
          ? [protection.stopPct > 0 ? "part of it has no stop." : "it has no stop."]
          : [],
      unlock: dueUnlock(unlocks.find(isOwn), now()),
    };
    const name = `${tokenName(token)}, ${account.kind === "paper" ? "on paper" : "in a wallet"}`;
    const where = {
      path: `/portfolio?account=${account.id}`,
      ...(account.kind === "wallet" && { wallet: account.label }),
    };
    return Object.entries(findings).flatMap(([kind, texts]) =>
      texts.map((text) => ({ kind: kind as NeedKind, text: `${name}: ${text}`, ...where })),
    );
  }

  return (await Promise.all(sizeable.map(needsOf))).flat();
}

function nearLevels(watch: Watch, priceUsd: number | null): string[] {
  const stopUsd = nearestStop(watch);
  const levels = [
    { name: "stop", levelUsd: stopUsd, side: "above" },
    { name: "target", levelUsd: watch.targetUsd, side: "below" },
  ];
  if (priceUsd === null)
    return stopUsd && watch.problem ? ["it has no price, so its stop is not being checked."] : [];
  return levels.flatMap(({ name, levelUsd, side }) => {
    if (levelUsd === null) return [];
    const roomPct = (side === "above" ? 100 : -100) * (priceUsd / levelUsd - 1);
    const where = roomPct > 0 ? `${formatPct(roomPct)} ${side}` : "past";
    return roomPct <= NEAR_PCT
      ? `${formatUsd(priceUsd)} is ${where} its ${name} of ${formatUsd(levelUsd)}.`
      : [];
  });
}

function dueUnlock(unlock: TokenUnlock | undefined, now: Date): string[] {
  if (!unlock?.unlockAt || (unlock.sharePct ?? MIN_UNLOCK_PCT) < MIN_UNLOCK_PCT) return [];
  const days = (unlock.unlockAt.getTime() - now.getTime()) / DAY_MS;
  if (days < 0 || days > UNLOCK_DAYS) return [];
  const share =
    unlock.sharePct === null ? "" : ` ${formatPct(unlock.sharePct)} more supply unlocks within 30 days.`;
  return [`the next is ${days < 1 ? "within a day" : `in ${plural(Math.round(days), "day")}`}.${share}`];
}
