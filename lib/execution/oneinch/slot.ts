import type { Address } from "viem";
import { type Account, readAccount } from "@/lib/chain/evm/account";
import { type GasPrice, priceGas } from "@/lib/chain/evm/fees";
import type { EvmRpc } from "@/lib/chain/evm/rpc";
import type { EvmChainId } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import { cappedTip } from "./caps";
import { readCopies } from "./copies";
import type { Replacing } from "./step";

export interface Placement {
  /** Use this nonce, not the wallet's next. If a transaction waits there, this outbids today's fees, not its own. */
  nonce?: number;
  /** A retry: takes that transaction's nonce, with fees high enough to replace it. */
  replacing?: Replacing;
}

/** The place in a wallet's sequence that a new transaction will take. */
export interface Slot {
  account: Account;
  nonce: number;
  /** Bids for the same nonce. */
  rivals: GasPrice[];
}

export async function findSlot(
  rpc: EvmRpc,
  chain: EvmChainId,
  owner: Address,
  placement: Placement,
): Promise<Slot> {
  const { replacing } = placement;
  const [account, rivals] = await Promise.all([
    readAccount(rpc, chain, owner),
    replacing ? readRivals(rpc, owner, replacing) : [],
  ]);
  const nonce = replacing?.ticket.request.nonce ?? placement.nonce ?? account.nextNonce;
  if (!Number.isSafeInteger(nonce) || nonce < 0)
    throw new ParleyError("bad_input", "A nonce is a whole number from 0.");
  if (nonce < account.minedNonce) {
    throw new ParleyError(
      "wrong_state",
      "The wallet has already used that transaction's nonce, so it cannot be replaced. Wait for its outcome.",
    );
  }
  const contested = !replacing && nonce < account.nextNonce;
  return {
    account,
    nonce,
    rivals: contested ? [priceGas(account.baseFee, cappedTip(chain, account.tip), [])] : rivals,
  };
}

async function readRivals(
  rpc: EvmRpc,
  owner: Address,
  { ticket, reportedHashes }: Replacing,
): Promise<GasPrice[]> {
  const { from, nonce, maxFeePerGas, maxPriorityFeePerGas } = ticket.request;
  if (from !== owner)
    throw new ParleyError("bad_input", "Only the wallet that sent a transaction can replace it.");
  const copies = await readCopies(rpc, ticket, reportedHashes);
  if ([...copies, ticket.cursor?.seen].some((copy) => copy && copy.nonce !== nonce)) {
    throw new ParleyError(
      "wrong_state",
      "This wallet picks its own nonces, so a second request could trade twice. Speed it up or cancel it in the wallet.",
    );
  }
  // The wallet may have changed the fees that it was asked to use.
  const sent = copies.map((copy) => ({
    maxFeePerGas: copy.maxFeePerGas ?? copy.gasPrice ?? 0n,
    maxPriorityFeePerGas: copy.maxPriorityFeePerGas ?? copy.gasPrice ?? 0n,
  }));
  return [
    { maxFeePerGas: BigInt(maxFeePerGas), maxPriorityFeePerGas: BigInt(maxPriorityFeePerGas) },
    ...sent,
  ];
}
