import { type Hex, isHash, size, slice } from "viem";
import type { EvmRpc } from "@/lib/chain/evm/rpc";
import { readTransaction, type Transaction } from "@/lib/chain/evm/transactions";
import { lower } from "@/lib/chain/evm/wire";
import type { StepTicket } from "./step";

const MAX_REPORTED_HASHES = 10;
const WORD_BYTES = 32;

/** A later nonce counts, since some wallets pick their own. An earlier one is an older trade with the same call. */
export function isCopy(
  { kind, request }: StepTicket,
  { from, to, input, value, nonce }: Transaction,
): boolean {
  if (from !== request.from || to !== request.to || value !== BigInt(request.value)) return false;
  if (input !== request.data)
    return kind === "approve" && nonce === request.nonce && isRecapped(request.data, input);
  // Any later cancellation is the same call as this one.
  return request.data === "0x" ? nonce === request.nonce : nonce >= request.nonce;
}

/** Wallets let the user edit an approval's spending cap, which is the call's last word. A cap of zero approves nothing. */
function isRecapped(asked: Hex, sent: Hex): boolean {
  return (
    size(sent) === size(asked) &&
    slice(sent, 0, -WORD_BYTES) === slice(asked, 0, -WORD_BYTES) &&
    BigInt(slice(sent, -WORD_BYTES)) > 0n
  );
}

/** The transactions, among the hashes known so far, that the node shows to be the ticket's call. Oldest first. */
export async function readCopies(
  rpc: EvmRpc,
  ticket: StepTicket,
  reportedHashes: string[],
): Promise<Transaction[]> {
  const known = [ticket.cursor?.seen?.hash ?? "", ...reportedHashes.slice(-MAX_REPORTED_HASHES)];
  const hashes = new Set(known.map(lower).filter(isHash));
  const transactions = await Promise.all([...hashes].map((hash) => readTransaction(rpc, hash)));
  return transactions.filter((sent) => sent !== null).filter((sent) => isCopy(ticket, sent));
}
