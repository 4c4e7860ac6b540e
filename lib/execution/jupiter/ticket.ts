import type { Lifetime } from "@/lib/chain/solana/lifetime";

// Both are plain JSON, for the server to store. Neither may come from a browser.

/** A checked swap that waits for its signature. */
export type SwapTicket = {
  owner: string;
  inputMint: string;
  outputMint: string;
  /** In base64. */
  transaction: string;
  lifetime: Lifetime;
};

/** The same swap once signed: `transaction` and `lifetime` are those of the signed bytes. */
export type SentSwap = SwapTicket & {
  /** The transaction's id on the chain. */
  signature: string;
};
