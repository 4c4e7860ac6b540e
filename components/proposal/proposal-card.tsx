import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { isTradable, type Proposal } from "@/lib/core/decisions";
import { isFlagged } from "@/lib/core/evidence";
import { formatIn, formatPct, formatUsd, plural } from "@/lib/core/format";
import { exitPrices, headline } from "@/lib/core/headline";
import { RULES_LABEL, type RunView } from "@/lib/core/runs";
import type { TradeView } from "@/lib/core/trades";
import { Prose } from "../prose/prose";
import { RoleFace } from "../run/role-face";
import { Notice } from "../ui/notice";
import { PANEL } from "../ui/panel";
import { Waiting } from "../ui/spinner";
import { Stat } from "../ui/stat";
import type { TradeActions } from "./actions";
import { Decision } from "./decision";
import { LimitList } from "./limit-list";

interface Props {
  run: RunView;
  proposal: Proposal;
  /** Null for the moment between the run's end and the first read of it. */
  trade: TradeView | null;
  /** The fill price once there is one, and the latest price read until then. */
  entryUsd: number | null;
  actions: TradeActions;
  onTrade(trade: TradeView): void;
}

export function ProposalCard({ run, proposal, trade, entryUsd, actions, onTrade }: Props): ReactNode {
  const tradable = isTradable(proposal);
  const orderUsd = trade?.order?.sizeUsd;
  const claims = run.steps.flatMap((step) => step.claims);
  const verified = claims.filter((claim) => claim.status === "verified").length;
  const flagged = claims.filter(isFlagged);
  const said = (text: string): ReactNode => (
    <Prose
      text={text}
      claims={[
        ...new Map(
          flagged.filter((claim) => text.includes(claim.text)).map((claim) => [claim.text, claim]),
        ).values(),
      ]}
    />
  );

  return (
    <section
      aria-label="Proposal"
      className={clsx(PANEL, "grid shadow-sm lg:grid-cols-[1fr_23rem] lg:grid-rows-[1fr_auto]")}
    >
      <div className="flex flex-col gap-4 p-4 sm:p-5">
        <div>
          <p className="eyebrow">The desk proposes{run.engine === "rules" && ` (${RULES_LABEL})`}</p>
          <h2
            className={clsx(
              "text-3xl font-semibold tracking-tight",
              tradable && (proposal.action === "BUY" ? "text-up" : "text-down"),
            )}
          >
            {headline(proposal)}
          </h2>
        </div>
        {tradable && <Figures proposal={proposal} entryUsd={entryUsd} />}
        {proposal.action === "BUY" && orderUsd && orderUsd !== proposal.sizeUsd && (
          <Notice>
            Your order is for <strong className="font-semibold">{formatUsd(orderUsd)}</strong>. It was sized
            again when you approved it.
          </Notice>
        )}
        {said(proposal.rationale)}
        {proposal.bestFor && (
          <div className="grid gap-3 sm:grid-cols-2">
            <Point speaker="bull" label="Best point for">
              {said(proposal.bestFor)}
            </Point>
            <Point speaker="bear" label="Best point against">
              {said(proposal.bestAgainst)}
            </Point>
          </div>
        )}
        <p className="text-muted">
          Code checked {plural(claims.length, "sentence")}: {verified} verified against the evidence,{" "}
          <Link href={`/runs/${run.id}/audit${flagged.length > 0 ? "?show=problems" : ""}`} className="link">
            {flagged.length} flagged
          </Link>
          .
        </p>
      </div>
      <div className="flex flex-col gap-3 p-4 max-lg:border-t sm:p-5 lg:row-span-2 lg:border-l">
        {trade ? (
          <Decision {...{ run, proposal, trade, actions, onTrade }} />
        ) : (
          <Waiting>Opening the ticket…</Waiting>
        )}
      </div>
      <LimitList results={trade?.order?.limits ?? proposal.sizing.results} />
    </section>
  );
}

function Figures({ proposal, entryUsd }: Pick<Props, "proposal" | "entryUsd">): ReactNode {
  const { action, sizeUsd, sizePct, stopLossPct, takeProfitPct, confidence, horizonDays } = proposal;
  const exits = exitPrices(proposal, entryUsd);
  return (
    <dl className="grid grid-cols-2 gap-3 sm:grid-cols-4">
      <Stat label="Size" note={`${formatPct(sizePct)} of ${action === "BUY" ? "equity" : "the position"}`}>
        {sizeUsd === null ? "Unpriced" : formatIn(proposal.quote, sizeUsd)}
      </Stat>
      {exits && (
        <>
          <Stat label="Stop" note={`${formatPct(stopLossPct ?? 0)} below entry`}>
            {formatIn(proposal.quote, exits.stopUsd)}
          </Stat>
          <Stat label="Target" note={`${formatPct(takeProfitPct ?? 0)} above entry`}>
            {formatIn(proposal.quote, exits.targetUsd)}
          </Stat>
        </>
      )}
      <Stat label="Confidence" note={`over ${plural(horizonDays, "day")}`}>
        {formatPct(confidence * 100)}
      </Stat>
    </dl>
  );
}

function Point({
  speaker,
  label,
  children,
}: {
  speaker: string;
  label: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex gap-2.5">
      <RoleFace speaker={speaker} />
      <div>
        <h3 className="eyebrow">{label}</h3>
        {children}
      </div>
    </div>
  );
}
