import { toHex } from "viem";
import { type Landed, readChange } from "@/lib/chain/evm/landed";
import { isBeyondNode } from "@/lib/chain/evm/refusals";
import type { EvmRpc } from "@/lib/chain/evm/rpc";
import { simulate } from "@/lib/chain/evm/simulate";
import type { EvmChainId } from "@/lib/core/chains";
import type { Fill } from "@/lib/core/swaps";
import { explainRevert } from "./failures";
import type { StepTicket } from "./step";

/** A call that runs out of gas leaves its caller a 64th of it, at each level. */
const OUT_OF_GAS_PCT = 93n;

const NO_REASON =
  "The chain reverted it, and the node cannot say why. Most often the price moved past the slippage.";

export async function readFill(
  rpc: EvmRpc,
  chain: EvmChainId,
  landed: Landed,
  assets: StepTicket["assets"],
): Promise<{ fill: Fill; exact: boolean }> {
  const fees = { networkFee: landed.receipt.networkFee, rent: 0n };
  if (!assets) return { fill: { amountIn: 0n, amountOut: 0n, ...fees }, exact: true };
  const [paid, received] = await Promise.all([
    readChange(rpc, chain, landed, assets.input),
    readChange(rpc, chain, landed, assets.output),
  ]);
  return {
    fill: { amountIn: -paid.amount, amountOut: received.amount, ...fees },
    exact: paid.exact && received.exact,
  };
}

/** A receipt holds no reason, so the call is run again on the state that its block left. */
export async function readFailure(rpc: EvmRpc, { transaction, receipt }: Landed): Promise<string> {
  const { from, to, input, value, gas } = transaction;
  if (receipt.gasUsed * 100n >= gas * OUT_OF_GAS_PCT) return "It ran out of gas.";
  try {
    const [replay] = await simulate(
      rpc,
      from,
      [[{ to: to ?? from, data: input, value }]],
      toHex(receipt.block),
    );
    return replay && !replay.ok ? explainRevert(replay.data) : NO_REASON;
  } catch (error) {
    if (isBeyondNode(error)) return NO_REASON;
    throw error;
  }
}
