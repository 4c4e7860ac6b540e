import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import type { RealChainId } from "@/lib/core/chains";
import { formatPct, formatUsd } from "@/lib/core/format";
import type { FillView, OrderView } from "@/lib/core/trades";
import { Row } from "../ui/stat";
import { Amount } from "./amount";
import { GasRows } from "./gas-rows";

export function Receipt({ order, fill }: { order: OrderView; fill: FillView }): ReactNode {
  const paper = order.account.kind === "paper";
  return (
    <>
      <h3 role="status" className="flex items-center gap-1.5 font-semibold">
        <CircleCheck className="size-4 text-up" />
        {paper ? "Filled on paper" : "Confirmed on the chain"}
      </h3>
      <dl>
        <Row label="You paid" strong>
          <Amount units={fill.amountIn} coin={order.input} />
        </Row>
        <Row label="You got" strong>
          <Amount units={fill.amountOut} coin={order.output} />
        </Row>
        <Row label="Fill price">{fill.priceUsd === null ? "unknown" : formatUsd(fill.priceUsd)}</Row>
        {paper ? (
          <Row label="Fees and tax">{formatUsd(fill.feeUsd ?? 0)}</Row>
        ) : (
          <GasRows chain={order.chain as RealChainId} {...fill} />
        )}
        {fill.impactPct !== null && <Row label="Price impact">{formatPct(fill.impactPct)}</Row>}
      </dl>
      {order.attempt?.note && <p className="text-muted">{order.attempt.note}</p>}
    </>
  );
}
