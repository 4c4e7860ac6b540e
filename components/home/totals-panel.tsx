import clsx from "clsx";
import type { ReactNode } from "react";
import type { OverviewTotals } from "@/lib/core/monitoring/overview";
import { formatMoney, Gain } from "../portfolio/gain";
import { PANEL } from "../ui/panel";
import { Stat } from "../ui/stat";

export function TotalsPanel({ totals }: { totals: OverviewTotals }): ReactNode {
  const { kind, equityUsd, unvalued, dayGainUsd, hasNewWallet, unrealisedUsd, unknownCosts } = totals;
  const lacking = (count: number, what: string): ReactNode => count > 0 && `${count} with no ${what}`;
  return (
    <dl
      className={clsx(
        PANEL,
        "flex flex-1 basis-96 justify-between gap-3 px-4 py-3 max-sm:[&_.text-lg]:text-base sm:*:flex-1",
        // A note wraps under its figure. With a width of its own, it would squeeze the other figures.
        "[&_dd+dd]:w-0 [&_dd+dd]:min-w-full",
        kind === "paper" ? "border-dashed" : "border-live",
      )}
    >
      <Stat
        label={kind === "paper" ? "Paper equity" : "Wallet equity"}
        note={lacking(unvalued, "known value")}
      >
        {unvalued > 0 && equityUsd === 0 ? "unknown" : formatMoney(equityUsd)}
      </Stat>
      <Stat label="24-hour P&L" note={hasNewWallet && "new wallets count from when added"}>
        <Gain usd={dayGainUsd} />
      </Stat>
      <Stat
        label="Unrealised P&L"
        note={lacking(unknownCosts, unvalued > 0 ? "cost or price" : "cost basis")}
      >
        <Gain usd={unknownCosts > 0 && unrealisedUsd === 0 ? null : unrealisedUsd} />
      </Stat>
    </dl>
  );
}
