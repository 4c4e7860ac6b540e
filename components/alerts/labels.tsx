import type { ReactNode } from "react";
import { formatPct, formatUsd } from "@/lib/core/format";
import type { AlertKind, AlertView } from "@/lib/core/monitoring/alerts";
import { Badge } from "../ui/badge";
import { LocalTime } from "../ui/local-time";
import type { Tone } from "../ui/tones";

const KINDS: Record<AlertKind, [label: string, tone: Tone]> = {
  stop: ["Stop", "down"],
  trail: ["Trailing stop", "down"],
  target: ["Target", "up"],
  entry: ["Entry", "cite"],
  review: ["Review", "warn"],
  liquidity: ["Liquidity", "down"],
  safety: ["Safety", "down"],
  no_price: ["No price", "warn"],
  downtime: ["Not watched", "warn"],
  fill: ["Filled", "live"],
  order: ["Order", "warn"],
  analysis: ["Analysis", "cite"],
  thesis: ["Thesis", "down"],
  brief: ["Daily brief", "cite"],
};

/** Its kind, its account, its time, and what became of its position. */
export function AlertLabels({ alert }: { alert: AlertView }): ReactNode {
  const { kind, account, position, createdAt } = alert;
  const [label, tone] = KINDS[kind];
  const fill = position?.order?.attempt?.fill;
  return (
    <p className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
      <Badge tone={tone}>{label}</Badge>
      {account && <Badge tone={account.kind === "wallet" ? "live" : "neutral"}>{account.label}</Badge>}
      {fill && <Badge>Sold{fill.priceUsd ? ` at ${formatUsd(fill.priceUsd)}` : ""}</Badge>}
      {!fill && position && !position.held && <Badge>No longer held</Badge>}
      <LocalTime time={createdAt} />
    </p>
  );
}

/** An alert may be read hours late, so the price of now stands beside the level that raised it. */
export function TriggerPrices({ alert: { kind, trigger } }: { alert: AlertView }): ReactNode {
  if (!trigger?.present) return null;
  const { levelUsd, present } = trigger;
  const [level] = KINDS[kind];
  const gapPct = 100 * (present.priceUsd / levelUsd - 1);
  return (
    <p className="tabular-nums">
      <span className="font-semibold">Now {formatUsd(present.priceUsd)}</span>, {formatPct(Math.abs(gapPct))}{" "}
      {gapPct < 0 ? "below" : "above"} the {level.toLowerCase()} of {formatUsd(levelUsd)}.{" "}
      <span className="text-xs whitespace-nowrap text-muted">
        Checked <LocalTime time={present.checkedAt} />
      </span>
    </p>
  );
}
