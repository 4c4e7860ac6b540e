import type { Coin, RealChainId } from "./chains";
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
  /** Orders without a debate that wait for a signature or for the chain. */
  orders: OrderView[];
}

/** What a venue's router may spend from a wallet. */
export interface AllowanceView {
  account: AccountView;
  chain: RealChainId;
  coin: Coin;
  spender: string;
  /** Base units. Null when the chain did not answer. */
  amount: string | null;
}

export interface Revocation {
  accountId: string;
  chain: RealChainId;
  token: string;
}
