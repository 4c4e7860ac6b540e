import { z } from "zod";
import { SOL } from "@/lib/core/chains";
import type { ChainHoldings } from "../holdings";
import { ChainAccount, Lamports, TOKEN_2022_PROGRAM, TOKEN_PROGRAM } from "./accounts";
import type { SolanaRpc } from "./rpc";
import { toTokenAccount } from "./token-accounts";

const context = z.object({ slot: z.number() });
const Balance = z.object({ context, value: Lamports });
const TokenAccounts = z.object({ context, value: z.array(z.object({ account: ChainAccount })) });
const Statuses = z.object({ value: z.tuple([z.object({ slot: z.number() }).nullable()]) });

/**
 * Every token account under both programs. No one call gives them all, so the SOL is read before and after:
 * null means that it changed meanwhile, and the parts may not fit together.
 */
export async function readSolanaHoldings(rpc: SolanaRpc, owner: string): Promise<ChainHoldings | null> {
  const commitment = "confirmed";
  const before = await rpc("getBalance", [owner, { commitment }], Balance);
  const lists = await Promise.all(
    [TOKEN_PROGRAM, TOKEN_2022_PROGRAM].map((programId) =>
      rpc(
        "getTokenAccountsByOwner",
        [owner, { programId }, { commitment, encoding: "base64" }],
        TokenAccounts,
      ),
    ),
  );
  const after = await rpc("getBalance", [owner, { commitment }], Balance);
  if (after.value !== before.value) return null;

  const amounts = new Map([[SOL.address, after.value]]);
  for (const { account } of lists.flatMap(({ value }) => value)) {
    const held = toTokenAccount(account);
    if (held) amounts.set(held.mint, (amounts.get(held.mint) ?? 0n) + held.amount);
  }
  return { amounts, height: Math.min(...[before, ...lists, after].map(({ context }) => context.slot)) };
}

/** The slot that a transaction landed in. Null when the node does not know it. */
export async function readSlotOf(rpc: SolanaRpc, signature: string): Promise<number | null> {
  const params = [[signature], { searchTransactionHistory: true }];
  return (await rpc("getSignatureStatuses", params, Statuses)).value[0]?.slot ?? null;
}
