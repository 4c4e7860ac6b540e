import { unitsToDecimal } from "@/lib/core/amounts";
import { SOL, SOLANA_USDC } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import type { SwapOrder } from "@/lib/core/swaps";
import type { Outbound } from "@/lib/platform/platform";
import { problemsIn } from "../rules";
import { requestBuild } from "./api";
import { checkMessage } from "./message-rules";
import { termsOf } from "./terms";

const ORDER: SwapOrder = {
  // Jupiter builds for any address, funded or not. This one is its own fee sponsor's.
  owner: "gasTzr94Pmp4Gf8vknQnqxeYxdgwFjbgdJa4msYRpnB",
  input: SOL,
  output: SOLANA_USDC,
  amountIn: 100_000_000n,
  slippageBps: 50,
};

/** Asks for one swap and holds it to the rules that need no chain. Resolves with a line to show, or throws why not. */
export async function probeJupiter(outbound: Outbound, signal?: AbortSignal): Promise<string> {
  const { instructions, quotedOut } = await requestBuild(outbound, ORDER, 64, signal);
  const problems = problemsIn(
    checkMessage({ signers: [ORDER.owner], instructions }, termsOf(ORDER, quotedOut)).rules,
  );
  if (problems.length > 0) {
    throw new ParleyError(
      "service_bad_reply",
      `Jupiter built a swap that Parley would refuse. ${problems.join(" ")}`,
    );
  }
  return `Jupiter quotes ${unitsToDecimal(quotedOut, SOLANA_USDC.decimals)} USDC for 0.1 SOL.`;
}
