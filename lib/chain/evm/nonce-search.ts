import type { Address } from "viem";
import { readNonce } from "./account";
import { isBeyondNode } from "./refusals";
import type { EvmRpc } from "./rpc";
import { readTransactionsOf, type Transaction } from "./transactions";

const BLOCKS_PER_SCAN = 40;

export type NonceSearch =
  /** `transaction` is null when the nonce went on a delegation (EIP-7702) that someone else sent. */
  | { found: true; block: number; transaction: Transaction | null }
  /** It is in no block up to this one. */
  | { found: false; block: number };

/** Finds what used a nonce that was free at block `after` and is used at block `head`. */
export async function findNonceUse(
  rpc: EvmRpc,
  sender: Address,
  nonce: number,
  after: number,
  head: number,
): Promise<NonceSearch> {
  async function findIn(block: number): Promise<Transaction | null> {
    const transactions = await readTransactionsOf(rpc, sender, block);
    return transactions.find((sent) => sent.from === sender && sent.nonce === nonce) ?? null;
  }

  let [free, used] = [after, head];
  try {
    while (used - free > 1) {
      const middle = Math.floor((free + used) / 2);
      if ((await readNonce(rpc, sender, middle)) > nonce) used = middle;
      else free = middle;
    }
  } catch (error) {
    // Most nodes keep the state of recent blocks only, but they keep the blocks themselves.
    if (!isBeyondNode(error)) throw error;
  }

  const last = Math.min(used, free + BLOCKS_PER_SCAN);
  for (let block = free + 1; block <= last; block++) {
    const transaction = await findIn(block);
    if (transaction) return { found: true, block, transaction };
  }
  return last === used ? { found: true, block: used, transaction: null } : { found: false, block: last };
}
