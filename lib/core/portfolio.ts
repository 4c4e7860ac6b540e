import type { TokenRef } from "./tokens";
import type { AccountView, OrderView } from "./trades";

/** A token that was bought through Parley. A null figure is unknown, never zero. */
export interface PositionView {
  account: AccountView;
  token: TokenRef & { symbol: string; decimals: number };
  /** Base units. A wallet's come from the chain. */
  amount: string | null;
  priceUsd: number | null;
  valueUsd: number | null;
  /** First in, first out. Unknown once the wallet's balance differs from what was traded here. */
  costUsd: number | null;
  /** The run behind the latest buy. */
  runId: string | null;
}

export interface PortfolioView {
  paperCashUsd: number;
  positions: PositionView[];
  /** Sells without a debate that wait for a signature or for the chain. */
  orders: OrderView[];
}

export interface SellRequest {
  /** A new UUID for each click. Repeating a request makes no second order. */
  orderId: string;
  accountId: string;
  token: TokenRef;
  /** Of the position, in percent. */
  sizePct: number;
}
