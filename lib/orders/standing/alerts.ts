import { sentences } from "@/lib/agents/markdown";
import { formatDecimal, formatDuration, formatUsd, splitDecimal } from "@/lib/core/format";
import { CHAINS, type Coin } from "@/lib/core/market/chains";
import { type AlertKind, safeSymbol } from "@/lib/core/monitoring/alerts";
import { sumUnits } from "@/lib/core/sum";
import { DAY_MS, MINUTE_MS } from "@/lib/core/time";
import { hasStop, isWaiting, standingKind, tradedCoin } from "@/lib/core/trading/standing-orders";
import { scaleUnits, unitsToDecimal } from "@/lib/core/units";
import { standingVenue } from "@/lib/execution/standing/registry";
import { remainingOf, type StandingRow, toTrackedOrder } from "@/lib/execution/standing/stored";
import { raiseAlert } from "@/lib/notifications/alerts";
import type { Tx } from "@/lib/platform/db";
import type { Platform } from "@/lib/platform/platform";
import type { ValuedFill } from "./follow-plan";

/** A cancel that has left funds with the venue for this long was given up half-way. */
const WITHDRAWAL_PATIENCE_MS = 10 * MINUTE_MS;

const CAUSES = { entry: "at its limit", target: "at its target", stop: "at its stop" };

/** `headline` follows the token's name. */
interface Wording {
  headline: string;
  body: string;
}

function amountOf(units: bigint, { symbol, decimals, multiplier }: Coin): string {
  const [shown] = splitDecimal(unitsToDecimal(scaleUnits(units, multiplier), decimals));
  return `${formatDecimal(shown)} ${safeSymbol(symbol)}`;
}

function alert(
  platform: Platform,
  tx: Tx,
  row: StandingRow,
  kind: AlertKind,
  wording: Wording,
): Promise<void> {
  const order = toTrackedOrder(row);
  const { chain } = order;
  const { address, symbol } = tradedCoin(order);
  return raiseAlert(platform, tx, {
    ownerId: row.account.ownerId,
    kind,
    title: `${safeSymbol(symbol)} on ${CHAINS[chain].name} ${wording.headline}`,
    body: wording.body,
    token: { chain, address, symbol },
    runId: row.runId,
    accountId: row.accountId,
  });
}

/** `row` already counts these fills. */
export function alertOnFills(
  platform: Platform,
  tx: Tx,
  row: StandingRow,
  fills: ValuedFill[],
): Promise<void> {
  const order = toTrackedOrder(row);
  const { side, input, output } = order;
  const { multiplier = 1 } = tradedCoin(order);
  const paid = amountOf(sumUnits(fills.map(({ amountIn }) => amountIn)), input);
  const received = amountOf(sumUnits(fills.map(({ amountOut }) => amountOut)), output);
  const { cause, priceUsd } = fills.at(-1) as ValuedFill;
  const left = remainingOf(row);
  return alert(platform, tx, row, "fill", {
    headline: `was ${left > 0n ? "partly " : ""}${side === "BUY" ? "bought" : "sold"} ${CAUSES[cause]}`,
    body: sentences(
      `Your order at ${standingVenue(row.venue).name} traded ${paid} for ${received}.`,
      priceUsd !== null &&
        `The ${fills.length > 1 ? "last " : ""}price was ${formatUsd(priceUsd / multiplier)}.`,
      left > 0n && isWaiting(row) && `It stays open for the other ${amountOf(left, input)}.`,
      side === "BUY" && "No order protects these tokens yet.",
    ),
  });
}

/** Tells the user once that an order is about to expire, has expired or failed, or has left funds with its venue. */
export async function alertOnState(platform: Platform, tx: Tx, row: StandingRow): Promise<void> {
  const due = dueAlert(row, platform.now());
  if (!due || row.alerted.includes(due.id)) return;
  await tx.standingOrder.update({ where: { id: row.id }, data: { alerted: { push: due.id } } });
  await alert(platform, tx, row, "order", due);
}

function dueAlert(row: StandingRow, now: Date): (Wording & { id: string }) | null {
  const { status, terms, input, held, expiresAt, actedAt } = toTrackedOrder(row);
  const { name } = standingVenue(row.venue);
  const subject = `Your ${standingKind(terms).toLowerCase()} at ${name}`;
  const stranded =
    held > 0n && `${name} still holds ${amountOf(held, input)}. Withdraw it on the Portfolio page.`;
  const exposed = hasStop(terms) && "No order sells these tokens if the price falls.";

  const leftMs = expiresAt.getTime() - now.getTime();
  const noticeMs = Math.min(DAY_MS, (expiresAt.getTime() - row.createdAt.getTime()) / 4);
  if (status === "open" && leftMs > 0 && leftMs <= noticeMs) {
    const body = sentences(
      `${subject} expires in ${formatDuration(leftMs)}.`,
      "To keep it, cancel it and place it again.",
    );
    return { id: "expiring", headline: "has an order that expires soon", body };
  }
  if (status === "expired") {
    const body = sentences(
      `${subject} expired with ${amountOf(remainingOf(row), input)} unfilled.`,
      exposed,
      stranded,
    );
    return {
      id: "expired",
      headline: `has an expired order${stranded ? " that still holds funds" : ""}`,
      body,
    };
  }
  if (status === "failed") {
    const body = sentences(`${subject} failed.`, row.problem, exposed, stranded);
    return { id: "failed", headline: "has an order that failed", body };
  }
  if (status === "cancelled" && stranded && now.getTime() - actedAt.getTime() > WITHDRAWAL_PATIENCE_MS) {
    const body = sentences(`${subject} was cancelled.`, exposed, stranded);
    return { id: "stranded", headline: "has a cancelled order that still holds funds", body };
  }
  return null;
}
