import type { Address } from "viem";
import { type Grant, grantsBy, type Transfer, transfersIn } from "@/lib/chain/evm/events";
import type { EvmRpc } from "@/lib/chain/evm/rpc";
import { type CallResult, simulate } from "@/lib/chain/evm/simulate";
import { allowanceCall, balanceCall } from "@/lib/chain/evm/token-calls";
import { type Call, firstWord, NATIVE } from "@/lib/chain/evm/wire";
import { CHAINS, type EvmChainId } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import { ROUTERS } from "./router";

/** Whose calls are simulated, and which tokens they are about. */
export interface Stage {
  chain: EvmChainId;
  owner: Address;
  input: Address;
  output?: Address;
}

/** What one simulated call did to the wallet. */
export interface Effects {
  result: CallResult;
  /** Gains in the coin, its wrapped form, USDC and the traded tokens, by their balances. */
  changes: Map<Address, bigint>;
  /** The router's allowance over the input. */
  allowance: { before: bigint; after: bigint };
  /** Everyone's. Both are empty when the node gives no logs. */
  transfers: Transfer[];
  grants: Grant[];
}

/** Simulates `call` in a block of its own after the `earlier` calls, reading the wallet on both sides of it. */
export async function rehearse(rpc: EvmRpc, stage: Stage, earlier: Call[], call: Call): Promise<Effects> {
  const { chain, owner, input, output = input } = stage;
  const { coin, usdc } = CHAINS[chain];
  const tokens = [...new Set([input, output, usdc.address, coin.address])].filter(
    (asset) => asset !== NATIVE,
  );
  const reads = [
    ...tokens.map((token) => balanceCall(token, owner)),
    ...(input === NATIVE ? [] : [allowanceCall(input, owner, ROUTERS[chain])]),
  ];
  const blocks = [earlier, [...reads, call, ...reads]].filter((calls) => calls.length > 0);
  const results = (await simulate(rpc, owner, blocks)).slice(earlier.length);
  const result = results[reads.length] as CallResult;

  function reading(index: number): { before: bigint; after: bigint } {
    const [before, after] = [results[index], results[index + reads.length + 1]].map((read) =>
      read?.ok ? firstWord(read.data) : null,
    );
    if (typeof before === "bigint" && typeof after === "bigint") return { before, after };
    throw new ParleyError("swap_refused", `In simulation, ${reads[index]?.to} did not answer as a token.`);
  }

  const changes = new Map([[NATIVE, result.coinChange]]);
  for (const [index, token] of tokens.entries()) {
    const { before, after } = reading(index);
    changes.set(token, after - before);
  }
  return {
    result,
    changes,
    allowance: input === NATIVE ? { before: 0n, after: 0n } : reading(tokens.length),
    transfers: transfersIn(result.logs ?? []),
    grants: grantsBy(result.logs ?? [], owner),
  };
}

export const gainIn = ({ changes }: Effects, asset: Address): bigint => changes.get(asset) ?? 0n;
