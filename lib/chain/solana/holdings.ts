import { base58 } from "@scure/base";
import { z } from "zod";
import { SOL } from "@/lib/core/chains";
import type { ChainHoldings, TokenLabel } from "../holdings";
import { ChainAccount, Lamports, readAccountMap, TOKEN_2022_PROGRAM, TOKEN_PROGRAM } from "./accounts";
import { toMint } from "./mint";
import { extensionsByName } from "./mint-extensions";
import type { SolanaRpc } from "./rpc";
import { programAddress, toTokenAccount } from "./token-accounts";

const METADATA_PROGRAM = "metaqbxxUerdq28cj1RbAWkYQm3ybzjb6a8bt518x1s";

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

/** A symbol is in the mint itself under Token-2022, or else in its Metaplex account. A closed mint is left out. */
export async function readSolanaLabels(rpc: SolanaRpc, mints: string[]): Promise<Map<string, TokenLabel>> {
  const pairs = mints.map((mint) => [mint, metadataAddress(mint)] as const);
  const accounts = await readAccountMap(rpc, pairs.flat());
  return new Map(
    pairs.flatMap(([mint, metaplex]) => {
      const account = accounts.get(mint);
      if (!account) return [];
      const metadata =
        extensionsByName(account.data).get("tokenMetadata") ?? accounts.get(metaplex)?.data.subarray(1);
      return [
        [mint, { decimals: toMint(mint, account).decimals, symbol: metadata ? symbolIn(metadata) : null }],
      ];
    }),
  );
}

export function metadataAddress(mint: string): string {
  const seeds = [Buffer.from("metadata"), base58.decode(METADATA_PROGRAM), base58.decode(mint)];
  return programAddress(METADATA_PROGRAM, seeds);
}

/** Both layouts hold two addresses, then the name and the symbol, each after its length as a u32. */
function symbolIn(metadata: Buffer): string | null {
  if (metadata.length < 68) return null;
  const at = 68 + metadata.readUInt32LE(64);
  return metadata.length < at + 4
    ? null
    : metadata.toString("utf8", at + 4, at + 4 + metadata.readUInt32LE(at));
}
