import { type Hex, toHex } from "viem";
import { z } from "zod";
import type { EvmRpc } from "./rpc";
import { Bytes, Count, Log, Quantity, WireAddress } from "./wire";

const Transaction = z.object({
  hash: Bytes,
  from: WireAddress,
  to: WireAddress.nullish(),
  nonce: Count,
  input: Bytes,
  value: Quantity,
  gas: Quantity,
  gasPrice: Quantity.nullish(),
  maxFeePerGas: Quantity.nullish(),
  maxPriorityFeePerGas: Quantity.nullish(),
});
export type Transaction = z.infer<typeof Transaction>;

const WireReceipt = z.object({
  status: Count,
  blockNumber: Count,
  blockHash: Bytes,
  gasUsed: Quantity,
  effectiveGasPrice: Quantity,
  l1Fee: Quantity.nullish(),
  logs: z.array(Log),
});

const Header = z.object({ hash: Bytes, timestamp: Count });

/** A chain's own system transactions come in many shapes, so a block's are read only as far as needed. */
const Body = z.object({
  transactions: z.array(z.looseObject({ from: WireAddress, to: WireAddress.nullish() })),
});

export interface Receipt {
  succeeded: boolean;
  block: number;
  time: Date;
  gasUsed: bigint;
  /** Wei: gas and any L1 fee. */
  networkFee: bigint;
  logs: Log[];
}

export function readTransaction(rpc: EvmRpc, hash: Hex): Promise<Transaction | null> {
  return rpc("eth_getTransactionByHash", [hash], Transaction.nullable());
}

/** Null until it is mined, and for a receipt left over from a block that is no longer on the chain. */
export async function readReceipt(rpc: EvmRpc, hash: Hex): Promise<Receipt | null> {
  const receipt = await rpc("eth_getTransactionReceipt", [hash], WireReceipt.nullable());
  if (!receipt) return null;
  const { status, blockNumber, blockHash, gasUsed, effectiveGasPrice, l1Fee, logs } = receipt;
  const header = await rpc("eth_getBlockByNumber", [toHex(blockNumber), false], Header.nullable());
  if (header?.hash !== blockHash) return null;
  return {
    succeeded: status === 1,
    block: blockNumber,
    time: new Date(header.timestamp * 1000),
    gasUsed,
    networkFee: gasUsed * effectiveGasPrice + (l1Fee ?? 0n),
    logs,
  };
}

/** A block's transactions from or to an address. */
export async function readTransactionsOf(rpc: EvmRpc, address: Hex, block: number): Promise<Transaction[]> {
  const involving = Body.transform(({ transactions }): unknown[] =>
    transactions.filter(({ from, to }) => from === address || to === address),
  );
  return rpc("eth_getBlockByNumber", [toHex(block), true], involving.pipe(z.array(Transaction)));
}
