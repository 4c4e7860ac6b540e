import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { formatUsd } from "@/lib/core/format";
import { actionLabel, isTradable, type Proposal } from "@/lib/core/runs/decisions";
import { placesOrder } from "@/lib/core/runs/review";
import type { RunView } from "@/lib/core/runs/runs";
import { resultsWith } from "@/lib/core/trading/limits";
import type { OrderView } from "@/lib/core/trading/trades";
import { OrderPanel } from "../order/order-panel";
import { buttonClass } from "../ui/button";
import { watchHref } from "../ui/href";
import { Link } from "../ui/link";
import { orNotLoaded } from "../ui/not-loaded";
import { Notice } from "../ui/notice";
import { ApprovalForm, type DecisionProps } from "./approval-form";

const ReviewDecision = dynamic(() => import("./review-decision").catch(orNotLoaded("The review")));
const WaitingPart = dynamic(() => import("./waiting-part").catch(orNotLoaded("The waiting entry")));

/** The user's side of the proposal card: the choice, or what came of it. */
export function DecisionPanel(props: DecisionProps): ReactNode {
  const { run, proposal, trade, actions, onTrade } = props;
  const waiting = trade.waiting && <WaitingPart trade={trade} onTrade={onTrade} />;
  if (trade.order) {
    // Cancelling a plan's first order opens its proposal again. A waiting entry's order leaves it approved.
    const cancelled = trade.order.plan.entryId ? {} : ({ status: "open", waiting: null } as const);
    const onOrder = (order: OrderView): void =>
      onTrade(order.status === "cancelled" ? { ...trade, ...cancelled, order: null } : { ...trade, order });
    return (
      <>
        <OrderPanel key={trade.order.id} order={trade.order} actions={actions} onOrder={onOrder} />
        {waiting}
      </>
    );
  }
  if (waiting) return waiting;
  if (proposal.review && !placesOrder(proposal.review) && trade.status !== "rejected")
    return <ReviewDecision {...props} />;
  if (trade.status === "open") {
    const stopUsd = proposal.review?.newStopUsd;
    return (
      <>
        {stopUsd && <Notice>The sale also moves the stop of the rest to {formatUsd(stopUsd)}.</Notice>}
        <ApprovalForm {...props} />
      </>
    );
  }

  const rejected = trade.status === "rejected";
  return (
    <>
      <h3 className="font-semibold">{rejected ? "You rejected this proposal" : "Nothing to approve"}</h3>
      <p className="text-muted">
        {rejected ? (trade.rejectReason ?? "You gave no reason.") : whyNoTrade(proposal)}
      </p>
      <NextSteps token={run.token} />
    </>
  );
}

function NextSteps({ token: { chain, address } }: Pick<RunView, "token">): ReactNode {
  return (
    chain !== "file" && (
      <div className="flex gap-2 *:flex-1">
        <Link href={watchHref({ chain, address })} className={buttonClass()}>
          Watch it
        </Link>
        <Link href="/token" className={buttonClass()}>
          Check another
        </Link>
      </div>
    )
  );
}

function whyNoTrade(proposal: Proposal): string {
  if (isTradable(proposal)) return "A price file names no market, so this idea cannot be traded.";
  if (proposal.priceUsd === null) return "Without a price, the desk cannot judge this token.";
  const blocks = resultsWith(proposal.sizing, "blocked");
  if (blocks.length > 0) return blocks.map(({ detail }) => detail).join(" ");
  const label = actionLabel(proposal);
  if (label === "AVOID") return "The desk would sell, but the account holds none, and Parley does not short.";
  return label === "HOLD"
    ? "The desk sees no trade worth making now."
    : "The portfolio manager turned the trader's idea down.";
}
