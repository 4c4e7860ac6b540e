import type { ReactNode } from "react";
import { Badge } from "../ui/badge";
import { Empty } from "../ui/empty";
import { Link } from "../ui/link";
import { LocalTime } from "../ui/local-time";
import { Move } from "../ui/move";
import { NO_FIGURE, Note, type PlainColumn, PlainTable } from "../ui/table";
import { TREND_PERIOD, TrendLine, Usd, VerdictText } from "../ui/trend";
import type { TableRow } from "./table-row";

/** The token's link covers its row. Safari holds it within a row that is transformed, and not one that is positioned. */
const LINKED_ROW = "transform-[scale(1)] hover:bg-sunken/60";

const COLUMNS: PlainColumn<TableRow>[] = [
  {
    label: "Token",
    cell: (run) => (
      <>
        <Link href={`/runs/${run.id}`} className="font-semibold wrap-anywhere after:absolute after:inset-0">
          {run.symbol}
        </Link>
        <Note>
          {run.kind}
          <span className="block sm:hidden">
            <LocalTime time={run.createdAt} />
          </span>
        </Note>
      </>
    ),
  },
  { label: "Verdict", alignLeft: true, cell: verdictCell },
  {
    label: "Price then",
    from: "lg",
    cell: ({ priceThen }) => priceThen ?? NO_FIGURE,
  },
  { label: "Now", from: "lg", cell: ({ trend }) => <Usd value={trend.priceUsd} /> },
  { label: "Since", cell: ({ movePct }) => <Move pct={movePct} /> },
  { label: TREND_PERIOD, from: "sm", cell: ({ trend }) => <TrendLine trend={trend} /> },
  {
    label: "Started",
    from: "sm",
    cell: ({ createdAt }) => (
      <Note>
        <LocalTime time={createdAt} />
      </Note>
    ),
  },
];

export function RunTable({ rows }: { rows: TableRow[] }): ReactNode {
  if (rows.length === 0) return <Empty>No runs yet. A practice token needs no key, wallet or network.</Empty>;
  return (
    <PlainTable label="Runs" rows={rows} columns={COLUMNS} keyOf={({ id }) => id} rowClass={LINKED_ROW} />
  );
}

function verdictCell({ verdict, state, tone, remark }: TableRow): ReactNode {
  return (
    <div className="grid min-w-20 items-center gap-x-3 gap-y-0.5 xl:grid-cols-[9rem_auto]">
      {verdict ? <VerdictText {...verdict} /> : NO_FIGURE}
      <div className="text-xs text-muted">
        {tone === "neutral" ? state : <Badge tone={tone}>{state}</Badge>}
        {remark}
      </div>
    </div>
  );
}
