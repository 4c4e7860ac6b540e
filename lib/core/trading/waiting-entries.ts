import type { TokenRef } from "../market/tokens";
import type { LimitResult } from "./limits";
import type { TradePlan } from "./trade-plan";

/** `alerted` has reached its level and waits for the user: in a wallet, or on paper when the limits stopped it. */
export type EntryStatus = "waiting" | "alerted" | "filled" | "cancelled" | "expired";

export const OPEN_ENTRY_STATUSES = ["waiting", "alerted"] satisfies EntryStatus[];

/** The part of an approved buy that waits for a price. Times are ISO 8601, by the clock of the token's chain. */
export interface WaitingEntryView {
  id: string;
  runId: string;
  account: { id: string; kind: "paper" | "wallet"; label: string; address: string | null };
  token: TokenRef & { symbol: string };
  kind: "limit" | "breakout";
  levelUsd: number;
  sizeUsd: number;
  /** While it is open, what its order has bought so far. */
  boughtUsd: number;
  plan: TradePlan;
  /** What the limits made of the whole plan at approval. */
  limits?: LimitResult[];
  status: EntryStatus;
  expiresAt: string;
  /** The venue that holds it as an order. Null while Parley watches it. */
  venue: string | null;
  /** The last price that the watcher read. */
  priceUsd: number | null;
  /** What became of it, or why it cannot be checked or filled now. */
  note: string | null;
}

export function isOpenEntry({ status }: { status: string }): boolean {
  return status === "waiting" || status === "alerted";
}
