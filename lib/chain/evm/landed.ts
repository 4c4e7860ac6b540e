import { type Address, toHex } from "viem";
import { z } from "zod";
import { CHAINS, type EvmChainId } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import { netChange, type Transfer, transfersIn, unwrappedIn } from "./events";
import { isBeyondNode } from "./refusals";
import { type EvmRpc, rpcVariable } from "./rpc";
import { type Receipt, readTransactionsOf, type Transaction } from "./transactions";
import { NATIVE, Quantity, WireAddress } from "./wire";

export interface Landed {
  transaction: Transaction;
  receipt: Receipt;
}

export interface Change {
  /** Base units that the sender gained, leaving out the network fee. */
  amount: bigint;
  /** False when the node could show only what the route unwrapped, which may include a venue's fee. */
  exact: boolean;
}

const Frame = z.object({
  type: z.string(),
  from: WireAddress,
  to: WireAddress.nullish(),
  value: Quantity.nullish(),
  error: z.string().nullish(),
  get calls() {
    return z.array(Frame).nullish();
  },
});

/** What a successful transaction did to its sender's holding of one asset, without decoding the call. */
export async function readChange(
  rpc: EvmRpc,
  chain: EvmChainId,
  landed: Landed,
  asset: Address,
): Promise<Change> {
  const { transaction, receipt } = landed;
  if (asset !== NATIVE)
    return { amount: netChange(transfersIn(receipt.logs), asset, transaction.from), exact: true };

  // The native coin leaves no log. What was paid is in the transaction, but what came back is not.
  if (transaction.value > 0n) return { amount: -transaction.value, exact: true };
  const amount =
    (await byBalance(rpc, landed).catch(unavailable)) ?? (await byTrace(rpc, landed).catch(unavailable));
  if (amount !== null) return { amount, exact: true };
  const unwrapped = unwrappedIn(receipt.logs, CHAINS[chain].coin.address);
  if (unwrapped > 0n) return { amount: unwrapped, exact: false };
  throw new ParleyError(
    "service_refused",
    `The swap succeeded, but this node cannot show what it paid. Set ${rpcVariable(chain)} to an archive node.`,
  );
}

/** Null when the wallet has another transaction in the same block. */
async function byBalance(rpc: EvmRpc, { transaction: { from }, receipt }: Landed): Promise<bigint | null> {
  const [before, after, transactions] = await Promise.all([
    rpc("eth_getBalance", [from, toHex(receipt.block - 1)], Quantity),
    rpc("eth_getBalance", [from, toHex(receipt.block)], Quantity),
    readTransactionsOf(rpc, from, receipt.block),
  ]);
  return transactions.length === 1 ? after - before + receipt.networkFee : null;
}

async function byTrace(rpc: EvmRpc, { transaction }: Landed): Promise<bigint> {
  const trace = await rpc("debug_traceTransaction", [transaction.hash, { tracer: "callTracer" }], Frame);
  return netChange(paymentsIn(trace), NATIVE, transaction.from);
}

function paymentsIn({ type, from, to, value, error, calls }: z.infer<typeof Frame>): Transfer[] {
  if (error) return [];
  const paid = to && value && type !== "DELEGATECALL" ? [{ asset: NATIVE, from, to, amount: value }] : [];
  return [...paid, ...(calls ?? []).flatMap(paymentsIn)];
}

/** A node may have dropped old state, or may not trace. Any other failure is worth another look later. */
function unavailable(error: unknown): null {
  if (isBeyondNode(error)) return null;
  throw error;
}
