import clsx from "clsx";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { formatUsd } from "@/lib/core/format";
import type { Proposal } from "@/lib/core/runs/decisions";
import { proposalClaims } from "@/lib/core/runs/fact-checks";
import type { RunView } from "@/lib/core/runs/runs";
import type { TradePlan } from "@/lib/core/trading/trade-plan";
import type { TradeView } from "@/lib/core/trading/trades";
import { LimitList } from "../order/limit-list";
import { Notice } from "../ui/notice";
import { PANEL } from "../ui/panel";
import { Waiting } from "../ui/spinner";
import type { TradeActions } from "./actions";
import { CheckStatus } from "./check-status";
import { DecisionPanel } from "./decision";
import { shownPlan } from "./levels";
import { PlanPicture } from "./plan-picture";
import { Reasoning } from "./reasoning";
import { Recommendation } from "./recommendation";

const HALF_A_CENT = 0.005;

interface Props {
  run: RunView;
  proposal: Proposal;
  /** Null for the moment between the proposal's arrival and the first read of its trade. */
  trade: TradeView | null;
  actions: TradeActions;
  onTrade(trade: TradeView): void;
}

export function ProposalCard({ run, proposal, trade, actions, onTrade }: Props): ReactNode {
  const claims = useMemo(() => proposalClaims(proposal, run.steps), [proposal, run.steps]);
  // An order brings its own limits, which can be drawn after its ticket.
  const limits = useDeferredValue(trade?.order?.limits ?? trade?.waiting?.limits ?? proposal.sizing.results);
  const [draft, onDraft] = useState<TradePlan>();
  const shown = shownPlan(proposal, trade, draft);
  const priceUsd = trade?.order?.attempt?.fill?.priceUsd ?? trade?.priceUsd ?? proposal.priceUsd;
  return (
    <section
      aria-label="Proposal"
      className={clsx(
        PANEL,
        "grid shadow-sm lg:grid-rows-[1fr_auto]",
        trade?.live ? "lg:grid-cols-[1fr_27rem]" : "lg:grid-cols-[1fr_23rem]",
      )}
    >
      <div className="flex min-w-0 flex-col gap-3 p-4 sm:gap-4 sm:p-5">
        <Recommendation run={run} proposal={proposal} priceUsd={priceUsd} shown={shown} />
        {shown && Math.abs(shown.sizeUsd - (proposal.sizeUsd ?? 0)) > HALF_A_CENT && (
          <Notice>
            Your order is for <strong className="font-semibold">{formatUsd(shown.sizeUsd)}</strong>. The size
            above is the one that was proposed.
          </Notice>
        )}
        <PlanPicture
          run={run}
          shown={shown}
          conditions={shown?.plan.invalidation ?? proposal.invalidation ?? []}
        />
        <CheckStatus run={run} claims={claims} />
        <Reasoning proposal={proposal} claims={claims} />
      </div>
      <div className="flex flex-col gap-3 p-4 max-lg:border-t sm:p-5 lg:row-span-2 lg:border-l">
        {trade ? (
          <DecisionPanel {...{ run, proposal, claims, trade, actions, onTrade, shown, draft, onDraft }} />
        ) : (
          <Waiting>Opening the ticket…</Waiting>
        )}
      </div>
      <LimitList results={limits} deskId={run.desk.id} />
    </section>
  );
}
