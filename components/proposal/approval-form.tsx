import { type ReactNode, useState } from "react";
import type { Result } from "@/lib/core/errors";
import { isFlagged } from "@/lib/core/evidence";
import { formatSignedPct, formatUsd, plural } from "@/lib/core/format";
import { resultsWith } from "@/lib/core/limits";
import type { AccountChoice, ApprovalOutcome } from "@/lib/core/trades";
import { readTypedAmount } from "@/lib/core/typed-amount";
import { Button } from "../ui/button";
import { Checkbox, Field } from "../ui/field";
import { LocalTime } from "../ui/local-time";
import { Notice, ProblemNotice } from "../ui/notice";
import { useAction } from "../ui/use-action";
import { useNow } from "../ui/use-now";
import { WalletGate } from "../wallet/wallet-gate";
import { useWallet } from "../wallet/wallet-scope";
import { AccountPicker } from "./account-picker";
import type { DecisionProps } from "./decision";
import { RejectForm } from "./reject-form";

export function ApprovalForm({ run, proposal, trade, actions, onTrade }: DecisionProps): ReactNode {
  const [kind, setKind] = useState(trade.live ? run.account.kind : "paper");
  const [typedSize, setTypedSize] = useState("");
  const unknowns = resultsWith(proposal.sizing, "unknown").map(({ detail }) => detail);
  const [warnings, setWarnings] = useState(unknowns);
  const [accepted, setAccepted] = useState<string[]>([]);
  const [rejecting, setRejecting] = useState(false);
  const action = useAction();
  const address = useWallet().wallet?.address;
  const now = useNow();

  if (rejecting)
    return (
      <RejectForm
        reject={(reason) => actions.reject(run.id, reason)}
        onTrade={onTrade}
        onBack={() => setRejecting(false)}
      />
    );

  const expired = trade.expiresAt !== null && now !== null && now > Date.parse(trade.expiresAt);
  const account: AccountChoice | null = kind === "paper" ? { kind } : address ? { kind, address } : null;
  const sameAccount =
    run.mode === "live" && kind === run.account.kind && (kind === "paper" || address === run.account.address);
  const doubts = run.steps
    .filter((step) => step.stage === "proposal" || step.role === "trader")
    .flatMap((step) => step.claims.filter(isFlagged));

  async function approve(on: AccountChoice): Promise<Result<ApprovalOutcome>> {
    const size = typedSize.trim() ? readTypedAmount(typedSize) : null;
    if (size && !size.ok) return size;
    return actions.approve({ runId: run.id, account: on, sizeUsd: size?.value, acknowledged: accepted });
  }

  const settle = (outcome: ApprovalOutcome): void =>
    "trade" in outcome ? onTrade(outcome.trade) : setWarnings(outcome.warnings);

  return (
    <>
      <h3 className="font-semibold">Your decision</h3>
      <AccountPicker kind={kind} live={trade.live} onChange={setKind} />
      {kind === "wallet" && <WalletGate />}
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
              setWarnings(unknowns);
            }}
          />
        </Field>
      )}
      <Drift then={proposal.priceUsd} now={trade.priceUsd} />
      {doubts.length > 0 && (
        <Notice tone="warn">
          The reasoning for this trade rests on {plural(doubts.length, "claim")} that the audit flagged.
        </Notice>
      )}
      {!expired && warnings.length > 0 && (
        <fieldset className="flex flex-col gap-2 rounded-lg bg-warn/10 p-3">
          <legend className="sr-only">Warnings to accept</legend>
          {warnings.map((warning) => (
            <Checkbox
              key={warning}
              checked={accepted.includes(warning)}
              onChange={({ target }) =>
                setAccepted(
                  target.checked ? [...accepted, warning] : accepted.filter((other) => other !== warning),
                )
              }
            >
              {warning} I accept that.
            </Checkbox>
          ))}
        </fieldset>
      )}
      <ProblemNotice problem={action.problem} />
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
            disabled={!account || !warnings.every((warning) => accepted.includes(warning))}
            onClick={() => account && action.run(() => approve(account), settle)}
          >
            {kind === "paper" ? "Approve on paper" : "Approve for my wallet"}
          </Button>
        )}
        <Button disabled={action.busy} onClick={() => setRejecting(true)}>
          Reject
        </Button>
      </div>
      <p className="text-xs text-muted">
        {kind === "paper"
          ? "Fills at once at the current price, after fees and price impact. "
          : "You see the exact swap before your wallet is asked. "}
        {proposal.action === "BUY" && "Parley does not sell at the stop or target for you. "}
        {trade.expiresAt && (
          <>
            This proposal {expired ? "expired" : "expires"} <LocalTime time={trade.expiresAt} />.
          </>
        )}
      </p>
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
