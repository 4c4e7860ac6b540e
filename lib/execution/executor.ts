import type { RpcOptions } from "@/lib/chain/json-rpc";
import type { Problem } from "@/lib/core/errors";
import type { Coin } from "@/lib/core/market/chains";
import type { SwapSettings } from "@/lib/core/trading/swap-settings";
import type { Fill, SwapOrder, SwapReview } from "@/lib/core/trading/swaps";
import type { OrderStep } from "@/lib/core/trading/trades";
import type { CheckedRequest } from "@/lib/core/trading/wallets";
import type { Probe } from "@/lib/platform/probe";

/** A service that finds routes and builds swaps. `EvmVenue` and `SolanaVenue` say what each kind of chain needs of one. */
export interface Venue {
  /** Stored in `Attempt.venue`, so it never changes. */
  id: string;
  name: string;
  /** What `parley doctor` says of it, and how it tests it. A venue is not used without a key that is `required`. */
  probe: Pick<Probe, "supplies" | "key" | "run">;
}

export type ReadOptions = Pick<RpcOptions, "urgent">;

/**
 * Trades on one real chain. A `payload` is the executor's own JSON, which is stored in
 * `Attempt.payload` between calls and validated on each. It never comes from a browser.
 */
export interface WalletExecutor {
  /** Whether the wallet sends what it signs, so that a transaction may be on its way from the moment it is asked. */
  walletSends: boolean;
  readScale(token: string, options?: ReadOptions): Promise<Pick<Coin, "decimals" | "multiplier">>;
  /** Base units by address. A failed read throws. */
  readBalances(owner: string, coins: string[], options?: ReadOptions): Promise<Record<string, bigint>>;
  /** The order's next transaction. It throws unless that passes every rule. `competing` is newest first. */
  prepare(order: SwapOrder, competing: CompetingAttempt[], routing?: Routing): Promise<PreparedStep>;
  requestSignature(payload: unknown): Promise<SignatureRequest>;
  /** Checks what the wallet returned: a signed transaction on Solana, a hash on an EVM chain. It sends nothing. */
  accept(payload: unknown, walletResult: string): Promise<PendingTransaction>;
  /** Where Parley does the sending. It can be repeated, and returns what went wrong instead of throwing. */
  broadcast?(payload: unknown): Promise<Problem | null>;
  /**
   * Polls the chain once, and may return a `payload` to store for the next poll. It throws when the chain cannot be
   * read, which says nothing about the transaction.
   */
  track(payload: unknown): Promise<AttemptOutcome & { payload?: object }>;
  /** Where a transaction has a nonce: one that uses it up and does nothing. */
  cancel?(payload: unknown): Promise<CheckedRequest>;
  allowances?: Allowances;
}

interface Allowances {
  /** What the venue may spend of each token, in base units. */
  read(owner: string, tokens: string[]): Promise<Record<string, bigint>>;
  /** The next transaction that takes the allowance to exactly `amount`. Null when it is already there. */
  prepare(
    owner: string,
    token: string,
    amount: bigint,
  ): Promise<Pick<PreparedStep, "step" | "payload"> | null>;
}

/** What decides which venue gets a swap, and how it is sent. */
export interface Routing {
  settings?: SwapSettings;
  /** The venue that the order has an approval or a swap with. It keeps the order, so that no approval is paid for twice. */
  startedWith?: string;
  /** The price of the chain's coin, to weigh gas against output. It must not keep the caller waiting. */
  coinPriceUsd?(): Promise<number | null>;
}

export interface PreparedStep {
  /** The id of the venue that built it. */
  venue: string;
  step: OrderStep;
  review: SwapReview;
  payload: object;
  /** What else the user should know before signing. */
  cautions: string[];
  /** The chain's coin in the wallet, in base units. */
  gasBalance: bigint;
  /** What selling the output again returned in simulation, in base units of the input. */
  soldBackFor?: bigint;
}

/**
 * What the wallet is asked for, and what must be stored first. An EVM wallet sends by itself, so the transaction is
 * `pending` at once. A Solana wallet only signs, so there is only a new `payload`.
 */
type SignatureRequest = { request: CheckedRequest } & ({ pending: PendingTransaction } | { payload: object });

/** A transaction that may reach the chain from now on. */
export interface PendingTransaction {
  payload: object;
  /** Its id on the chain, where that is known for certain. */
  signature: string | null;
  nonce: number | null;
}

/** An unsettled transaction whose nonce the new one should take, so that at most one of the two lands. */
export interface CompetingAttempt {
  venue: string;
  payload: unknown;
  /** As far as is known, the wallet did not send it. */
  declined: boolean;
  /** It is the same trade, so if it has landed the new one must not be sent at all. */
  sameTrade: boolean;
}

/** The wallet sent another transaction than it was asked to, and its receipt shows that it did the same. */
export interface Wrapping {
  /** The wallet returned its hash for this request. */
  reported: boolean;
  /** Someone else sent it, and paid its gas. */
  relayed: boolean;
}

/** What a relayer charged in a token, in base units. */
export interface TokenFee {
  token: string;
  amount: bigint;
}

interface Included {
  wrapped?: Wrapping;
  signature: string | null;
  time: Date | null;
  /** Its block, on a chain where a read of the wallet can find its amounts before it is settled. */
  height?: number;
  note?: string;
}

/** An outcome that can no longer change. `fill` has amounts of 0 for a step that is not a swap. */
export type FinalOutcome =
  | (Included & {
      status: "confirmed";
      fill: Fill;
      tokenFees?: TokenFee[];
      modelled?: { feeUsd: number; impactPct: number };
    })
  | (Included & { status: "failed"; reason: string; networkFee: bigint })
  | (Included & { status: "cancelled"; networkFee: bigint })
  | { status: "replaced" }
  | { status: "expired"; reason?: string };

export type AttemptOutcome =
  | FinalOutcome
  | { status: "pending" }
  /** The node knows nothing of it. `answered`: the wallet returned a hash, or the node once had it. */
  | { status: "unseen"; answered: boolean; mayBePrivate?: boolean }
  /** Its nonce was used in a block that could still be undone: by itself if there is a `signature`. */
  | { status: "mined"; signature: string | null; wrapped?: Wrapping }
  /** The chain shows neither that it was done nor that it cannot be. `nonceTakenBy` may or may not be this trade. */
  | { status: "unknown"; nonceTakenBy?: string | null; reason?: string };
