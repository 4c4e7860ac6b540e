import Link from "next/link";
import type { ReactNode } from "react";
import { formatSignedPct, formatUsd } from "@/lib/core/format";
import type { PositionView } from "@/lib/core/portfolio";
import { Amount } from "../order/amount";
import { ChainBadge } from "../run/run-badges";
import { Button } from "../ui/button";
import { Stat } from "../ui/stat";
import { TEXT, toneOfChange } from "../ui/tones";

interface Props {
  position: PositionView;
  busy: boolean;
  onSell(sizePct: number): void;
}

export function PositionRow({ position, busy, onSell }: Props): ReactNode {
  const { account, token, amount, priceUsd, valueUsd, costUsd, runId } = position;
  const gainUsd = valueUsd === null || costUsd === null ? null : valueUsd - costUsd;
  return (
    <li aria-label={token.symbol} className="grid items-center gap-3 p-4 md:grid-cols-[1fr_1fr_auto]">
      <div className="flex flex-col gap-1">
        <p className="flex flex-wrap items-center gap-2">
          <span className="text-base font-semibold">{token.symbol}</span>
          <ChainBadge chain={token.chain} />
          {runId && (
            <Link href={`/runs/${runId}`} className="link text-xs">
              The debate
            </Link>
          )}
          {account.kind === "wallet" && (
            <Link
              href={`/trade?chain=${token.chain}&token=${token.address}&side=sell&account=wallet`}
              className="link text-xs"
            >
              Another size or coin
            </Link>
          )}
        </p>
        <p className="text-muted tabular-nums">
          {amount === null ? "The chain did not give the balance" : <Amount units={amount} coin={token} />}
          {` · ${account.label}`}
        </p>
      </div>
      <dl className="grid grid-cols-2 gap-3">
        <Stat label="Worth" note={priceUsd !== null && `at ${formatUsd(priceUsd)}`}>
          {valueUsd === null ? "unknown" : formatUsd(valueUsd)}
        </Stat>
        <Stat label="Gain or loss" note={costUsd === null ? "cost unknown" : `cost ${formatUsd(costUsd)}`}>
          {gainUsd === null || !costUsd ? (
            "unknown"
          ) : (
            <span className={TEXT[toneOfChange(gainUsd)]}>{formatSignedPct((100 * gainUsd) / costUsd)}</span>
          )}
        </Stat>
      </dl>
      <div className="flex gap-2">
        {[25, 50, 100].map((sizePct) => (
          <Button key={sizePct} disabled={busy} onClick={() => onSell(sizePct)}>
            Sell {sizePct}%
          </Button>
        ))}
      </div>
    </li>
  );
}
