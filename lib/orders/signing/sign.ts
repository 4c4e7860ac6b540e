import { ParleyError } from "@/lib/core/errors";
import { QUOTE_TTL_MS } from "@/lib/core/trading/trades";
import type { CheckedRequest } from "@/lib/core/trading/wallets";
import { assertNotHalted } from "@/lib/desks/halt";
import type { PendingTransaction } from "@/lib/execution/executor";
import { type Tx, toJson } from "@/lib/platform/db";
import type { Attempt, Order } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";
import { lockAccount } from "@/lib/portfolio/accounts";
import { executorOf, findAttempt, holdsOrder, isReplaceable, syncOrder } from "../attempts";
import { queuePoll, trackAttempt } from "../settlement/poll";
import { broadcastAttempt } from "../settlement/settle";
import { recordImpactConsent } from "./consent";
import { recheckSafety } from "./recheck-safety";
import { assertSignable, findCompeting } from "./signable";

/** The page counts a quote's age from when it arrived, and the server from when it was asked for. */
const QUOTE_GRACE_MS = 20_000;

const stale = (): ParleyError => new ParleyError("wrong_state", "This quote is out of date. Get a new one.");

/**
 * Gives out a checked transaction for the wallet. Where the wallet sends by itself, the attempt is tracked
 * from here on, whatever the browser does next. `retry` is the user's wish to replace what is in flight, and
 * `acknowledged` holds the quote's warnings that they accepted, word for word.
 */
export async function requestSignature(
  session: Session,
  attemptId: string,
  retry = false,
  acknowledged: string[] = [],
): Promise<CheckedRequest> {
  const { db, now } = session;
  const attempt = await findAttempt(session, attemptId);
  const age = now().getTime() - attempt.createdAt.getTime();
  if (attempt.status !== "prepared" || age > QUOTE_TTL_MS + QUOTE_GRACE_MS) throw stale();

  const executor = executorOf(session, attempt);
  async function checkOrder(id: string): Promise<void> {
    const order = await db.order.findUniqueOrThrow({ where: { id } });
    await Promise.all([
      recordImpactConsent(db, order, attempt, acknowledged),
      recheckSafety(session, order),
      // Where Parley sends, `submitWalletResult` checks again under the lock. So this need not come last.
      !executor.walletSends && assertOrderTakes(db, order, attempt, now(), retry),
    ]);
  }
  const [asked] = await Promise.all([
    executor.requestSignature(attempt.payload),
    attempt.orderId && checkOrder(attempt.orderId),
  ]);
  const { request } = asked;
  if ("payload" in asked) {
    const { count } = await db.attempt.updateMany({
      where: { id: attemptId, status: "prepared" },
      data: { payload: toJson(asked.payload) },
    });
    if (count === 0) throw stale();
    return request;
  }
  await db.$transaction(async (tx) => {
    await lockAccount(tx, attempt.accountId);
    await assertCanSend(tx, attempt, now(), retry);
    await markSubmitted(session, tx, attempt, asked.pending);
  });
  return request;
}

/**
 * Takes what the wallet returned: a signed transaction, or the hash of one that it sent. A signed one and the job that
 * tracks it are stored before it is broadcast, so that no crash can leave a trade that Parley does not know of.
 */
export async function submitWalletResult(session: Session, attemptId: string, result: string): Promise<void> {
  const { db, now } = session;
  const attempt = await findAttempt(session, attemptId);

  if (attempt.nonce !== null) return recordHash(session, attempt, result);
  if (attempt.status !== "prepared") return;

  await assertCanSend(db, attempt, now());
  const pending = await executorOf(session, attempt).accept(attempt.payload, result);
  const sent = await db.$transaction(async (tx) => {
    await lockAccount(tx, attempt.accountId);
    await assertCanSend(tx, attempt, now());
    const { signature } = pending;
    if (signature && (await tx.attempt.count({ where: { accountId: attempt.accountId, signature } }))) {
      throw new ParleyError("wrong_state", "This transaction was already sent once. Get a new quote.");
    }
    return markSubmitted(session, tx, attempt, pending);
  });
  await broadcastAttempt(session, sent);
}

