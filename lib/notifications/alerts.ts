import { randomUUID } from "node:crypto";
import { z } from "zod";
import { ParleyError } from "@/lib/core/errors";
import { type ChainId, isChainId } from "@/lib/core/market/chains";
import type { AlertKind, AlertSummary } from "@/lib/core/monitoring/alerts";
import { storableText } from "@/lib/core/text";
import { type Tx, toJson } from "@/lib/platform/db";
import type { Alert } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";
import { LOCAL_OWNER, type Session } from "@/lib/platform/session";
import { channelsInUse } from "./channels";

export interface NewAlert extends Pick<AlertSummary, "kind" | "title" | "body"> {
  ownerId: string;
  token?: NonNullable<AlertSummary["token"]>;
  runId?: string | null;
  accountId?: string;
  watchId?: string;
  orderId?: string;
  targetsUsd?: number[];
  levelUsd?: number;
  entryId?: string;
}

/** Puts an alert in the inbox and queues its deliveries, in the transaction that records its cause. */
export function raiseAlert(platform: Platform, tx: Tx, alert: NewAlert): Promise<void> {
  return raiseAlerts(platform, tx, [alert]);
}

export async function raiseAlerts(
  { config, queue, now }: Platform,
  tx: Tx,
  alerts: NewAlert[],
): Promise<void> {
  const raised = await tx.alert.createManyAndReturn({
    data: alerts.map(({ token, body, ...rest }) => ({
      ...rest,
      body: storableText(body),
      token: token && toJson(token),
      createdAt: now(),
    })),
    select: { id: true, ownerId: true },
  });
  // The channels are the server's, and so belong to whoever runs it.
  for (const { id: alertId } of raised.filter(({ ownerId }) => ownerId === LOCAL_OWNER)) {
    for (const { id } of channelsInUse(config.env))
      await queue.send("deliver", { alertId, channel: id, failures: 0 }, { tx });
  }
}

/** A damaged token reads as none, so that the alert still shows and its sell ticket sells nothing. */
const AlertToken = z
  .object({
    chain: z.custom<ChainId>((chain) => typeof chain === "string" && isChainId(chain)),
    address: z.string(),
    symbol: z.string(),
  })
  .nullable()
  .catch(null);

export function toAlertSummary({ id, kind, title, body, token, runId, createdAt }: Alert): AlertSummary {
  return {
    id,
    kind: kind as AlertKind,
    title,
    body,
    token: AlertToken.parse(token),
    runId,
    createdAt: createdAt.toISOString(),
  };
}

/** One alert, or with `andOlder` all up to it, which leaves out any that the user has not been shown. */
export async function markRead(session: Session, id: string, andOlder = false): Promise<void> {
  const { ownerId, createdAt } = await findAlert(session, id);
  await session.db.alert.updateMany({
    where: { ownerId, readAt: null, ...(andOlder ? { createdAt: { lte: createdAt } } : { id }) },
    data: { readAt: session.now() },
  });
}

export async function findAlert({ db, ownerId }: Session, id: string): Promise<Alert> {
  const alert = await db.alert.findUnique({ where: { id: storableText(id), ownerId } });
  if (!alert) throw new ParleyError("not_found", "There is no such alert.");
  return alert;
}

/** Gives the alert a new order id in place of `orderId`, whose order no longer fits. Of two callers, one does. */
export async function renewOrderId({ db }: Session, id: string, orderId: string): Promise<void> {
  await db.alert.updateMany({ where: { id, orderId }, data: { orderId: randomUUID() } });
}

export async function deleteAlerts(tx: Tx, ids: string[]): Promise<void> {
  await tx.alert.deleteMany({ where: { id: { in: ids } } });
}

/** Takes the links to deleted runs off their alerts. */
export async function unlinkAlerts(tx: Tx, runIds: string[]): Promise<void> {
  await tx.alert.updateMany({ where: { runId: { in: runIds } }, data: { runId: null } });
}
