import { type AlertView, offersTicket, type UnreadAlerts } from "@/lib/core/monitoring/alerts";
import { storableText } from "@/lib/core/text";
import { sellPctAt } from "@/lib/core/trading/exits";
import { findAlert, toAlertSummary } from "@/lib/notifications/alerts";
import { toEntryView } from "@/lib/orders/entries/rows";
import { ORDER_INCLUDE, toOrderView } from "@/lib/orders/rows";
import type { Alert } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";
import { toAccountView } from "@/lib/portfolio/accounts";
import { toLevelState } from "@/lib/portfolio/exit-plans/watches";

const LATEST_UNREAD = 5;

/** Newest first. `before` is the id of the last alert on the page before. */
export async function listAlerts(
  session: Session,
  { limit, before, unread }: { limit: number; before?: string; unread?: boolean },
): Promise<AlertView[]> {
  const alerts = await session.db.alert.findMany({
    where: { ownerId: session.ownerId, ...(unread && { readAt: null }) },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
    take: limit,
    ...(before && { cursor: { id: storableText(before) }, skip: 1 }),
  });
  return alerts.length > 0 ? alerts.map(await alertViewer(session, alerts)) : [];
}

export async function readUnread(session: Session): Promise<UnreadAlerts> {
  const count = await session.db.alert.count({ where: { ownerId: session.ownerId, readAt: null } });
  if (count === 0) return { count, latest: [], tickets: [] };
  const [latest, tickets] = await Promise.all([
    listAlerts(session, { limit: LATEST_UNREAD, unread: true }),
    unreadTickets(session),
  ]);
  return { count, latest, tickets };
}

async function unreadTickets(session: Session): Promise<AlertView[]> {
  const { db, ownerId } = session;
  const held = await db.watch.findMany({
    where: { ownerId, accountId: { not: null } },
    select: { id: true },
  });
  const alerts = await db.alert.findMany({
    where: { ownerId, readAt: null, watchId: { in: held.map(({ id }) => id) } },
    orderBy: [{ createdAt: "desc" }, { id: "desc" }],
  });
  if (alerts.length === 0) return [];
  const toView = await alertViewer(session, alerts);
  const isStop = ({ kind }: Alert): number => Number(kind === "stop" || kind === "trail");
  const offered = alerts.filter((alert) => offersTicket(toView(alert))).sort((a, b) => isStop(b) - isStop(a));
  return [...Map.groupBy(offered, ({ watchId }) => watchId).values()].flatMap((own) =>
    own.slice(0, 1).map(toView),
  );
}

export async function readAlert(session: Session, id: string): Promise<AlertView> {
  const alert = await findAlert(session, id);
  return (await alertViewer(session, [alert]))(alert);
}

/** Reads what has become of the alerts' positions and prices. */
async function alertViewer({ db, ownerId }: Session, alerts: Alert[]): Promise<(alert: Alert) => AlertView> {
  const named = (field: "accountId" | "watchId" | "orderId" | "entryId") => ({
    id: { in: alerts.flatMap((alert) => alert[field] ?? []) },
  });
  const triggered = alerts.flatMap((alert) => (alert.levelUsd && toAlertSummary(alert).token?.address) || []);
  const [accounts, watches, orders, entries, priced] = await Promise.all([
    db.account.findMany({ where: named("accountId") }),
    db.watch.findMany({ where: named("watchId") }),
    db.order.findMany({ where: named("orderId"), include: ORDER_INCLUDE }),
    db.waitingEntry.findMany({ where: named("entryId"), include: { account: true } }),
    db.watch.findMany({
      where: { ownerId, token: { in: triggered }, priceUsd: { not: null }, checkedAt: { not: null } },
      select: { chain: true, token: true, priceUsd: true, checkedAt: true },
      orderBy: { checkedAt: "desc" },
    }),
  ]);
  return (alert) => {
    const [account = null] = accounts.filter(({ id }) => id === alert.accountId).map(toAccountView);
    const order = orders.find(({ id }) => id === alert.orderId);
    const watch = watches.find(({ id }) => id === alert.watchId);
    const entry = entries.find(({ id }) => id === alert.entryId);
    const position = account && {
      account,
      held: watch !== undefined,
      sellPct:
        watch && alert.targetsUsd.length > 0 ? sellPctAt(toLevelState(watch).targets, alert.targetsUsd) : 100,
      order: order ? toOrderView(order) : null,
    };
    const summary = toAlertSummary(alert);
    const latest = priced.find(
      ({ chain, token }) => chain === summary.token?.chain && token === summary.token.address,
    );
    const present =
      latest?.priceUsd && latest.checkedAt
        ? { priceUsd: latest.priceUsd, checkedAt: latest.checkedAt.toISOString() }
        : null;
    return {
      ...summary,
      read: alert.readAt !== null,
      trigger: alert.levelUsd ? { levelUsd: alert.levelUsd, present } : null,
      account,
      position: alert.watchId ? position : null,
      entry: entry ? toEntryView(entry) : null,
    };
  };
}
