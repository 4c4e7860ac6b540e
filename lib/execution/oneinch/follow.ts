import { readNonce } from "@/lib/chain/evm/account";
import type { Landed } from "@/lib/chain/evm/landed";
import { NETWORKS } from "@/lib/chain/evm/networks";
import { type EvmRpc, evmRpc } from "@/lib/chain/evm/rpc";
import { readReceipt, type Transaction } from "@/lib/chain/evm/transactions";
import { Count } from "@/lib/chain/evm/wire";
import type { EvmChainId } from "@/lib/core/chains";
import type { Outbound } from "@/lib/platform/platform";
import { readCopies } from "./copies";
import { readFailure, readFill } from "./outcome";
import { type Search, searchMined } from "./search";
import type { Cursor, StepOutcome, StepProgress, StepTicket } from "./step";

interface Look {
  rpc: EvmRpc;
  chain: EvmChainId;
  ticket: StepTicket;
  reportedHashes: string[];
  head: number;
}

/**
 * One look at the chain. It throws when the chain cannot be read, which says nothing about the transaction.
 * `reportedHashes` may be empty or false: only what the chain shows to be this call counts.
 *
 * Two tickets for the same call, as after a retry at an unchanged price, find the same transaction, so book a fill or
 * a fee once for each hash. A `replaced` ticket can be followed further, for a wallet whose prompt is still open.
 */
export async function followStep(
  outbound: Outbound,
  chain: EvmChainId,
  ticket: StepTicket,
  reportedHashes: string[],
): Promise<StepProgress> {
  const rpc = evmRpc(outbound, chain);
  const { confirmations } = NETWORKS[chain];
  const [head, copies] = await Promise.all([
    rpc("eth_blockNumber", [], Count),
    readCopies(rpc, ticket, reportedHashes),
  ]);
  const look = { rpc, chain, ticket, reportedHashes, head };
  const known = copies.reduce(remember, ticket.cursor ?? firstCursor(ticket, confirmations));

  const reported = await firstLanded(rpc, copies);
  if (reported) return followLanded(look, known, reported);

  const search = await searchMined(rpc, ticket, known, { head, settled: head - confirmations + 1 });
  const found = await firstLanded(rpc, search.copy ? [search.copy] : []);
  if (found) return followLanded(look, search.cursor, found);

  const waiting = search.copy ?? copies.findLast(({ nonce }) => nonce >= search.minedNonce);
  const cursor = waiting ? remember(search.cursor, waiting) : search.cursor;
  const outcome: StepOutcome = waiting
    ? {
        status: "pending",
        hash: waiting.hash,
        spedUp: isSpedUp(look, cursor, waiting),
        reorganised: cursor.wasMined,
      }
    : await explainAbsence(look, search);
  return { ...outcome, ticket: { ...ticket, cursor } };
}

/** It starts early, since a reorganisation can put the transaction below the height at which it was prepared. */
function firstCursor({ request, block }: StepTicket, confirmations: number): Cursor {
  const start = Math.max(0, block - confirmations);
  return { nonce: request.nonce, block: start, seen: null, firstHash: null, wasMined: false, usurper: null };
}

function remember(cursor: Cursor, { hash, nonce }: Transaction): Cursor {
  if (nonce < cursor.nonce) return cursor;
  return { ...cursor, seen: { hash, nonce }, firstHash: cursor.firstHash ?? hash };
}

/** The first hash may be gone from the node before any look. Its report then counts if the fee was in fact raised. */
function isSpedUp({ ticket, reportedHashes }: Look, { firstHash }: Cursor, sent: Transaction): boolean {
  const reported = reportedHashes[0]?.toLowerCase() ?? sent.hash;
  const raised = (sent.maxFeePerGas ?? sent.gasPrice ?? 0n) > BigInt(ticket.request.maxFeePerGas);
  return sent.hash !== (firstHash ?? sent.hash) || (raised && sent.hash !== reported);
}

/** A success comes before a failure, should a wallet have sent the call twice. */
async function firstLanded(rpc: EvmRpc, transactions: Transaction[]): Promise<Landed | undefined> {
  const receipts = await Promise.all(transactions.map(({ hash }) => readReceipt(rpc, hash)));
  const landed = transactions.flatMap((transaction, index) => {
    const receipt = receipts[index];
    return receipt ? { transaction, receipt } : [];
  });
  return landed.find(({ receipt }) => receipt.succeeded) ?? landed[0];
}

async function followLanded(look: Look, known: Cursor, landed: Landed): Promise<StepProgress> {
  const { rpc, chain, head } = look;
  const { transaction, receipt } = landed;
  const { hash } = transaction;
  const cursor = { ...remember(known, transaction), wasMined: true };
  const ticket = { ...look.ticket, cursor };
  const spedUp = isSpedUp(look, cursor, transaction);

  // The swap has a later nonce than its approval, so no reorganisation can put it first.
  const needed = ticket.kind === "approve" || ticket.kind === "reset" ? 1 : NETWORKS[chain].confirmations;
  const confirmations = Math.max(1, head - receipt.block + 1);
  if (confirmations < needed) return { status: "mined", hash, spedUp, confirmations, needed, ticket };
  if (!receipt.succeeded) {
    return {
      status: "failed",
      hash,
      reason: await readFailure(rpc, landed),
      networkFee: receipt.networkFee,
      ticket,
    };
  }
  const filled = await readFill(rpc, chain, landed, ticket.assets);
  return { status: "confirmed", hash, spedUp, ...filled, time: receipt.time, ticket };
}

async function explainAbsence(
  { rpc, ticket }: Look,
  { cursor, minedNonce, complete }: Search,
): Promise<StepOutcome> {
  const { seen, usurper, wasMined } = cursor;
  const nonce = seen?.nonce ?? ticket.request.nonce;
  const unseen = { status: "unseen", reorganised: wasMined } as const;
  if (minedNonce <= nonce || !complete) return unseen;
  if (usurper?.nonce !== nonce) return { status: "displaced" };
  // A wallet that picks its own nonces may have the call waiting under a later one.
  if (!seen && (await readNonce(rpc, ticket.request.from, "pending")) > minedNonce) return unseen;

  const receipt = usurper.hash && (await readReceipt(rpc, usurper.hash));
  if (usurper.hash && !receipt) return { status: "displaced" };
  return {
    status: usurper.cancel ? "cancelled" : "replaced",
    hash: usurper.hash,
    networkFee: receipt?.networkFee ?? 0n,
  };
}
