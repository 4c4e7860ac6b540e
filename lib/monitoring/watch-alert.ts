import { randomUUID } from "node:crypto";
import { formatPct } from "@/lib/core/format";
import { sellPctAt } from "@/lib/core/trading/exits";
import { standingVenue } from "@/lib/execution/standing/registry";
import { WAITING } from "@/lib/execution/standing/stored";
import { raiseAlert } from "@/lib/notifications/alerts";
import { endEntries } from "@/lib/orders/entries/end-entries";
import type { Tx } from "@/lib/platform/db";
import type { Watch } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import { startPaperExit } from "@/lib/portfolio/exit-plans/checks";
import { toLevelState, type WatchScope, watchToken } from "@/lib/portfolio/exit-plans/watches";
import { type AlertReason, NEXT_STEP, watchName } from "./alert-wording";
import { placedNextStep } from "./placed-next-step";

const isStop = ({ kind }: AlertReason): boolean => kind === "stop" || kind === "trail";

/** These are about the token and not about a level, so a position's alert says it for the watchlist too. */
const isAboutToken = ({ kind }: AlertReason): boolean => kind === "liquidity" || kind === "safety";

/** One check of one watch. */
export interface WatchCheck {
  platform: Platform;
  watch: Watch;
  /** The time on the clock of the token's chain. */
  chainNow: Date;
}

/**
 * Makes one alert of all that a check found, and marks a paper position for sale if it reached a price level.
 * Call it in the transaction that records the check.
 */
export async function raiseWatchAlert(
  tx: Tx,
  { platform, watch, chainNow }: WatchCheck,
  found: AlertReason[],
  frozen = false,
): Promise<void> {
  if (found.length === 0) return;
  const { id: watchId, ownerId, accountId, chain, token } = watch;
  const isAlsoHeld =
    !accountId && (await tx.watch.count({ where: { ownerId, chain, token, accountId: { not: null } } })) > 0;
  const reasons = found.filter((reason) => !(isAlsoHeld && isAboutToken(reason)));
  const [first] = reasons;
  if (!first) return;

  const account = accountId ? await tx.account.findUniqueOrThrow({ where: { id: accountId } }) : null;
  const certain = reasons.filter(({ alertOnly }) => !alertOnly);
  const isExit = certain.some((reason) => isStop(reason) || reason.kind === "target");
  const isWallet = account?.kind === "wallet";
  const exits = isExit && account?.kind === "paper";
  const targetsUsd = reasons.some(isStop) ? [] : (first.targetsUsd ?? []);
  const sellPct = sellPctAt(toLevelState(watch).targets, targetsUsd) ?? 100;
  const paperSale = sellPct < 100 ? "paperPart" : "paperExit";
  const orderId = watch.exitOrderId ?? randomUUID();
  if (exits) await startPaperExit(tx, watch, orderId);
  if (accountId && certain.some(isStop))
    await tx.stopHit.create({ data: { accountId, chain, token, hitAt: chainNow } });

  await raiseAlert(platform, tx, {
    ownerId,
    kind: first.kind,
    title: `${watchName(watch)} ${first.headline}`,
    body: [
      ...reasons.map(({ detail }) => detail),
      ...(account && sellPct < 100 ? [`The plan sells ${formatPct(sellPct)} of what is held.`] : []),
      (isWallet && !frozen && (await placedNextStep(tx, watch, first.kind))) ||
        NEXT_STEP[frozen ? "frozen" : exits ? paperSale : (account?.kind ?? "watchlist")],
      ...(accountId && isExit ? await endWaitingBuys(tx, { accountId, chain, token }, isWallet) : []),
    ].join(" "),
    token: watchToken(watch),
    levelUsd: first.levelUsd,
    ...(accountId && { accountId, watchId, orderId, targetsUsd }),
  });
}

/** A stop or a target ends the entry that waits to add to the position, but no order at a venue. Gives what to tell the user. */
async function endWaitingBuys(tx: Tx, position: Required<WatchScope>, isWallet: boolean): Promise<string[]> {
  const ended = await endEntries(
    tx,
    position,
    "cancelled",
    "The position reached its stop or a target first.",
  );
  const placed =
    isWallet && (await tx.standingOrder.findFirst({ where: { ...position, side: "BUY", ...WAITING } }));
  return [
    ...(ended.length > 0 ? ["Its waiting entry is cancelled."] : []),
    ...(placed
      ? [
          `A limit buy of it is still an order at ${standingVenue(placed.venue).name}: cancel it, or it may yet buy.`,
        ]
      : []),
  ];
}
