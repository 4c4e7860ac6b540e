import { randomUUID } from "node:crypto";
import { sentences } from "@/lib/agents/markdown";
import { formatPct } from "@/lib/core/format";
import { sellPctAt } from "@/lib/core/trading/exits";
import { standingVenue } from "@/lib/execution/standing/registry";
import { WAITING } from "@/lib/execution/standing/stored";
import { type NewAlert, raiseAlerts } from "@/lib/notifications/alerts";
import { endEntries } from "@/lib/orders/entries/end-entries";
import { IS_OPEN_ENTRY } from "@/lib/orders/entries/rows";
import type { Tx } from "@/lib/platform/db";
import type { Account, Watch } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import { startPaperExits } from "@/lib/portfolio/exit-plans/checks";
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

/** A check, and what it found. */
export interface Finding extends WatchCheck {
  reasons: AlertReason[];
  frozen?: boolean;
}

/** What follows from a finding. */
interface Outcome extends Finding {
  /** The reason that heads the alert. */
  first: AlertReason;
  /** Absent for the watchlist. */
  account: Account | undefined;
  /** Set when a stop or a target was reached at a confirmed price. */
  exit: "stop" | "target" | null;
  /** The id that the position's sale will have. */
  orderId: string;
}

/**
 * Makes one alert of all that each check found, and marks a paper position for sale if it reached a price level.
 * Call it in the transaction that records the checks.
 */
export async function raiseWatchAlerts(tx: Tx, findings: Finding[]): Promise<void> {
  const outcomes = await toOutcomes(tx, findings);
  if (!outcomes[0]) return;
  const exits = outcomes.filter(({ exit, account }) => exit && account);
  await startPaperExits(
    tx,
    exits.flatMap(({ account, watch, orderId }) =>
      account?.kind === "paper" ? { id: watch.id, orderId } : [],
    ),
  );
  await tx.stopHit.createMany({
    data: exits.flatMap(({ exit, watch, chainNow }) =>
      exit === "stop" ? { ...positionOf(watch), hitAt: chainNow } : [],
    ),
  });
  const withEntryEnded = await endWaitingEntries(tx, exits);
  const alerts: NewAlert[] = [];
  for (const outcome of outcomes) alerts.push(await toAlert(tx, outcome, withEntryEnded.includes(outcome)));
  await raiseAlerts(outcomes[0].platform, tx, alerts);
}

/** Leaves out the findings that have nothing to say. */
async function toOutcomes(tx: Tx, findings: Finding[]): Promise<Outcome[]> {
  const found = findings.filter(({ reasons }) => reasons.length > 0);
  const ids = found.flatMap(({ watch }) => watch.accountId ?? []);
  const accounts = ids.length > 0 ? await tx.account.findMany({ where: { id: { in: ids } } }) : [];
  const outcomes: Outcome[] = [];
  for (const finding of found) {
    const { ownerId, accountId, chain, token, exitOrderId } = finding.watch;
    const isAlsoHeld =
      !accountId &&
      (await tx.watch.count({ where: { ownerId, chain, token, accountId: { not: null } } })) > 0;
    const reasons = finding.reasons.filter((reason) => !(isAlsoHeld && isAboutToken(reason)));
    const [first] = reasons;
    if (!first) continue;
    const certain = reasons.filter(({ alertOnly }) => !alertOnly);
    const isAtTarget = certain.some(({ kind }) => kind === "target");
    const exit = certain.some(isStop) ? "stop" : isAtTarget ? "target" : null;
    const account = accounts.find(({ id }) => id === accountId);
    outcomes.push({ ...finding, reasons, first, account, exit, orderId: exitOrderId ?? randomUUID() });
  }
  return outcomes;
}

/** A stop or a target ends the entry that waits to add to the position. Gives the exits that ended one. */
async function endWaitingEntries(tx: Tx, exits: Outcome[]): Promise<Outcome[]> {
  const waiting = await tx.waitingEntry.findMany({
    where: { token: { in: exits.map(({ watch }) => watch.token) }, ...IS_OPEN_ENTRY },
    select: { token: true },
  });
  const note = "The position reached its stop or a target first.";
  const ended: Outcome[] = [];
  for (const exit of exits.filter(({ watch }) => waiting.some(({ token }) => token === watch.token)))
    if ((await endEntries(tx, positionOf(exit.watch), "cancelled", note)).length > 0) ended.push(exit);
  return ended;
}

async function toAlert(tx: Tx, outcome: Outcome, isEntryEnded: boolean): Promise<NewAlert> {
  const { watch, reasons, first, frozen, account, exit, orderId } = outcome;
  const isWallet = account?.kind === "wallet";
  const targetsUsd = reasons.some(isStop) ? [] : (first.targetsUsd ?? []);
  const sellPct = sellPctAt(toLevelState(watch).targets, targetsUsd) ?? 100;
  const paperSale = exit && account?.kind === "paper" && (sellPct < 100 ? "paperPart" : "paperExit");
  const placedBuy =
    exit &&
    isWallet &&
    (await tx.standingOrder.findFirst({ where: { ...positionOf(watch), side: "BUY", ...WAITING } }));
  const body = sentences(
    ...reasons.map(({ detail }) => detail),
    account && sellPct < 100 && `The plan sells ${formatPct(sellPct)} of what is held.`,
    (isWallet && !frozen && (await placedNextStep(tx, watch, first.kind))) ||
      NEXT_STEP[frozen ? "frozen" : paperSale || (account?.kind ?? "watchlist")],
    isEntryEnded && "Its waiting entry is cancelled.",
    placedBuy &&
      `A limit buy of it is still an order at ${standingVenue(placedBuy.venue).name}: cancel it, or it may yet buy.`,
  );
  return {
    ownerId: watch.ownerId,
    kind: first.kind,
    title: `${watchName(watch)} ${first.headline}`,
    body,
    token: watchToken(watch),
    levelUsd: first.levelUsd,
    ...(account && { accountId: account.id, watchId: watch.id, orderId, targetsUsd }),
  };
}

/** Only for the watch of a position. */
function positionOf({ accountId, chain, token }: Watch): Required<WatchScope> {
  return { accountId: accountId as string, chain, token };
}
