import Link from "next/link";
import type { ReactNode } from "react";
import { headline } from "@/lib/core/headline";
import { isActive, type RunSummary } from "@/lib/core/runs";
import { RunBadges } from "../run/run-badges";
import { Badge } from "../ui/badge";
import { Empty } from "../ui/empty";
import { LocalTime } from "../ui/local-time";
import { PANEL } from "../ui/panel";
import type { Tone } from "../ui/tones";
import { AutoRefresh } from "./auto-refresh";

export function RunList({ runs }: { runs: RunSummary[] }): ReactNode {
  if (runs.length === 0) return <Empty>No runs yet. A practice token needs no key, wallet or network.</Empty>;
  return (
    <ul className={`${PANEL} divide-y`}>
      {runs.some((run) => isActive(run.status)) && <AutoRefresh />}
      {runs.map((run) => {
        const [state, tone] = stateOf(run);
        return (
          <li key={run.id} className="first:*:rounded-t-xl last:*:rounded-b-xl">
            <Link
              href={`/runs/${run.id}`}
              prefetch={false}
              className="grid grid-cols-[1fr_auto] items-center gap-x-4 gap-y-1.5 px-4 py-3 hover:bg-sunken/60 md:grid-cols-[7rem_11rem_9rem_1fr_auto]"
            >
              <span className="truncate font-semibold">{run.token.symbol}</span>
              <span className="font-medium tabular-nums max-md:text-right">
                {run.proposal && headline(run.proposal)}
              </span>
              <span className="max-md:order-1">
                <Badge tone={tone}>{state}</Badge>
              </span>
              <span className="flex flex-wrap gap-1.5 max-md:col-span-2">
                <RunBadges run={run} />
              </span>
              <span className="text-xs text-muted max-md:order-2">
                <LocalTime time={run.createdAt} />
              </span>
            </Link>
          </li>
        );
      })}
    </ul>
  );
}

function stateOf({ status, trade }: RunSummary): [text: string, tone: Tone] {
  if (status === "failed") return ["Failed", "down"];
  if (status === "cancelled") return ["Cancelled", "neutral"];
  if (!trade) return [status === "queued" ? "Queued" : "Running", "neutral"];

  const { order } = trade;
  if (order?.account.kind === "paper") return ["Filled on paper", "neutral"];
  if (order)
    return [
      { open: "To sign", pending: "Sent", filled: "Filled in wallet", cancelled: "Cancelled" }[order.status],
      "live",
    ];
  if (trade.status !== "open") return [trade.status === "rejected" ? "Rejected" : "No trade", "neutral"];
  return trade.expiresAt && Date.parse(trade.expiresAt) < Date.now()
    ? ["Needs a new price", "warn"]
    : ["To decide", "cite"];
}
