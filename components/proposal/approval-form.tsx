import dynamic from "next/dynamic";
import { type ReactNode, useRef, useState } from "react";
import type { Result } from "@/lib/core/errors";
import { formatSignedPct, formatUsd, plural } from "@/lib/core/format";
import { isRealChain, isSimulated } from "@/lib/core/market/chains";
import { type Claim, isFlagged } from "@/lib/core/market/evidence";
import type { Proposal } from "@/lib/core/runs/decisions";
import { checkWarnings } from "@/lib/core/runs/fact-checks";
import type { RunView } from "@/lib/core/runs/runs";
import { resultsWith } from "@/lib/core/trading/limits";
import type { TradePlan } from "@/lib/core/trading/trade-plan";
import type { ApprovalResult, OrderChoices, TradeView } from "@/lib/core/trading/trades";
import { readAmountField } from "@/lib/core/typed-amount";
import { AccountFields } from "../order/account-fields";
import { BlockLinks } from "../order/limit-link";
import { approveProposal } from "../order/send-order";
import { useAccountForm } from "../order/use-account";
import { WarningList } from "../order/warning-list";
import { Button } from "../ui/button";
import { Field } from "../ui/field";
import { LocalTime } from "../ui/local-time";
import { orNotLoaded } from "../ui/not-loaded";
import { Notice, ProblemNotice } from "../ui/notice";
import { useAction } from "../ui/use-action";
import { useNow } from "../ui/use-now";
import type { TradeActions } from "./actions";
import { CheckWarnings } from "./check-warnings";
import type { ShownPlan } from "./levels";
import { RejectForm } from "./reject-form";

const PlanEditor = dynamic(() => import("./plan-editor").catch(orNotLoaded("The editor")), {
  ssr: false,
});

export interface DecisionProps {
  run: RunView;
  proposal: Proposal;
  /** The proposal's own sentences, with the verdicts that are in. */
  claims: Claim[];
  trade: TradeView;
  actions: TradeActions;
  onTrade(trade: TradeView): void;
  /** Null unless the proposal is a buy. */
  shown: ShownPlan | null;
  /** The plan with the user's edits, as it last made sense. */
  draft?: TradePlan;
  onDraft(plan?: TradePlan): void;
}

