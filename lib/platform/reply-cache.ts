import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { untilAborted } from "@/lib/core/abort";
import { storableText } from "@/lib/core/text";
import { before, type Clock, DAY_MS } from "@/lib/core/time";
import { batchedOn } from "./batch";
import type { Db } from "./db";
import type { CachePolicy, HttpReply, HttpRequest } from "./http";

/** The process that makes a call locks its cache row. The lock is short and renewed, in case it dies. */
const LOCK_MS = 1500;
const POLL_MS = 40;

/** No reply is reused for longer. */
const RETENTION_MS = DAY_MS;

/** This process's own calls, by key. Each resolves when its call has ended, so waiting for one needs no polling. */
const callsUnderWay = new WeakMap<Db, Map<string, Promise<void>>>();

/** A fresh enough reply from the cache, from an identical call under way in any process, or else from `send`. */
export async function cachedReply(
  db: Db,
  request: HttpRequest,
  { ttlMs, validate }: CachePolicy,
  send: () => Promise<HttpReply>,
): Promise<HttpReply> {
  const { urgent, signal } = request;
  const key = keyOf(request);
  const since = new Date(Date.now() - ttlMs);
  const ownCalls = callsUnderWay.get(db) ?? new Map<string, Promise<void>>();
  callsUnderWay.set(db, ownCalls);
  for (;;) {
    const stored = await storedReply(db, request, key, since);
    if (stored) return stored;
    // The call under way may be waiting for its rate limit, and a sell must not wait behind it.
    if ((await tryLock(db, key, since)) || urgent) break;
    await untilAborted(ownCalls.get(key) ?? sleep(POLL_MS), signal);
  }
  const ended = Promise.withResolvers<void>();
  ownCalls.set(key, ended.promise);

  // A lock that cannot be renewed or released simply lapses.
  const holdFor = (ms: number): Promise<unknown> =>
    db.cachedReply
      .updateMany({ where: { key }, data: { claimedUntil: new Date(Date.now() + ms) } })
      .catch(() => null);
  const renewal = setInterval(holdFor, LOCK_MS / 3, LOCK_MS);
  try {
    const reply = await send().finally(() => clearInterval(renewal));
    const text = storableText(validate(reply));
    const data = { status: reply.status, body: text, fetchedAt: reply.time, claimedUntil: reply.time };
    await db.cachedReply.updateMany({ where: { key }, data });
    return { ...reply, text };
  } catch (error) {
    await holdFor(0);
    throw error;
  } finally {
    ownCalls.delete(key);
    ended.resolve();
  }
}

/**
 * Always calls `send`, and stores its reply. If that fails, the last stored reply stands in, however old it is:
 * the caller must look at its `time`.
 */
export async function refreshedReply(
  db: Db,
  request: HttpRequest,
  { validate }: CachePolicy,
  send: () => Promise<HttpReply>,
): Promise<HttpReply> {
  const key = keyOf(request);
  let reply: HttpReply;
  try {
    const sent = await send();
    reply = { ...sent, text: storableText(validate(sent)) };
  } catch (error) {
    const last = await lastReply(db, request);
    if (last) return last;
    throw error;
  }
  const data = { status: reply.status, body: reply.text, fetchedAt: reply.time, claimedUntil: reply.time };
  await db.cachedReply.upsert({
    where: { key },
    create: { key, ...data },
    update: data,
    select: { key: true },
  });
  return reply;
}

/** The reply that was last stored for a request, however old it is. */
export function lastReply(db: Db, request: HttpRequest): Promise<HttpReply | null> {
  return storedReply(db, request, keyOf(request), new Date(0));
}

function keyOf({ url, headers, json }: HttpRequest): string {
  return hash("sha256", JSON.stringify([url, headers, json]));
}

async function storedReply(
  db: Db,
  { service }: HttpRequest,
  key: string,
  since: Date,
): Promise<HttpReply | null> {
  const reply = await readStored(db, { key, since });
  return reply.time && { ...reply, service };
}

/** A dossier asks for some 25 replies at once. */
const readStored = batchedOn(
  (db: Db, wanted: { key: string; since: Date }[]) =>
    db.$queryRaw<(Omit<HttpReply, "service"> | { time: null })[]>`
    SELECT status, coalesce(body, '') AS text, fetched_at AS time
    FROM unnest(${wanted.map(({ key }) => key)}::text[], ${wanted.map(({ since }) => since.toISOString())}::timestamptz[])
      WITH ORDINALITY AS wanted (key, since, place)
    LEFT JOIN cached_replies ON cached_replies.key = wanted.key AND fetched_at > since
    ORDER BY place`,
);

async function tryLock(db: Db, key: string, since: Date): Promise<boolean> {
  const now = new Date();
  const claimed = await db.$executeRaw`
    INSERT INTO cached_replies AS old (key, claimed_until) VALUES (${key}, ${new Date(now.getTime() + LOCK_MS)})
    ON CONFLICT (key) DO UPDATE SET claimed_until = EXCLUDED.claimed_until
    WHERE old.claimed_until <= ${now} AND (old.fetched_at IS NULL OR old.fetched_at <= ${since})`;
  return claimed > 0;
}

export async function pruneReplies({ db, now }: { db: Db; now: Clock }): Promise<void> {
  await db.cachedReply.deleteMany({ where: { claimedUntil: { lt: before(now(), RETENTION_MS) } } });
}
