import { within } from "@/lib/core/abort";
import type { RealChainId } from "@/lib/core/chains";
import { isParleyError } from "@/lib/core/errors";
import { walletExecutor } from "@/lib/execution/executors";
import type { Watch } from "@/lib/platform/generated/client";
import type { Platform } from "@/lib/platform/platform";

/** How long an alert waits for the chain to say whether the wallet still holds the token. */
const BALANCE_PATIENCE_MS = 2000;

/** Ends the watches of positions that the ledger shows as gone, unless the chain says otherwise, and gives the rest. */
export async function withoutSold(platform: Platform, watches: Watch[]): Promise<Watch[]> {
  const { db } = platform;
  const emptied = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM watches watch WHERE id = ANY(${watches.map(({ id }) => id)}) AND 0 >= (
      SELECT sum(amount) FROM ledger_entries
      WHERE account_id = watch.account_id AND chain = watch.chain AND asset = watch.token)`;
  const doubtful = new Set(emptied.map(({ id }) => id));
  const kept = await Promise.all(
    watches.map(async (watch) => {
      if (!doubtful.has(watch.id)) return [watch];
      const balance = await walletBalance(platform, watch);
      if (typeof balance === "bigint" && balance > 0n) return [watch];
      if (balance !== "unknown")
        await db.watch.deleteMany({ where: { id: watch.id, version: watch.version } });
      return [];
    }),
  );
  return kept.flat();
}

/** True only when the chain says so: a position whose balance is unknown still gets its alert. */
export async function isSoldElsewhere(platform: Platform, watch: Watch): Promise<boolean> {
  return (await walletBalance(platform, watch)) === 0n;
}

async function walletBalance(
  platform: Platform,
  { accountId, chain, token }: Watch,
): Promise<bigint | "unknown" | "no wallet"> {
  const account = accountId ? await platform.db.account.findUnique({ where: { id: accountId } }) : null;
  if (!account?.address) return "no wallet";
  try {
    const reading = walletExecutor(platform, chain as RealChainId).readBalances(account.address, [token]);
    const balances = await within(BALANCE_PATIENCE_MS, reading);
    return balances ? (balances[token] ?? 0n) : "unknown";
  } catch (error) {
    if (isParleyError(error)) return "unknown";
    throw error;
  }
}
