import type { TokenRef } from "../market/tokens";
import { plainLine } from "../text";
import type { AccountView, OrderView } from "../trading/trades";
import type { WaitingEntryView } from "../trading/waiting-entries";
import type { LevelKind } from "./watch";

export type AlertKind =
  | LevelKind
  | "entry"
  | "liquidity"
  | "safety"
  | "no_price"
  | "downtime"
  | "analysis"
  | "fill"
  | "order"
  | "thesis"
  | "brief";

/** Its field names are public: the webhook and the API send them. */
export interface AlertSummary {
  id: string;
  kind: AlertKind;
  title: string;
  body: string;
  token: (TokenRef & { symbol: string }) | null;
  runId: string | null;
  /** ISO 8601. */
  createdAt: string;
}

export interface AlertView extends AlertSummary {
  read: boolean;
  /** For an alert on a price level: that level as it was, and the last price that the watcher has read. */
  trigger: { levelUsd: number; present: { priceUsd: number; checkedAt: string } | null } | null;
  /** For an alert on a position, an order or an entry. */
  account: AccountView | null;
  /** For an alert on a position. */
  position: {
    account: AccountView;
    /** False once the tokens have left the account, sold or moved, even if it holds them again. */
    held: boolean;
    /** The sale that the alert led to. */
    order: OrderView | null;
    /** The share of what is held that its ticket sells. Null once its targets have been sold or moved. */
    sellPct: number | null;
  } | null;
  /** For an alert on a waiting entry. */
  entry: WaitingEntryView | null;
}

export interface UnreadAlerts {
  count: number;
  /** The newest few, newest first. */
  latest: AlertView[];
  /** For each position with an unread alert that offers a sell ticket, one alert, however old. Stops come first. */
  tickets: AlertView[];
}

export interface ChannelView {
  id: string;
  name: string;
  supplies: string;
  /** The variables that must be set before it can be used. */
  missing: string[];
  /** Times are ISO 8601. `error` is null for a message that was delivered. */
  last: { triedAt: string; error: string | null; retryAt: string | null } | null;
}

/** Whether the alert waits for its reader to sell from a wallet. */
export function offersTicket({ position }: AlertView): boolean {
  if (position?.account.kind !== "wallet") return false;
  return position.held && position.sellPct !== null && position.order?.status !== "filled";
}

/**
 * A token's symbol for a message. Its creator chose it, so it keeps nothing that a chat app would turn into
 * a mention, a link, a command or markup.
 */
export function safeSymbol(symbol: string): string {
  return symbol.replace(/[^\p{L}\p{N}\p{Extended_Pictographic}-]+/gu, " ").trim() || "A token";
}

/** A model's words for a message, without what a chat app would turn into a mention, a link, a command or markup. */
export function safeQuote(text: string, maxLength: number): string {
  const inert = text.replace(/[^\p{L}\p{M}\p{N}\s.,;:!?%$'’()+=-]+/gu, " ").replace(/[.:](?=\p{L})/gu, "$& ");
  return plainLine(inert, maxLength);
}
