"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { isRealChain } from "@/lib/core/cash";
import type { Result } from "@/lib/core/errors";
import { formatUsd } from "@/lib/core/format";
import type { PortfolioView, PositionView } from "@/lib/core/portfolio";
import type { ManualOrder, ManualOutcome } from "@/lib/core/trades";
import type { OrderActions } from "../order/actions";
import { LiveOrder } from "../order/live-order";
import { newOrderId } from "../order/order-id";
import { SellElsewhere } from "../order/venue";
import { Empty } from "../ui/empty";
import { ProblemNotice } from "../ui/notice";
import { PANEL, Section } from "../ui/panel";
import { useAction } from "../ui/use-action";
import { PositionRow } from "./position-row";

interface Props {
  portfolio: PortfolioView;
  place(order: ManualOrder): Promise<Result<ManualOutcome>>;
  orderActions: OrderActions;
}

export function PortfolioPage({ portfolio, place, orderActions }: Props): ReactNode {
  const [orders, setOrders] = useState(portfolio.orders);
  const [lastSold, setLastSold] = useState<PositionView | null>(null);
  const selling = useAction();
  const router = useRouter();

  function onSell(position: PositionView, sizePct: number): void {
    const {
      account,
      token: { chain, address },
    } = position;
    setLastSold(position);
    selling.run(
      () =>
        place({
          orderId: newOrderId(),
          side: "SELL",
          account:
            account.address === null
              ? { kind: "paper", id: account.id }
              : { kind: "wallet", address: account.address },
          token: { chain, address },
          sizePct,
        }),
      (outcome) => "order" in outcome && setOrders([outcome.order, ...orders]),
    );
  }

  function positions(kind: "paper" | "wallet", empty: string): ReactNode {
    const own = portfolio.positions.filter(({ account }) => account.kind === kind);
    if (own.length === 0) return <Empty>{empty}</Empty>;
    return (
      <ul className={`${PANEL} divide-y ${kind === "paper" ? "border-dashed" : "border-live"}`}>
        {own.map((position) => (
          <PositionRow
            key={`${position.account.id} ${position.token.chain} ${position.token.address}`}
            position={position}
            busy={selling.busy}
            onSell={(sizePct) => onSell(position, sizePct)}
          />
        ))}
      </ul>
    );
  }

  return (
    <>
      <ProblemNotice
        problem={selling.problem}
        action={
          lastSold?.account.kind === "wallet" &&
          isRealChain(lastSold.token.chain) && (
            <SellElsewhere chain={lastSold.token.chain} input={lastSold.token} />
          )
        }
      />
      <div className="grid items-start gap-3 empty:hidden sm:grid-cols-2 lg:grid-cols-3">
        {orders.map((order) => (
          <LiveOrder key={order.id} initial={order} actions={orderActions} onEnd={() => router.refresh()} />
        ))}
      </div>
      <Section title="Wallets" aside={<span className="text-live">Real money</span>}>
        {positions("wallet", "Tokens that you buy through Parley with a wallet appear here.")}
      </Section>
      <Section
        title="Paper account"
        aside={
          <span className="text-muted">No real money · {formatUsd(portfolio.paperCashUsd)} in cash</span>
        }
      >
        {positions("paper", "Nothing is held on paper. Approve a proposal to open a position.")}
      </Section>
    </>
  );
}
