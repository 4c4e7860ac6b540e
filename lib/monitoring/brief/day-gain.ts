import type { BriefTotals } from "@/lib/core/monitoring/brief";
import { before, DAY_MS, HOUR_MS } from "@/lib/core/time";
import type { Portfolio } from "@/lib/core/trading/portfolio";
import type { AccountView } from "@/lib/core/trading/trades";
import type { Session } from "@/lib/platform/session";
import { sumKnown } from "@/lib/portfolio/ledger/lots";

/** A snapshot stands for a moment up to this much later. */
const SNAPSHOT_SLACK_MS = 3 * HOUR_MS;

/**
 * What the accounts of one kind gained in 24 hours. Null unless each was valued lately, and at about this time
 * yesterday if it existed then.
 */
export async function readDayGain(
  { db, now }: Session,
  portfolio: Portfolio,
  kind: AccountView["kind"],
): Promise<Pick<BriefTotals, "dayGainUsd" | "hasNewWallet">> {
  const accounts =
    kind === "paper" ? portfolio.paperAccounts : portfolio.wallets.filter(({ hidden }) => !hidden);
  const today = now();
  const yesterday = before(today, DAY_MS);
  const rows = await db.$queryRaw<{ id: string; moment: Date; time: Date; gainUsd: number | null }[]>`
    SELECT id, moment, time, gain_usd AS "gainUsd"
    FROM unnest(${accounts.map(({ id }) => id)}::text[]) id,
      (VALUES (${today}::timestamptz), (${yesterday}::timestamptz)) asked (moment),
      LATERAL (SELECT * FROM snapshots WHERE account_id = id AND time <= moment ORDER BY time DESC LIMIT 1) last`;

  /** Undefined before the account's first snapshot. */
  function gainAt(accountId: string, moment: Date): number | null | undefined {
    const last = rows.find((row) => row.id === accountId && row.moment.getTime() === moment.getTime());
    return last && (last.time >= before(moment, SNAPSHOT_SLACK_MS) ? last.gainUsd : null);
  }
  const dayGainUsd = sumKnown(
    accounts.map(({ id }) => {
      const [to = null, from = 0] = [gainAt(id, today), gainAt(id, yesterday)];
      return to === null || from === null ? null : to - from;
    }),
  );
  const isNew = ({ id }: AccountView): boolean => gainAt(id, yesterday) === undefined;
  return { dayGainUsd, hasNewWallet: kind === "wallet" && dayGainUsd !== null && accounts.some(isNew) };
}
