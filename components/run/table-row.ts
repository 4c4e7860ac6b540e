import { formatIn, formatUsd } from "@/lib/core/format";
import { CHAINS } from "@/lib/core/market/chains";
import { moveSince, type Trend } from "@/lib/core/market/trend";
import { type Stance, stanceOf } from "@/lib/core/runs/headline";
import { isActive, RULES_LABEL, type RunRow, type RunSummary } from "@/lib/core/runs/runs";
import type { Tone } from "../ui/tones";

/** All that a table shows of a run, and none of the rest of its proposal. */
export interface TableRow {
  id: string;
  symbol: string;
  kind: string;
  createdAt: string;
  verdict: { stance: Stance; headline: string } | null;
  state: string;
  tone: Tone;
  /** Follows the state. */
  remark: string;
  priceThen: string | null;
  movePct: number | null;
  trend: Trend;
}

export function toTableRow(run: RunRow): TableRow {
  const { id, token, createdAt, proposal, headline, status, trend } = run;
  const [state, tone] = stateOf(run);
  return {
    id,
    symbol: token.symbol,
    kind: kindOf(run),
    createdAt,
    verdict: proposal && headline ? { stance: stanceOf(proposal), headline } : null,
    state,
    tone,
    remark: `${otherSize(run)}${proposal && isActive(status) ? " being checked" : ""}`,
    priceThen: proposal?.priceUsd ? formatIn(proposal.quote, proposal.priceUsd) : null,
    movePct: moveSince(proposal?.priceUsd, trend),
    trend,
  };
}

/** Another account, or the user's edit, can make a buy far smaller or larger than the verdict says. */
function otherSize({ proposal, trade }: RunSummary): string {
  const orderUsd = trade?.order?.side === "BUY" ? trade.order.sizeUsd : null;
  if (!orderUsd || !proposal?.sizeUsd) return "";
  return Math.abs(orderUsd / proposal.sizeUsd - 1) > 0.01 ? ` for ${formatUsd(orderUsd)}` : "";
}

/** What the run's own page says in badges. */
function kindOf({ token: { chain }, mode, asOf, engine }: RunSummary): string {
  const market = chain === "file" ? "Price file" : CHAINS[chain].name;
  return [market, mode !== "live" && `as of ${asOf.slice(0, 10)}`, engine === "rules" && RULES_LABEL]
    .filter(Boolean)
    .join(" · ");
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
