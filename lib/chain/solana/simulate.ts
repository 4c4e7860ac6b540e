import { z } from "zod";
import { checkedBy } from "../json-rpc";
import { type AccountMap, ChainAccount, Lamports, toAccountMap } from "./accounts";
import type { SolanaRpc } from "./rpc";

/** A node's reason why a transaction failed: a name, or an object keyed by one. Null is success. */
export const TransactionError = z.union([z.string(), z.record(z.string(), z.unknown())]).nullable();

export const ProgramLogs = z
  .array(z.string())
  .nullish()
  .transform((logs) => logs ?? []);

export interface TransactionFailure {
  error: NonNullable<z.infer<typeof TransactionError>>;
  logs: string[];
}

export interface SimulationSuccess {
  failure: null;
  computeUnits: number;
  /** Lamports. Null where the node does not report it. */
  fee: bigint | null;
  logs: string[];
  after: AccountMap;
}

export type Simulation = { failure: TransactionFailure } | SimulationSuccess;

const Failed = z.object({ err: TransactionError.unwrap(), logs: ProgramLogs });
const Succeeded = z.object({
  err: z.null(),
  unitsConsumed: z.int().nonnegative(),
  fee: Lamports.nullish(),
  logs: ProgramLogs,
  accounts: z.array(ChainAccount.nullable()),
});
const Reply = z.object({ value: z.union([Succeeded, Failed]) });

/** Runs an unsigned transaction on the confirmed state, and reports what it would leave in `watched`. */
export async function simulateTransaction(
  rpc: SolanaRpc,
  transaction: string,
  watched: string[],
): Promise<Simulation> {
  const config = {
    encoding: "base64",
    commitment: "confirmed",
    sigVerify: false,
    // Behind a load balancer, this node may not have seen the blockhash that another one gave out.
    replaceRecentBlockhash: true,
    accounts: { encoding: "base64", addresses: watched },
  };
  const reply = checkedBy(
    Reply,
    ({ value }) => value.err !== null || value.accounts.length === watched.length,
  );
  const { value } = await rpc("simulateTransaction", [transaction, config], reply);
  if (value.err !== null) return { failure: { error: value.err, logs: value.logs } };
  const { unitsConsumed, fee = null, logs, accounts } = value;
  return { failure: null, computeUnits: unitsConsumed, fee, logs, after: toAccountMap(watched, accounts) };
}
