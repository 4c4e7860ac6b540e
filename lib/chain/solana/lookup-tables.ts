import { AddressLookupTableAccount, PublicKey } from "@solana/web3.js";
import { readAccountMap } from "./accounts";
import type { SolanaRpc } from "./rpc";

const LOOKUP_TABLE_PROGRAM = "AddressLookupTab1e1111111111111111111111111";

/** Leaves out an address that holds no table, and a table that is being closed. */
export async function readLookupTables(
  rpc: SolanaRpc,
  addresses: string[],
): Promise<AddressLookupTableAccount[]> {
  return [...(await readAccountMap(rpc, addresses))]
    .filter(([, { owner }]) => owner === LOOKUP_TABLE_PROGRAM)
    .map(([address, { data }]) => {
      const state = AddressLookupTableAccount.deserialize(data);
      return new AddressLookupTableAccount({ key: new PublicKey(address), state });
    })
    .filter((table) => table.isActive());
}