export function ApprovalForm(props: DecisionProps): ReactNode {
  const { run, proposal, claims, trade, actions, onTrade, shown, draft, onDraft } = props;
  const { token } = run;
  const form = useAccountForm(trade.live && isRealChain(token.chain) ? token.chain : null, run.account);
  const { kind, choices } = form;
  const [typedSize, setTypedSize] = useState("");
  const unknowns = resultsWith(proposal.sizing, "unknown").map(({ detail }) => detail);
  const [raised, setRaised] = useState(unknowns);
  const [accepted, setAccepted] = useState<string[]>([]);
  const [rejecting, setRejecting] = useState(false);
  const [editing, setEditing] = useState(draft !== undefined);
  const [planFault, setPlanFault] = useState<string | null>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const action = useAction();
  const now = useNow();

  if (rejecting)
    return (
      <RejectForm
        reject={(reason) => actions.reject(run.id, reason)}
        onTrade={onTrade}
        onBack={() => {
          setRejecting(false);
          setPlanFault(null);
        }}
      />
    );

  const expired = trade.expiresAt !== null && now !== null && now > Date.parse(trade.expiresAt);
  const address = choices?.account.kind === "wallet" ? choices.account.address : null;
  const sameAccount = run.mode === "live" && kind === run.account.kind && address === run.account.address;
  const doubts = run.steps.flatMap(({ role, claims }) => (role === "trader" ? claims.filter(isFlagged) : []));
  const checks = checkWarnings(claims);
  // The server's warnings repeat those on the checks, which must go when the verdicts change.
  const besideChecks = (all: string[]): string[] => all.filter((warning) => !checks.includes(warning));
  const warnings = besideChecks(raised);
  const waits = shown !== null && shown.levelUsd !== null;

  async function approve(on: OrderChoices): Promise<Result<ApprovalResult>> {
    const size = typedSize.trim() ? readAmountField("Size", typedSize) : null;
    if (size && !size.ok) return size;
    return approveProposal({
      ...on,
      runId: run.id,
      sizeUsd: size?.value,
      plan: draft,
      acknowledged: accepted,
    });
  }

  function edit(plan?: Result<TradePlan>): void {
    setPlanFault(plan?.ok === false ? plan.error.message : null);
    if (plan?.ok !== false) onDraft(plan?.value);
    setRaised(unknowns);
  }

  function settle(outcome: ApprovalResult): void {
    if ("warnings" in outcome) {
      setRaised(besideChecks(outcome.warnings));
      return;
    }
    // The editor is much taller than the order that takes its place, which would be left above the screen.
    if (editing) heading.current?.scrollIntoView({ block: "center" });
    onTrade(outcome.trade);
  }

  return (
    <>
      <h3 ref={heading} className="font-semibold">
        Your decision
      </h3>
      {token.chain !== "file" && (
        <AccountFields
          form={form}
          deskId={run.desk.id}
          only={proposal.review && run.account}
          token={token}
          side={proposal.action === "SELL" ? "SELL" : "BUY"}
        />
      )}
      {proposal.action === "BUY" && (
        <Field label="Size in USD, to change it">
          <input
            className="control tabular-nums"
            inputMode="decimal"
            autoComplete="off"
            placeholder={sameAccount ? String(proposal.sizeUsd) : "The same share of this account"}
            value={typedSize}
            onChange={(event) => {
              setTypedSize(event.target.value);
              setRaised(unknowns);
            }}
          />
        </Field>
      )}
      {shown && editing && <PlanEditor shown={shown} run={run} onChange={edit} />}
      {planFault && <Notice tone="warn">{planFault}</Notice>}
      {shown && (
        <button
          type="button"
          className="link self-start"
          onClick={() => {
            setEditing(!editing);
            edit();
          }}
        >
          {editing ? "Undo my edits" : "Edit the plan"}
        </button>
      )}
      <Drift then={proposal.priceUsd} now={trade.priceUsd} />
      {doubts.length > 0 && (
        <Notice tone="warn">
          The reasoning for this trade rests on {plural(doubts.length, "claim")} that the audit flagged.
        </Notice>
      )}
      {!expired && <CheckWarnings warnings={checks} accepted={accepted} onChange={setAccepted} />}
      {!expired && <WarningList warnings={warnings} accepted={accepted} onChange={setAccepted} />}
      <ProblemNotice
        problem={action.problem}
        action={<BlockLinks problem={action.problem} deskId={run.desk.id} />}
      />
      <div className="flex gap-2">
        {expired ? (
          <Button
            variant="primary"
            className="flex-1"
            busy={action.busy}
            onClick={() => action.run(() => actions.reprice(run.id), onTrade)}
          >
            Price it again
          </Button>
        ) : (
          <Button
            variant={kind === "paper" ? "primary" : "live"}
            className="flex-1"
            busy={action.busy}
            disabled={
              !choices ||
              planFault !== null ||
              ![...checks, ...warnings].every((warning) => accepted.includes(warning))
            }
            onClick={() => choices && action.run(() => approve(choices), settle)}
          >
            {kind === "paper" ? "Approve on paper" : "Approve for my wallet"}
          </Button>
        )}
        <Button disabled={action.busy} onClick={() => setRejecting(true)}>
          Reject
        </Button>
      </div>
      <p className="text-xs text-muted">
        {shown?.plan.entry.nowPct !== 0 &&
          (kind === "paper"
            ? `${waits ? "The starter fills" : "Fills"} at once at the current price, after fees and price impact. `
            : "You see the exact swap before your wallet is asked. ")}
        {waits &&
          (kind === "paper"
            ? "What waits is bought automatically at its level, if the limits still allow it. "
            : "At the entry level you get an alert, and sign that buy then. ")}
        {proposal.action === "BUY" &&
          (kind === "paper"
            ? "It is sold automatically at the stop or target. "
            : "The stop and targets are only alerts, unless you place them as orders after the fill. ")}
        {trade.expiresAt && <Expiry run={run} expiresAt={trade.expiresAt} expired={expired} />}
      </p>
    </>
  );
}

function Expiry({
  run,
  expiresAt,
  expired,
}: {
  run: RunView;
  expiresAt: string;
  expired: boolean;
}): ReactNode {
  // A run on a past date, or one that the practice clock overtook, never had a time in which to approve it.
  if (expiresAt < run.createdAt)
    return (
      <>
        This proposal's price is from <LocalTime time={run.asOf} />
        {isSimulated(run.token.chain) && ", practice time"}, which is too old to trade on.
      </>
    );
  return (
    <>
      This proposal {expired ? "expired" : "expires"} <LocalTime time={expiresAt} />.
    </>
  );
}

function Drift({ then, now }: { then: number | null; now: number | null }): ReactNode {
  if (!then || !now || then === now) return null;
  return (
    <Notice tone="warn">
      The price has moved {formatSignedPct((now / then - 1) * 100)} since the analysis, from {formatUsd(then)}{" "}
      to {formatUsd(now)}.
    </Notice>
  );
}
