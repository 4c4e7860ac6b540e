import type { ChainId, Coin } from "./chains";
import type { LimitResult } from "./limits";
import type { SwapReview } from "./swaps";
import { MINUTE_MS } from "./time";

/** A buy can be approved, and an approved one signed, for this long after its price was read. */
export const PRICE_TTL_MS = 30 * MINUTE_MS;

export const DEFAULT_SLIPPAGE_BPS = 50;

export const MAX_REASON_LENGTH = 1000;

export type Side = "BUY" | "SELL";

export interface AccountView {
  id: string;
  kind: "paper" | "wallet";
  label: string;
  address: string | null;
}

/** Where a user wants a trade to go: the desk's paper account, or a wallet by its address. */
export type AccountChoice = { kind: "paper" } | { kind: "wallet"; address: string };

/** Amounts are base units as decimal strings. A null figure is unknown. */
export interface FillView {
  amountIn: string;
  amountOut: string;
  /** In the chain's coin. "0" on paper. */
  networkFee: string;
  rent: string;
  /** What one token cost or fetched, after the pool's fee and price impact. Stops and targets anchor to it. */
  priceUsd: number | null;
  valueUsd: number | null;
  /** On paper, the pool's fee and the token's tax. In a wallet, the network fee. */
  feeUsd: number | null;
  /** Set on paper, where it is modelled. */
  impactPct: number | null;
}

/** A signed transaction or a paper fill. */
export interface AttemptView {
  status: "sent" | "confirmed" | "failed" | "expired";
  signature: string | null;
  error: string | null;
  fill: FillView | null;
}

export interface OrderView {
  id: string;
  status: "open" | "pending" | "filled" | "cancelled";
  side: Side;
  account: AccountView;
  chain: ChainId;
  input: Coin;
  output: Coin;
  amountIn: string;
  sizeUsd: number | null;
  slippageBps: number;
  /** The limits as they were run at approval. */
  limits: LimitResult[];
  /** The latest one that left the wallet. */
  attempt: AttemptView | null;
}

/** What became of a run's proposal. */
export interface TradeView {
  status: "open" | "approved" | "rejected" | "no_trade";
  /** The latest price read for it. */
  priceUsd: number | null;
  /** Null for a sell, which never expires. ISO 8601. */
  expiresAt: string | null;
  /** Whether a wallet can take it. Paper always can. */
  live: boolean;
  rejectReason: string | null;
  order: OrderView | null;
}

export interface Approval {
  runId: string;
  account: AccountChoice;
  /** A buy's size, if the user changed it. */
  sizeUsd?: number;
  /** The warnings that the user accepted, word for word. */
  acknowledged?: string[];
}

/** With `warnings`, nothing was ordered: the user must accept them and approve again. */
export type ApprovalOutcome = { trade: TradeView } | { warnings: string[] };

/** A checked transaction, ready for the wallet. */
export interface Quote {
  attemptId: string;
  /** Unsigned, in base64. */
  transaction: string;
  review: SwapReview;
  /** How much less the quoted output is worth than the input, at a data vendor's prices. Null is unknown. */
  valueLossPct: number | null;
}
