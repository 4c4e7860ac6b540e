import { ParleyError } from "@/lib/core/errors";
import type { SwapOrder } from "@/lib/core/swaps";
import { MAX_SLIPPAGE_BPS } from "@/lib/core/trades";

/** What a transaction must say: the user's order, and the quote that they will be shown. */
export interface Terms {
  owner: string;
  inputMint: string;
  outputMint: string;
  amountIn: bigint;
  slippageBps: number;
  quotedOut: bigint;
}

export function termsOf(
  { owner, input, output, amountIn, slippageBps }: SwapOrder,
  quotedOut: bigint,
): Terms {
  return { owner, inputMint: input.address, outputMint: output.address, amountIn, slippageBps, quotedOut };
}

export function requireSensible({ input, output, amountIn, slippageBps }: SwapOrder): void {
  if (input.address === output.address)
    throw new ParleyError("bad_input", "A token cannot be swapped for itself.");
  if (amountIn <= 0n) throw new ParleyError("bad_input", "The amount to swap must be more than zero.");
  if (!Number.isInteger(slippageBps) || slippageBps < 0 || slippageBps > MAX_SLIPPAGE_BPS) {
    throw new ParleyError(
      "bad_input",
      `Slippage must be from 0 to ${MAX_SLIPPAGE_BPS / 100}%, in steps of 0.01%.`,
    );
  }
}