/** The hash only tells Parley where to search. */
async function recordHash(session: Session, attempt: Attempt, hash: string): Promise<void> {
  const { id, accountId, orderId, payload } = attempt;
  const accepted = await executorOf(session, attempt).accept(payload, hash);
  await session.db.$transaction(async (tx) => {
    await lockAccount(tx, accountId);
    await tx.attempt.update({ where: { id }, data: { payload: toJson(accepted.payload) } });
    // A prompt can stay open after its nonce is gone, and a wallet that picks its own then sends it all the same.
    await tx.attempt.updateMany({
      where: { id, status: { in: ["requested", "declined", "replaced"] } },
      data: { status: "sent", error: null, settledAt: null },
    });
    await trackAttempt(session, tx, id);
    await syncOrder(tx, orderId, session.now());
  });
}

/**
 * The order can be signed again, but only with this attempt's nonce, in case the wallet sent it after all. It does
 * nothing once the wallet has returned a hash or the node has the transaction.
 */
export async function reportDeclined(session: Session, attemptId: string): Promise<void> {
  const attempt = await findAttempt(session, attemptId);
  await session.db.$transaction(async (tx) => {
    await lockAccount(tx, attempt.accountId);
    await tx.attempt.updateMany({
      where: { id: attemptId, status: "requested" },
      data: { status: "declined" },
    });
    await syncOrder(tx, attempt.orderId, session.now());
  });
}

/** A transaction that does nothing, with the nonce of one in flight. The chain decides which of the two lands. */
export async function requestCancellation(session: Session, attemptId: string): Promise<CheckedRequest> {
  const attempt = await findAttempt(session, attemptId);
  const request = isReplaceable(attempt) && (await executorOf(session, attempt).cancel?.(attempt.payload));
  if (!request) throw new ParleyError("wrong_state", "This transaction can no longer be cancelled.");
  await session.db.$transaction((tx) => trackAttempt(session, tx, attemptId));
  return request;
}

/** Throws unless the attempt's order can take it. */
async function assertCanSend(tx: Tx, attempt: Attempt, now: Date, retry = false): Promise<void> {
  if (attempt.orderId === null) return;
  const order = await tx.order.findUniqueOrThrow({ where: { id: attempt.orderId } });
  await assertOrderTakes(tx, order, attempt, now, retry);
}

async function assertOrderTakes(
  tx: Tx,
  order: Order,
  { createdAt }: Attempt,
  now: Date,
  retry: boolean,
): Promise<void> {
  // Only a retry can replace what is in flight, so only it needs to know what that is.
  const attempts = retry ? await tx.attempt.findMany({ where: { orderId: order.id } }) : [];
  assertSignable({ ...order, attempts }, now, { retry });
  await assertNotHalted(tx, order);
  // Its nonce was chosen without knowing of what another tab has taken to the wallet since.
  if ((await findCompeting(tx, order, now)).some(({ sentAt }) => sentAt !== null && sentAt >= createdAt))
    throw stale();
}

async function markSubmitted(
  session: Session,
  tx: Tx,
  attempt: Attempt,
  { payload, signature, nonce }: PendingTransaction,
): Promise<Attempt> {
  const sentAt = session.now();
  const [submitted] = await tx.attempt.updateManyAndReturn({
    where: { id: attempt.id, status: "prepared" },
    data: {
      status: signature ? "sent" : "requested",
      signature,
      nonce,
      payload: toJson(payload),
      sentAt,
      watchedAt: sentAt,
    },
  });
  if (!submitted) throw stale();
  // With no signature yet the wallet is still to be asked, so a poll now could only hold up its prompt.
  await queuePoll(session, tx, attempt.id, sentAt, signature ? 0 : 1);
  if (holdsOrder(submitted)) await syncOrder(tx, attempt.orderId, session.now());
  return submitted;
}
