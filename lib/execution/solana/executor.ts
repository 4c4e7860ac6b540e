import { readSolanaBalances } from "@/lib/chain/solana/balances";
import { readMint } from "@/lib/chain/solana/mint";
import { type SolanaRpc, solanaRpc } from "@/lib/chain/solana/rpc";

import type { CheckedRequest } from "@/lib/core/trading/wallets";

import type { ReadOptions, WalletExecutor } from "../executor";
import { acceptSigned } from "./accept";
import { prepareSolanaSwap } from "./prepare";
import { broadcast, trackSolanaSwap } from "./track";
import { signedFormat, stampBlockhash, unsignedFormat } from "./transaction";
import type { SolanaContext } from "./venue";

export function solanaExecutor(context: SolanaContext): WalletExecutor {
  const { outbound, venue } = context;
  // Reads that share a client are sent as one call.
  const usualRpc = solanaRpc(outbound);
  const urgentRpc = solanaRpc(outbound, { urgent: true });
  const rpcFor = (options?: ReadOptions): SolanaRpc => (options?.urgent ? urgentRpc : usualRpc);
  return {
    walletSends: false,
    async readScale(mint, options) {
      const { decimals, multiplier } = await readMint(rpcFor(options), mint);
      return { decimals, ...(multiplier && { multiplier }) };
    },
    readBalances: async (owner, mints, options) =>
      (await readSolanaBalances(rpcFor(options), owner, mints)).tokens,
    async prepare(order, _competing, routing) {
      const { unsigned, ...checked } = await prepareSolanaSwap(context, order, routing?.settings);
      return { ...checked, venue: venue.id, step: "swap", payload: unsignedFormat.write(unsigned) };
    },
    async requestSignature(payload) {
      const swap = await stampBlockhash(urgentRpc, unsignedFormat.read(payload));
      const request = { family: "solana", transaction: swap.transaction } as CheckedRequest;
      return { request, payload: unsignedFormat.write(swap) };
    },
    async accept(payload, signedBase64) {
      const signed = await acceptSigned(outbound, unsignedFormat.read(payload), signedBase64);
      return { payload: signedFormat.write(signed), signature: signed.signature, nonce: null };
    },
    broadcast: async (payload) => broadcast(outbound, signedFormat.read(payload)),
    track: async (payload) => trackSolanaSwap(context, signedFormat.read(payload)),
  };
}
