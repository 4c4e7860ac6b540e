import { z } from "zod";
import { ParleyError } from "@/lib/core/errors";
import { CASH_KINDS, type CashKind } from "@/lib/core/market/cash";
import type { ChainId } from "@/lib/core/market/chains";
import { storableText } from "@/lib/core/text";
import { type Exits, NO_EXITS } from "@/lib/core/trading/exits";
import type { LimitResult } from "@/lib/core/trading/limits";
import type { TradePlan } from "@/lib/core/trading/trade-plan";
import {
  type EntryStatus,
  OPEN_ENTRY_STATUSES,
  type WaitingEntryView,
} from "@/lib/core/trading/waiting-entries";
import type { Account, WaitingEntry } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";
import { storedFormat } from "@/lib/platform/stored-json";
import { StoredTradePlan } from "@/lib/platform/stored-trade-plan";
import { toAccountView } from "@/lib/portfolio/accounts";
import { type EntryLevel, flatCandle, type PlanAction, stepPlan } from "@/lib/risk/step-plan";
import { StoredLimitResult } from "../proposals/stored";

export type EntryRow = WaitingEntry & { account: Account };

/** What the user approved, for the order that is placed when the level is reached. */
export interface EntryTerms {
  plan: TradePlan;
  /** The price that the desk analysed. */
  analysedUsd: number;
  cash?: CashKind;
  sizedByUser?: boolean;
  /** The warnings that the user accepted, word for word. */
  acknowledged: string[];
  /** What the limits made of the whole plan at approval. */
  limits?: LimitResult[];
}

export const IS_OPEN_ENTRY = { status: { in: OPEN_ENTRY_STATUSES } };

export const entryTermsFormat = storedFormat<EntryTerms>(
  "waiting entry",
  z.object({
    plan: StoredTradePlan,
    analysedUsd: z.number().positive(),
    cash: z.enum(CASH_KINDS).optional(),
    sizedByUser: z.boolean().optional(),
    acknowledged: z.array(z.string()),
    limits: z.array(StoredLimitResult).optional(),
  }),
);

export function entryToken({ chain, token, symbol }: WaitingEntry): WaitingEntryView["token"] {
  return { chain: chain as ChainId, address: token, symbol };
}

export function toEntryLevel({ kind, levelUsd, expiresAt }: WaitingEntry): EntryLevel {
  return { kind: kind as EntryLevel["kind"], levelUsd, expiresAt: expiresAt.getTime() };
}

/** What a price does first to an entry and the `exits` of its position. With no price, the entry can only expire. */
export function entryActionAt(
  entry: WaitingEntry,
  priceUsd: number | null,
  chainNow: Date,
  exits: Exits = NO_EXITS,
): PlanAction["kind"] | null {
  const candle = flatCandle(chainNow.getTime(), priceUsd ?? Number.NaN);
  return stepPlan({ entry: toEntryLevel(entry), exits }, candle).action?.kind ?? null;
}

export function toEntryView(entry: EntryRow): WaitingEntryView {
  const { id, runId, sizeUsd, boughtUsd, venue, priceUsd, note } = entry;
  const { plan, limits } = entryTermsFormat.read(entry.terms);
  return {
    id,
    runId,
    account: toAccountView(entry.account),
    token: entryToken(entry),
    ...toEntryLevel(entry),
    sizeUsd,
    boughtUsd,
    plan,
    limits,
    status: entry.status as EntryStatus,
    expiresAt: entry.expiresAt.toISOString(),
    venue,
    priceUsd,
    note,
  };
}

export async function findWaitingEntry({ db, ownerId }: Session, id: string): Promise<EntryRow> {
  const where = { id: storableText(id), account: { ownerId } };
  const entry = await db.waitingEntry.findFirst({ where, include: { account: true } });
  if (!entry) throw new ParleyError("not_found", "There is no such waiting entry.");
  return entry;
}

/** Those that can still be bought, newest first: of all accounts, or of one. */
export async function listWaitingEntries(
  { db, log, ownerId }: Session,
  accountId?: string,
): Promise<WaitingEntryView[]> {
  const entries = await db.waitingEntry.findMany({
    where: { account: { ownerId, id: accountId && storableText(accountId) }, ...IS_OPEN_ENTRY },
    orderBy: { createdAt: "desc" },
    include: { account: true },
  });
  // A damaged entry must not take down the Portfolio page, which is where positions are sold.
  return entries.flatMap((entry) => {
    try {
      return toEntryView(entry);
    } catch (err) {
      log.error({ err, entryId: entry.id }, "A waiting entry cannot be read");
      return [];
    }
  });
}
