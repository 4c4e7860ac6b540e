import type { EvmRpc } from "@/lib/chain/evm/rpc";
import { approveCall } from "@/lib/chain/evm/token-calls";
import type { Call } from "@/lib/chain/evm/wire";
import type { RuleResult } from "@/lib/core/swaps";
import { applyRules, type Rule } from "../rules";
import { strayGrants, strayOutflows } from "./effect-rules";
import { explainRevert } from "./failures";
import { type Effects, rehearse, type Stage } from "./rehearse";
import { ROUTERS } from "./router";
import type { Terms } from "./terms";

/** Parley encodes an approval itself, so what is left to check is what the token does with it. */
export interface Approval {
  kind: "reset" | "approve";
  call: Call;
  rules: RuleResult[];
}

const RULES: Rule<{ effects: Effects; stage: Stage; amount: bigint }>[] = [
  {
    id: "allowance",
    label: "In simulation, the approval sets 1inch's router's allowance to the exact amount",
    faults: ({ effects: { result, allowance }, amount }) => [
      !result.ok && `The token refuses it. ${explainRevert(result.data)}`,
      result.ok && allowance.after !== amount && `The allowance would be ${allowance.after}, not ${amount}.`,
    ],
  },
  {
    id: "approval_only",
    label: "In simulation, the approval moves nothing and approves nobody else",
    faults: ({ effects, stage }) => [...strayOutflows(effects, stage, 0n), ...strayGrants(effects, stage)],
  },
];

/** Sets the router's allowance over `stage.input` in a simulation, after the `earlier` calls. */
export async function tryApproval(
  rpc: EvmRpc,
  stage: Stage,
  amount: bigint,
  earlier: Call[] = [],
): Promise<Approval> {
  const call = approveCall(stage.input, ROUTERS[stage.chain], amount);
  const effects = await rehearse(rpc, stage, earlier, call);
  return {
    kind: amount === 0n ? "reset" : "approve",
    call,
    rules: applyRules(RULES, { effects, stage, amount }),
  };
}

/** The approvals that must be mined before the swap, in order. */
export async function planApprovals(rpc: EvmRpc, terms: Terms, allowance: bigint): Promise<Approval[]> {
  if (allowance >= terms.amountIn) return [];
  const direct = await tryApproval(rpc, terms, terms.amountIn);
  if (allowance === 0n || direct.rules.every(({ passed }) => passed)) return [direct];
  // USDT and a few others refuse to go from one allowance to another without passing through zero.
  const reset = await tryApproval(rpc, terms, 0n);
  return [reset, await tryApproval(rpc, terms, terms.amountIn, [reset.call])];
}
