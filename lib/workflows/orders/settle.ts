import { setTimeout as sleep } from "node:timers/promises";
import { isParleyError } from "@/lib/core/errors";
import type { SwapOutcome } from "@/lib/core/swaps";
import { broadcast, followSwap } from "@/lib/execution/jupiter/settle";
import type { SentSwap } from "@/lib/execution/jupiter/ticket";
import { fromJson } from "@/lib/platform/db";
import type { Platform } from "@/lib/platform/platform";
import { lockAccount } from "../accounts/accounts";
import { bookFailure, bookFill } from "./book-fill";

const POLL_MS = 1000;

/** A node may drop a transaction, so it is sent again on every second look. It can land only once. */
const LOOKS_PER_SEND = 2;

const EXPIRED = "It did not land before its blockhash expired. Nothing was traded and no fee was paid.";

/** Follows a sent transaction until the chain ends it. An RPC that does not answer ends nothing. */
export async function settleAttempt(
  platform: Platform,
  attemptId: string,
  signal: AbortSignal,
): Promise<void> {
  const attempt = await platform.db.attempt.findUnique({ where: { id: attemptId, status: "sent" } });
  if (!attempt) return;
  const sent = fromJson<SentSwap>(attempt.payload);

  for (let look = 1; ; look++) {
    const outcome = await followSwap(platform, sent).catch((err: unknown) => {
      if (!isParleyError(err)) throw err;
      platform.log.warn({ err, attemptId }, "Could not look up a sent transaction");
      return { status: "pending" } as const;
    });
    if (outcome.status !== "pending") return record(platform, attemptId, outcome);
    if (look % LOOKS_PER_SEND === 0) await send(platform, sent);
    await sleep(POLL_MS, undefined, { signal });
  }
}

/** A refusal or a timeout does not show that the transaction will not land, so it is only logged. */
export async function send(platform: Platform, sent: SentSwap): Promise<void> {
  const problem = await broadcast(platform, sent);
  if (problem) platform.log.warn({ problem, signature: sent.signature }, "Could not broadcast a transaction");
}

async function record(
  { db, now }: Platform,
  attemptId: string,
  outcome: Exclude<SwapOutcome, { status: "pending" }>,
): Promise<void> {
  const error =
    outcome.status === "confirmed" ? null : outcome.status === "failed" ? outcome.reason : EXPIRED;
  await db.$transaction(async (tx) => {
    const [attempt] = await tx.attempt.updateManyAndReturn({
      where: { id: attemptId, status: "sent" },
      data: { status: outcome.status, error, settledAt: now() },
      include: { order: true },
    });
    if (!attempt) return;
    const { order } = attempt;
    await lockAccount(tx, order.accountId);

    if (outcome.status === "confirmed")
      return bookFill(tx, order, attemptId, outcome.fill, outcome.time ?? now());
    if (outcome.status === "failed") await bookFailure(tx, order, attemptId, outcome.networkFee, now());
    await tx.order.update({ where: { id: order.id }, data: { status: "open" } });
  });
}
