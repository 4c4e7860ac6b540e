import { type Address, toHex } from "viem";
import { z } from "zod";
import { type Env, serviceOrigin } from "@/lib/platform/env";
import { Bytes, Count } from "../evm/primitives";
import { readResult } from "../json-rpc";
import type { RpcSender } from "../rpc-node";
import type { HistoryPage, PageQuery } from "./source";

const PAGE_ROWS = 1000;

const Transfers = z.object({
  transfers: z.array(z.object({ hash: Bytes, blockNum: Count })),
  pageKey: z.string().nullish(),
});

/** `network` is the first part of the host's name, such as `base-mainnet`. */
export function alchemyUrl(env: Env, network: string): string {
  const origin = serviceOrigin(env, "alchemy", `https://${network}.g.alchemy.com`);
  return `${origin}/v2/${encodeURIComponent(env.ALCHEMY_API_KEY ?? "")}`;
}

/**
 * The transactions that sent something from a wallet, or to it. Only their hashes are used, since Alchemy lists no
 * fees, and on most chains no payments that a contract made. `resumeAt` is a block, because a page key expires.
 */
export async function listFromAlchemy(
  send: RpcSender,
  side: "fromAddress" | "toAddress",
  wallet: Address,
  { fromHeight, resumeAt }: PageQuery,
): Promise<HistoryPage> {
  const filter = {
    [side]: wallet,
    fromBlock: toHex(fromHeight),
    toBlock: resumeAt === null ? "latest" : toHex(Number(resumeAt)),
    category: ["external", "erc20"],
    // A call that carries no coin, such as an approval, still costs a fee.
    excludeZeroValue: side === "toAddress",
    order: "desc",
    maxCount: toHex(PAGE_ROWS),
  };
  const method = "alchemy_getAssetTransfers";
  const rows: z.infer<typeof Transfers>["transfers"] = [];
  let pageKey: string | undefined;
  do {
    const page = readResult(await send(method, [{ ...filter, pageKey }]), method, Transfers);
    rows.push(...page.transfers);
    pageKey = page.pageKey || undefined;
  } while (pageKey && rows.at(0)?.blockNum === rows.at(-1)?.blockNum);
  return {
    transactions: rows.map(({ hash, blockNum }) => ({ hash, height: blockNum, index: 0, effects: null })),
    next: pageKey ? `${rows.at(-1)?.blockNum}` : null,
  };
}
