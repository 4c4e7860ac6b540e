import { z } from "zod";
import type { SolanaRpc } from "./rpc";

export const TOKEN_PROGRAM = "TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA";
export const TOKEN_2022_PROGRAM = "TokenzQdBNbLqP5VEhdkAS6EPFLC1PHnBqCXEpPxuEb";
export const SYSTEM_PROGRAM = "11111111111111111111111111111111";

/** JSON carries lamports as a number, which is exact up to 9 million SOL. */
export const Lamports = z.int().nonnegative().transform(BigInt);

export const ChainAccount = z.object({
  /** The program that owns the account. */
  owner: z.string(),
  lamports: Lamports,
  data: z.tuple([z.base64(), z.literal("base64")]).transform(([data]) => Buffer.from(data, "base64")),
});

export type ChainAccount = z.infer<typeof ChainAccount>;

/** Up to 100 accounts as of one slot, in the order asked for. Null where none exists. */
export async function readAccounts(rpc: SolanaRpc, addresses: string[]): Promise<(ChainAccount | null)[]> {
  const reply = z.object({ value: z.array(ChainAccount.nullable()).length(addresses.length) });
  const config = { encoding: "base64", commitment: "confirmed" };
  return (await rpc("getMultipleAccounts", [addresses, config], reply)).value;
}
