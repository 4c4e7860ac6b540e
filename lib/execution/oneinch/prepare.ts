import { maxUint256 } from "viem";
import { readAllowance, readBalances } from "@/lib/chain/evm/balances";
import { type EvmRpc, evmRpc } from "@/lib/chain/evm/rpc";
import { type Call, NATIVE } from "@/lib/chain/evm/wire";
import type { EvmChainId } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import type { RuleResult, SwapOrder } from "@/lib/core/swaps";
import type { Outbound } from "@/lib/platform/platform";
import { refusal, requirePassed } from "../rules";
import { type Asking, type Offer, requestOffer, requireKey } from "./api";
import { planApprovals } from "./approval";
import { checkCall } from "./call-rules";
import { checkEffects } from "./effect-rules";
import { explainRevert } from "./failures";
import { checkPools } from "./pools";
import { type Effects, gainIn, rehearse } from "./rehearse";
import { requireOneTrade } from "./retry";
import { checkRoundTrip } from "./round-trip";
import { ROUTERS } from "./router";
import { seal } from "./seal";
import { findSlot, type Placement } from "./slot";
import type { CheckedStep } from "./step";
import { formatAmount, isBuy, type Terms, termsOf } from "./terms";

interface CheckedOffer {
  offer: Offer;
  minOut: bigint;
  effects: Effects;
  rules: RuleResult[];
}

/**
 * The next transaction that an order needs: a reset, an approval or the swap. Call it again once that is confirmed.
 * Each time, a fresh swap is decoded and simulated behind its approvals, so nothing is approved for a swap that
 * would be refused. Throws `swap_refused`, `no_route`, `insufficient_funds`, `wrong_state` or `bad_config` (no key).
 */
export async function prepareStep(
  outbound: Outbound,
  chain: EvmChainId,
  order: SwapOrder,
  placement: Placement = {},
): Promise<CheckedStep> {
  const terms = termsOf(chain, order);
  const { owner, input, output, amountIn } = terms;
  requireKey(outbound.config);
  const rpc = evmRpc(outbound, chain);
  const asking = { urgent: !isBuy(terms) };

  const reads = [
    findSlot(rpc, chain, owner, placement),
    input === NATIVE ? maxUint256 : readAllowance(rpc, input, owner, ROUTERS[chain]),
    requireFunds(rpc, chain, order),
  ] as const;
  // Once all have ended, the first in the list to fail is the one reported: a wrong node explains a missing token.
  await Promise.allSettled(reads);
  const [slot, allowance, held] = await Promise.all(reads);
  if (placement.replacing) requireOneTrade(terms, placement.replacing, slot, { held, allowance });
  const approvals = await planApprovals(rpc, terms, allowance);
  const [next] = approvals;
  requirePassed(approvals.flatMap(({ rules }) => rules));

  const earlier = approvals.map(({ call }) => call);
  const { offer, minOut, effects, rules } = await findOffer(outbound, rpc, terms, earlier, asking);
  const sale = isBuy(terms)
    ? await checkRoundTrip(outbound, rpc, { terms, effects, calls: [...earlier, offer.call] }, asking)
    : { roundTrip: null, rules: [] };

  return seal(rpc, chain, slot, {
    kind: next?.kind ?? "swap",
    call: next?.call ?? offer.call,
    rules: [...(next?.rules ?? []), ...rules, ...sale.rules],
    assets: next ? null : { input, output },
    shown: {
      amountIn: String(amountIn),
      quotedOut: String(offer.quotedOut),
      minOut: String(minOut),
      simulatedOut: String(gainIn(effects, output)),
      rent: "0",
      priceImpactPct: null,
      route: offer.venues,
      roundTrip: sale.roundTrip,
      simulation: effects.result.logs ? ("full" as const) : ("balances" as const),
    },
  });
}

/** An unoswap gets one second chance as a general `swap`, which names its output and copes with taxed tokens. */
async function findOffer(
  outbound: Outbound,
  rpc: EvmRpc,
  terms: Terms,
  earlier: Call[],
  asking: Asking,
): Promise<CheckedOffer> {
  const offer = await requestOffer(outbound, terms, asking);
  const { rules, swap } = checkCall(offer, terms);
  if (!swap) throw refusal(rules);
  requirePassed(rules);

  const effects = await rehearse(rpc, terms, earlier, offer.call);
  const { ok, data, logs } = effects.result;
  const isUnoswap = swap.output === null;
  const pools = isUnoswap && !logs ? await checkPools(rpc, swap, terms) : [];
  if (isUnoswap && !asking.compatibility && (!ok || pools.some(({ passed }) => !passed))) {
    return findOffer(outbound, rpc, terms, earlier, { ...asking, compatibility: true });
  }
  if (!ok) {
    throw new ParleyError(
      "swap_refused",
      `The swap failed in simulation, and nothing was sent. ${explainRevert(data)}`,
    );
  }
  const { minOut } = swap;
  const simulated = checkEffects({ effects, terms, minOut, quotedOut: offer.quotedOut });
  return { offer, minOut, effects, rules: requirePassed([...rules, ...pools, ...simulated]) };
}

/** Gives the balance of the input. This also proves that both tokens exist, before a call to 1inch is spent on them. */
async function requireFunds(
  rpc: EvmRpc,
  chain: EvmChainId,
  { owner, input, output, amountIn }: SwapOrder,
): Promise<bigint> {
  const { tokens } = await readBalances(rpc, chain, owner, [input.address, output.address]);
  const held = tokens[input.address] ?? 0n;
  if (held >= amountIn) return held;
  throw new ParleyError(
    "insufficient_funds",
    `The swap needs ${formatAmount(chain, input, amountIn)}, and the wallet can spend ${formatAmount(chain, input, held)}.`,
  );
}
