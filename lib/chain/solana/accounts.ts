import { z } from "zod";
import { checkedBy } from "../json-rpc";
import type { SolanaRpc } from "./rpc";

export const TOKEN_PROGRAM = "TokenkegQfeZyiNwAJbNbGKPFXCWuBvf9Ss623VQ5DA";
export const TOKEN_2022_PROGRAM = "TokenzQdBNbLqP5VEhdkAS6EPFLC1PHnBqCXEpPxuEb";
export const SYSTEM_PROGRAM = "11111111111111111111111111111111";

/** JSON carries lamports as a number, which is exact up to 9 million SOL. Some stake pools hold more. */
export const Lamports = z.number().nonnegative().refine(Number.isInteger).transform(BigInt);

export const ChainAccount = z.object({
  /** The program that owns the account. */
  owner: z.string(),
  lamports: Lamports,
  data: z.tuple([z.base64(), z.literal("base64")]).transform(([data]) => Buffer.from(data, "base64")),
  /** Bytes in the whole account, where `data` may be only its start. Old nodes leave it out. */
  space: z.int().nullish(),
});

export type ChainAccount = z.infer<typeof ChainAccount>;

/** The accounts that exist, by address. */
export type AccountMap = Map<string, ChainAccount>;

const AccountsReply = z.object({ value: z.array(ChainAccount.nullable()) });

const MAX_ACCOUNTS_PER_CALL = 100;

interface Batch {
  addresses: string[];
  accounts: Promise<AccountMap>;
}

/** The read that each client is about to send. */
const batches = new WeakMap<SolanaRpc, Batch>();

/**
 * Any number of accounts. `maxBytes` keeps only the start of each one's data. Whole accounts that one client is asked
 * for in the same tick are read together.
 */
export async function readAccountMap(
  rpc: SolanaRpc,
  addresses: string[],
  maxBytes?: number,
): Promise<AccountMap> {
  if (maxBytes !== undefined) return readInPages(rpc, addresses, maxBytes);
  const batch: Batch = batches.get(rpc) ?? {
    addresses: [],
    accounts: Promise.resolve().then((): Promise<AccountMap> => {
      batches.delete(rpc);
      return readInPages(rpc, [...new Set(batch.addresses)]);
    }),
  };
  batches.set(rpc, batch);
  batch.addresses.push(...addresses);
  const all = await batch.accounts;
  const accounts = addresses.map((address) => all.get(address) ?? null);
  return toAccountMap(addresses, accounts);
}

/** Each page is as of one slot. */
async function readInPages(rpc: SolanaRpc, addresses: string[], maxBytes?: number): Promise<AccountMap> {
  const dataSlice = maxBytes === undefined ? undefined : { offset: 0, length: maxBytes };
  const config = { encoding: "base64", commitment: "confirmed", dataSlice };
  const accounts: (ChainAccount | null)[] = [];
  for (let at = 0; at < addresses.length; at += MAX_ACCOUNTS_PER_CALL) {
    const page = addresses.slice(at, at + MAX_ACCOUNTS_PER_CALL);
    const reply = checkedBy(AccountsReply, ({ value }) => value.length === page.length);
    accounts.push(...(await rpc("getMultipleAccounts", [page, config], reply)).value);
  }
  return toAccountMap(addresses, accounts);
}

export function toAccountMap(addresses: string[], accounts: (ChainAccount | null)[]): AccountMap {
  return new Map(
    addresses.flatMap((address, index) => {
      const account = accounts[index];
      // A simulation reports an account that it closed as one with no lamports.
      return account && account.lamports > 0n ? [[address, account] as const] : [];
    }),
  );
}
