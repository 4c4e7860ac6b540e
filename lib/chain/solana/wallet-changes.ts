import { SOL } from "@/lib/core/chains";

/** One of a wallet's token accounts at one moment. */
export interface Holding {
  mint: string;
  amount: bigint;
  lamports: bigint;
}

/** A wallet, with those of its token accounts that a transaction touches. */
export interface WalletState {
  lamports: bigint;
  holdings: Holding[];
}

export interface WalletChanges {
  /**
   * Base units gained by mint; a loss is negative. `SOL.address` counts native and wrapped SOL together and
   * leaves out the network fee and `rent`, so that wrapping and unwrapping alone change nothing.
   */
  byMint: Map<string, bigint>;
  /** Lamports newly locked in the wallet's own token accounts. Negative when a closed one gave them back. */
  rent: bigint;
}

export function walletChanges(before: WalletState, after: WalletState, networkFee: bigint): WalletChanges {
  const rent = deposits(after) - deposits(before);
  const byMint = new Map([[SOL.address, after.lamports - before.lamports + networkFee + rent]]);
  for (const { mint, amount } of after.holdings) byMint.set(mint, (byMint.get(mint) ?? 0n) + amount);
  for (const { mint, amount } of before.holdings) byMint.set(mint, (byMint.get(mint) ?? 0n) - amount);
  return { byMint, rent };
}

/** A wrapped SOL account's lamports include its balance. */
function deposits({ holdings }: WalletState): bigint {
  return holdings.reduce(
    (sum, { mint, amount, lamports }) => sum + lamports - (mint === SOL.address ? amount : 0n),
    0n,
  );
}
