import { isHash } from "viem";
import type { EvmRpc } from "@/lib/chain/evm/rpc";
import { readTransaction, type Transaction } from "@/lib/chain/evm/transactions";
import { lower } from "@/lib/chain/evm/wire";
import type { StepTicket } from "./step";

const MAX_REPORTED_HASHES = 10;

/** A later nonce counts, since some wallets pick their own. An earlier one is an older trade with the same call. */
export function isCopy({ request }: StepTicket, { from, to, input, value, nonce }: Transaction): boolean {
  const sameCall = to === request.to && input === request.data && value === BigInt(request.value);
  // Any later cancellation is the same call as this one.
  const placed = request.data === "0x" ? nonce === request.nonce : nonce >= request.nonce;
  return from === request.from && sameCall && placed;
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
