import type { Address } from "viem";
import { netChange, type Transfer } from "@/lib/chain/evm/events";
import type { EvmRpc } from "@/lib/chain/evm/rpc";
import { approveCall } from "@/lib/chain/evm/token-calls";
import type { Call } from "@/lib/chain/evm/wire";
import { isParleyError } from "@/lib/core/errors";
import type { RuleResult } from "@/lib/core/swaps";
import { MAX_SLIPPAGE_BPS } from "@/lib/core/trades";
import type { Outbound } from "@/lib/platform/platform";
import { applyRules, problemsIn, type Rule } from "../rules";
import { type Asking, requestOffer } from "./api";
import { tryApproval } from "./approval";
import { checkCall } from "./call-rules";
import { MAX_ROUND_TRIP_COST_PCT } from "./caps";
import { explainRevert } from "./failures";
import { type Effects, gainIn, rehearse } from "./rehearse";
import { ROUTERS } from "./router";
import type { RoundTrip } from "./step";
import type { Terms } from "./terms";

/** A simulated buy, and the calls that make it. */
interface Purchase {
  terms: Terms;
  calls: Call[];
  effects: Effects;
}

type SellBack = { roundTrip: RoundTrip; failure: null } | { roundTrip: null; failure: string };

const RULES: Rule<SellBack>[] = [
  {
    id: "sell_back",
    label: "In simulation, what you buy can be sold again",
    faults: ({ roundTrip, failure }) => [
      failure ?? false,
      roundTrip !== null &&
        roundTrip.costPct > MAX_ROUND_TRIP_COST_PCT &&
        `Selling it at once would lose ${roundTrip.costPct}% of what you paid.`,
    ],
  },
];

export async function checkRoundTrip(
  outbound: Outbound,
  rpc: EvmRpc,
  purchase: Purchase,
  asking: Asking,
): Promise<{ roundTrip: RoundTrip | null; rules: RuleResult[] }> {
  const sale = await sellBack(outbound, rpc, purchase, asking).catch((error): SellBack => {
    if (isParleyError(error, "no_route"))
      return { roundTrip: null, failure: "1inch has no route to sell it." };
    throw error;
  });
  return { roundTrip: sale.roundTrip, rules: applyRules(RULES, sale) };
}

async function sellBack(
  outbound: Outbound,
  rpc: EvmRpc,
  purchase: Purchase,
  asking: Asking,
): Promise<SellBack> {
  const { terms, calls, effects } = purchase;
  const token = terms.output;
  const bought = gainIn(effects, token);
  // The widest slippage lets a tax show as a cost. This sale is only ever simulated.
  const back = {
    ...terms,
    input: token,
    output: terms.input,
    amountIn: bought,
    slippageBps: MAX_SLIPPAGE_BPS,
  };
  const reset = approveCall(token, ROUTERS[terms.chain], 0n);
  const [offer, approval] = await Promise.all([
    requestOffer(outbound, back, { ...asking, compatibility: true }),
    tryApproval(rpc, back, bought, [...calls, reset]),
  ]);
  // A sale that Parley would refuse is no way out, and a call that sells nothing proves nothing.
  const [problem] = problemsIn([...approval.rules, ...checkCall(offer, back).rules]);
  if (problem) return { roundTrip: null, failure: `Parley would refuse the sale. ${problem}` };

  const sale = await rehearse(rpc, back, [...calls, reset, approval.call], offer.call);
  if (!sale.result.ok) {
    return {
      roundTrip: null,
      failure: `The sale fails, as a honeypot's does. ${explainRevert(sale.result.data)}`,
    };
  }

  const returned = gainIn(sale, terms.input);
  const leftPools = -poolsGain(effects.transfers, token, terms.owner);
  const reachedPools = poolsGain(sale.transfers, token, terms.owner);
  const roundTrip = {
    returned: String(returned),
    costPct: lossPct(terms.amountIn, returned),
    buyTaxPct: leftPools > 0n ? lossPct(leftPools, bought) : null,
    sellTaxPct: reachedPools > 0n ? lossPct(bought, reachedPools) : null,
  };
  return { roundTrip, failure: null };
}

/** A pool is whoever else traded the token for something: a tax collector only gains. */
function poolsGain(transfers: Transfer[], token: Address, owner: Address): bigint {
  const parties = new Set(transfers.flatMap(({ from, to }) => [from, to]).filter((party) => party !== owner));
  const others = [...new Set(transfers.map(({ asset }) => asset))].filter((asset) => asset !== token);
  return [...parties].reduce((sum, party) => {
    const gain = netChange(transfers, token, party);
    return others.some((asset) => netChange(transfers, asset, party) * gain < 0n) ? sum + gain : sum;
  }, 0n);
}

/** To the nearest hundredth of a percent, and never below zero. */
function lossPct(sent: bigint, arrived: bigint): number {
  return Math.max(0, Math.round(Number(((sent - arrived) * 1_000_000n) / sent) / 100) / 100);
}
