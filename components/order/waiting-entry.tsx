"use client";

import { type ReactNode, useState } from "react";
import { formatUsd } from "@/lib/core/format";
import type { ManualOrderResult, OrderView } from "@/lib/core/trading/trades";
import { type EntryStatus, isOpenEntry, type WaitingEntryView } from "@/lib/core/trading/waiting-entries";
import { postApi } from "../ui/api";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { TextLink } from "../ui/link";
import { LocalTime } from "../ui/local-time";
import { ProblemNotice } from "../ui/notice";
import type { Tone } from "../ui/tones";
import { useAction } from "../ui/use-action";
import { WarningList } from "./warning-list";

const STATUSES: Record<EntryStatus, [label: string, tone: Tone]> = {
  waiting: ["Waiting", "neutral"],
  alerted: ["Level reached", "warn"],
  filled: ["Bought", "up"],
  cancelled: ["Cancelled", "neutral"],
  expired: ["Expired", "neutral"],
};

interface Props {
  entry: WaitingEntryView;
  onChange(entry: WaitingEntryView): void;
  /** Shows the entry's order. Without it, buying is left to the portfolio. */
  onOrder?(order: OrderView): void;
}

/** The part of a buy that waits for its level: where it stands, and how to buy or cancel it. */
export function WaitingEntry({ entry, onChange, onOrder }: Props): ReactNode {
  const { id, token, kind, levelUsd, sizeUsd, status, account, venue, note } = entry;
  const [warnings, setWarnings] = useState<string[]>([]);
  const [accepted, setAccepted] = useState<string[]>([]);
  const action = useAction();
  const [label, tone] = STATUSES[status];
  const cancel = (): Promise<void> =>
    action.run(() => postApi<WaitingEntryView>(`/entries/${id}/cancel`), onChange);
  const buy = (): Promise<void> =>
    action.run(
      () => postApi<ManualOrderResult>("/ticket/buy-entry", { id, acknowledged: accepted }),
      (outcome) => {
        setWarnings("warnings" in outcome ? outcome.warnings : []);
        if ("order" in outcome) onOrder?.(outcome.order);
      },
    );

  return (
    <section aria-label="Waiting entry" className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-x-6 gap-y-2">
        <div className="flex flex-1 basis-64 flex-col gap-1">
          <p className="flex flex-wrap items-center gap-2">
            <span className="font-semibold tabular-nums">
              Buy {formatUsd(sizeUsd)} of {token.symbol} at {formatUsd(levelUsd)} or{" "}
              {kind === "limit" ? "lower" : "higher"}
            </span>
            <Badge tone={tone}>{label}</Badge>
          </p>
          {isOpenEntry(entry) && <Terms entry={entry} />}
          {note && (
            <p className={isOpenEntry(entry) ? "text-warn" : "text-muted"}>
              {note}
              {venue && isOpenEntry(entry) && " Cancel its order, or it may yet buy."}
            </p>
          )}
        </div>
        {isOpenEntry(entry) && !venue && (
          <div className="flex items-center gap-2">
            {status === "alerted" && !onOrder && (
              <TextLink href="/portfolio#entries">Buy it in the portfolio</TextLink>
            )}
            {status === "alerted" && onOrder && (
              <Button
                variant="primary"
                busy={action.busy}
                disabled={!warnings.every((warning) => accepted.includes(warning))}
                onClick={buy}
              >
                {account.kind === "wallet" ? "Open the buy ticket" : "Buy it on paper"}
              </Button>
            )}
            {account.kind === "wallet" && kind === "limit" && status === "waiting" && (
              <TextLink href={`/trade/limit?entry=${id}`}>Place it as an order</TextLink>
            )}
            <Button disabled={action.busy} onClick={cancel}>
              Cancel the entry
            </Button>
          </div>
        )}
      </div>
      <WarningList warnings={warnings} accepted={accepted} onChange={setAccepted} />
      <ProblemNotice problem={action.problem} />
    </section>
  );
}

function Terms({ entry }: Pick<Props, "entry">): ReactNode {
  const { account, venue, status, boughtUsd, priceUsd, expiresAt } = entry;
  const own = account.kind === "paper" ? "Its cash is set aside" : "An alert, not an order: you sign the buy";
  return (
    <p className="text-muted">
      {account.label} · {venue ? `An order at ${venue}` : own}
      {boughtUsd > 0 && `, which has bought ${formatUsd(boughtUsd)} so far`} · Expires{" "}
      <LocalTime time={expiresAt} />
      {status === "waiting" && priceUsd !== null && ` · Last price ${formatUsd(priceUsd)}`}
    </p>
  );
}
