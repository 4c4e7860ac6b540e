import { z } from "zod";
import { Lifetime } from "@/lib/chain/solana/lifetime";
import { isSolanaAddress } from "@/lib/core/market/tokens";
import { StoredUnits, storedFormat } from "@/lib/platform/stored-json";

const Address = z.string().refine(isSolanaAddress);

const Transfer = z.object({
  /** Jupiter's name for it. By itself it lets nobody do anything. */
  requestId: z.string(),
  /** In base64: as Jupiter built it, and then as the wallet signed it. */
  transaction: z.base64(),
});

const TriggerState = z.object({
  vault: Address,
  /** The token account in the vault that holds this order's funds. */
  orderAccount: Address,
  deposit: Transfer,
  /** Set once the wallet has signed the deposit. */
  sent: z.object({ signature: z.string(), lifetime: Lifetime }).optional(),
  /** Why Jupiter would not take the signed deposit. */
  refusal: z.string().optional(),
  /** What came of reading the terms back: those that differ from the approved ones, and those left out. */
  readBack: z.object({ different: z.array(z.string()), unreported: z.array(z.string()) }).optional(),
  /** Jupiter was asked to stop the order, and has not answered. */
  stopping: z.boolean().optional(),
  /** The latest that was checked. */
  withdrawal: Transfer.optional(),
  /** The last transaction on the order's account that was read, and what the account held after it. */
  cursor: z.object({ signature: z.string(), balance: StoredUnits }).optional(),
  /** What fills paid into the vault, for Jupiter to pass on to the wallet. `since` is in Unix milliseconds. */
  proceeds: z.object({ account: Address, amount: StoredUnits, since: z.number() }).optional(),
  /** The transaction that took funds from the order with nothing in return. */
  unexplained: z.string().optional(),
});

/** A standing order's `venueState`. It never holds the bearer token. */
export type TriggerState = z.infer<typeof TriggerState>;

export const triggerStateFormat = storedFormat("Jupiter Trigger order", TriggerState);

/**
 * The chain shows only a deposit. That an order with its stop stands behind it is known from Jupiter, until it is
 * asked to stop the order.
 */
export function isInDoubt(venueState: unknown): boolean {
  const state = TriggerState.safeParse(venueState).data;
  return !state?.readBack || state.readBack.unreported.includes("stop") || state.stopping === true;
}
