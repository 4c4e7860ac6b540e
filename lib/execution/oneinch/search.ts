import { readNonce } from "@/lib/chain/evm/account";
import { findNonceUse } from "@/lib/chain/evm/nonce-search";
import type { EvmRpc } from "@/lib/chain/evm/rpc";
import type { Transaction } from "@/lib/chain/evm/transactions";
import { isCopy } from "./copies";
import type { Cursor, StepTicket } from "./step";

const NONCES_PER_LOOK = 8;

/** The chain at one look. */
export interface Heights {
  head: number;
  /** The highest block that is taken as final. */
  settled: number;
}

export interface Search {
  /** It never passes a block that could still be reorganised. */
  cursor: Cursor;
  /** The ticket's call, if it is mined. */
  copy: Transaction | null;
  /** How many of the sender's transactions are mined. */
  minedNonce: number;
  /** Whether every one of them has been looked at. */
  complete: boolean;
}

/** Goes through what the sender has had mined since the cursor, for the ticket's call or whatever took its nonce. */
export async function searchMined(
  rpc: EvmRpc,
  ticket: StepTicket,
  start: Cursor,
  heights: Heights,
): Promise<Search> {
  const { from } = ticket.request;
  const { head, settled } = heights;
  const minedNonce = await readNonce(rpc, from, head);
  const ownNonce = start.seen?.nonce ?? ticket.request.nonce;
  const cursor = { ...start };
  const result = (complete: boolean, copy: Transaction | null = null): Search => ({
    cursor,
    copy,
    minedNonce,
    complete,
  });

  for (let nonce = start.nonce; nonce < minedNonce; nonce++) {
    if (nonce - start.nonce === NONCES_PER_LOOK) return result(false);
    const use = await findNonceUse(rpc, from, nonce, Math.min(cursor.block, head - 1), head);
    if (!use.found) {
      if (nonce === cursor.nonce) cursor.block = Math.max(cursor.block, Math.min(use.block, settled));
      return result(false);
    }
    const { transaction, block } = use;
    if (transaction && isCopy(ticket, transaction)) return result(true, transaction);
    if (block > settled) continue;
    // The next nonce may be in the same block.
    Object.assign(cursor, { nonce: nonce + 1, block: block - 1 });
    if (nonce === ownNonce)
      cursor.usurper = { nonce, hash: transaction?.hash ?? null, cancel: isCancel(transaction) };
  }
  if (cursor.nonce >= minedNonce) cursor.block = Math.max(cursor.block, settled - 1);
  return result(true);
}

/** Wallets cancel by sending nothing, to themselves or to the zero address. */
function isCancel(transaction: Transaction | null): boolean {
  return transaction?.input === "0x" && transaction.value === 0n;
}
