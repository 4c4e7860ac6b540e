import { ParleyError } from "@/lib/core/errors";
import { DAY_MS, isDay, utcDay } from "@/lib/core/time";
import type { Disposal, HistoryGap, TaxQuery, TaxReport } from "@/lib/core/trading/results";
import type { WalletHistory } from "@/lib/core/trading/wallet-history";
import type { Session } from "@/lib/platform/session";
import { toAccountView } from "../accounts";
import { groupEntries } from "../activity/rows";
import { isDollar } from "../assets";
import { tokenOf } from "../displays";
import { listWallets } from "../history/status";
import { assetKey, type PostedEntry } from "../ledger/entries";
import { type Lot, shareOf, sumIgnoringUnknown, sumKnown } from "../ledger/lots";
import type { Sale } from "../ledger/positions";
import { readBooks } from "../read-books";

/** The wallets' sales in the twelve months from `start`, first in, first out. Paper trades are never in it. */
export async function readTaxReport(session: Session, query: TaxQuery): Promise<TaxReport> {
  const { start, timeZone } = query;
  const end = lastDayOfYear(start);
  const dayOf = dayIn(timeZone);
  // Read first, so that an import which ends in between is still a gap.
  const histories = await listWallets(session);
  const { accounts, chosen, ledger, showCoin } = await readBooks(session, query.account);
  if (query.account && chosen.get(query.account)?.kind !== "wallet") {
    throw new ParleyError("bad_input", "A paper account has no tax to report. Choose a wallet.");
  }

  /** What a row says of an entry, or nothing if it is not a chosen wallet's or not in the year. */
  function inYear(
    entry: PostedEntry,
  ): (Pick<Disposal, "account" | "token" | "signature"> & { day: string })[] {
    const account = chosen.get(entry.accountId);
    const day = entry.correction?.soldOn ?? dayOf(entry.time);
    if (account?.kind !== "wallet" || day < start || day > end) return [];
    return [{ account, token: tokenOf(entry, showCoin), signature: entry.origin?.signature ?? null, day }];
  }

  const sales = new Map(ledger.positions.flatMap((held) => held.sales).map((sale) => [sale.entry, sale]));
  const disposals = ledger.entries
    .flatMap((entry) => sales.get(entry) ?? [])
    .flatMap((sale) =>
      inYear(sale.entry).flatMap(({ day, ...sold }) =>
        sale.lots.map((lot) => ({
          ...sold,
          amount: `${lot.amount}`,
          acquiredOn: lot.statedDay ?? (lot.acquiredAt && dayOf(lot.acquiredAt)),
          soldOn: day,
          ...toMoney(sale, lot),
        })),
      ),
    )
    .sort((a, b) => a.soldOn.localeCompare(b.soldOn));
  const mayBeSold = (entry: PostedEntry): boolean =>
    !isDollar(entry) && (ledger.isCounted(entry) || ledger.assets.get(assetKey(entry))?.traded === true);
  const withdrawals = groupEntries(ledger)
    .filter(({ kind, first }) => kind === "withdrawal" && mayBeSold(first))
    .flatMap(({ first }) =>
      inYear(first).map(({ day, ...left }) => ({ ...left, amount: `${-first.amount}`, leftOn: day })),
    );

  const known = disposals.filter(({ gainUsd }) => gainUsd !== null);
  const total = (name: keyof Money): number => sumIgnoringUnknown(known.map((disposal) => disposal[name]));
  return {
    ...query,
    end,
    disposals,
    withdrawals,
    totals: {
      proceedsUsd: total("proceedsUsd"),
      costUsd: total("costUsd"),
      feesUsd: total("feesUsd"),
      gainUsd: total("gainUsd"),
      unknown: disposals.length - known.length,
      unknownFees: known.filter(({ feesUsd }) => feesUsd === null).length,
    },
    gaps: histories
      .filter(({ id }) => chosen.has(id))
      .flatMap((wallet) => toGaps(wallet, (time) => dayOf(time) > end)),
    wallets: accounts.filter(({ kind }) => kind === "wallet"),
  };
}

function toGaps(wallet: WalletHistory, isAfterYear: (moment: Date) => boolean): HistoryGap[] {
  return wallet.imports.flatMap(({ chain, state, syncedAt, read, found, gaps }) => {
    const isCurrent = !wallet.hidden && state === "done";
    const isWhole = syncedAt !== null && read === found && (isCurrent || isAfterYear(new Date(syncedAt)));
    const unfinished = wallet.hidden
      ? "The wallet is hidden, so it is not being imported."
      : "The import has not ended.";
    const reason = gaps.length > 0 ? gaps.join(" ") : !isWhole && unfinished;
    return reason ? { account: toAccountView(wallet), chain, reason } : [];
  });
}

type Money = Pick<Disposal, "proceedsUsd" | "costUsd" | "feesUsd" | "gainUsd">;

function toMoney({ entry, feeUsd }: Sale, { amount, costUsd, ...lot }: Lot): Money {
  const proceedsUsd = shareOf(entry.valueUsd, amount, -entry.amount);
  const feesUsd = sumKnown([lot.feeUsd, shareOf(feeUsd, amount, -entry.amount)]);
  const gainUsd = proceedsUsd === null || costUsd === null ? null : proceedsUsd - costUsd - (feesUsd ?? 0);
  return { proceedsUsd, costUsd, feesUsd, gainUsd };
}

function lastDayOfYear(start: string): string {
  const day = new Date(`${start}T00:00:00Z`);
  if (!isDay(start) || day.getUTCFullYear() > 9998) {
    throw new ParleyError("bad_input", "The tax year's first day must be a real day, as YYYY-MM-DD.");
  }
  day.setUTCFullYear(day.getUTCFullYear() + 1);
  return utcDay(new Date(day.getTime() - DAY_MS));
}

/** Gives a moment's day in that zone, as YYYY-MM-DD. */
function dayIn(timeZone: string): (moment: Date) => string {
  try {
    // Swedish dates are written as ISO 8601 has them.
    return new Intl.DateTimeFormat("sv-SE", { timeZone }).format;
  } catch (cause) {
    throw new ParleyError("bad_input", "That is not a time zone. Use a name such as Europe/London or UTC.", {
      cause,
    });
  }
}
