import type { Address } from "viem";
import type { EvmRpc } from "@/lib/chain/evm/rpc";
import { readGenuinePair } from "@/lib/chain/evm/uniswap";
import { NATIVE } from "@/lib/chain/evm/wire";
import { CHAINS, type EvmChainId } from "@/lib/core/chains";
import type { RuleResult } from "@/lib/core/swaps";
import { applyRules, type Rule } from "../rules";
import type { RouterSwap } from "./router";
import { nameAsset, type Terms } from "./terms";

const RULES: Rule<{ output: Address | null; terms: Terms }>[] = [
  {
    id: "pools",
    label: "Its pools are Uniswap's own, and lead from your input to your output",
    faults: ({ output, terms }) => [
      output === null && "One is not Uniswap's, or does not take what the pool before it pays.",
      output !== null && output !== terms.output && `They lead to ${nameAsset(terms.chain, output)}.`,
    ],
  },
];

/** What an unoswap buys, by pools whose addresses prove their tokens. Null when that cannot be shown. */
export async function traceOutput(
  rpc: EvmRpc,
  chain: EvmChainId,
  { input, hops }: RouterSwap,
): Promise<Address | null> {
  const wrapped = CHAINS[chain].coin.address;
  const pairs = await Promise.all(
    hops.map(({ protocol, pool }) =>
      protocol && protocol !== "curve" ? readGenuinePair(rpc, chain, protocol, pool) : null,
    ),
  );
  let held: Address = input === NATIVE ? wrapped : input;
  for (const [index, pair] of pairs.entries()) {
    const [taken, paid] = (hops[index]?.zeroForOne ? pair : pair?.toReversed()) ?? [];
    if (taken !== held || !paid) return null;
    held = paid;
  }
  if (!hops.at(-1)?.unwrap) return held;
  return held === wrapped ? NATIVE : null;
}

export async function checkPools(rpc: EvmRpc, swap: RouterSwap, terms: Terms): Promise<RuleResult[]> {
  return applyRules(RULES, { output: await traceOutput(rpc, terms.chain, swap), terms });
}
