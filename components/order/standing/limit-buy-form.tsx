"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { Result } from "@/lib/core/errors";
import { formatUsd } from "@/lib/core/format";
import { CHAINS, type RealChainId } from "@/lib/core/market/chains";
import type { TokenRef } from "@/lib/core/market/tokens";
import { DEFAULT_LIFETIME_DAYS } from "@/lib/core/trading/standing-orders";
import type { WaitingEntryView } from "@/lib/core/trading/waiting-entries";
import { familyOf } from "@/lib/core/trading/wallets";
import { readAmountField, readStopField } from "@/lib/core/typed-amount";
import { Field } from "../../ui/field";
import { LocalTime } from "../../ui/local-time";
import { WalletGate } from "../../wallet/wallet-gate";
import { useWallet } from "../../wallet/wallet-scope";
import type { OrderActions } from "../actions";
import { AvailableFunds } from "../funds";
import { DraftForm } from "./draft-form";
import { LifetimeField } from "./lifetime-field";

const AFTER_THE_FILL =
  "It pays in USDC, and the desk's limits and the token's safety are checked now, not when it fills. The stop is only an alert.";

function useShowOrders(): (placedAll: boolean) => void {
  const { push } = useRouter();
  return (placedAll) => placedAll && push("/portfolio#standing");
}

/** A limit buy with no debate. */
export function LimitBuyForm({
  token,
  actions,
}: {
  token: TokenRef & { symbol: string };
  actions: OrderActions;
}): ReactNode {
  const family = familyOf(token.chain as RealChainId);
  const wallet = useWallet(family)?.address;
  const [typed, setTyped] = useState({ size: "", limit: "", stop: "" });
  const [days, setDays] = useState(DEFAULT_LIFETIME_DAYS);

  function request(): Result<object> {
    const [size, limit] = [readAmountField("Size", typed.size), readAmountField("Limit price", typed.limit)];
    const stop = readStopField(typed.stop);
    if (!size.ok) return size;
    if (!limit.ok) return limit;
    if (!stop.ok) return stop;
    const terms = { sizeUsd: size.value, entryUsd: limit.value, stopLossPct: stop.value, days };
    return { ok: true, value: { kind: "limit-buy", wallet, token, ...terms } };
  }
  const input = (name: keyof typeof typed): ReactNode => (
    <input
      className="control tabular-nums"
      inputMode="decimal"
      autoComplete="off"
      value={typed[name]}
      onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
    />
  );
  return (
    <DraftForm
      request={wallet ? request() : null}
      label="Review the order"
      actions={actions}
      onLeave={useShowOrders()}
    >
      <WalletGate family={family} />
      {wallet && (
        <AvailableFunds
          account={{ kind: "wallet", address: wallet }}
          token={token}
          side="BUY"
          paysIn={CHAINS[token.chain as RealChainId].usdc.address}
        />
      )}
      <div className="grid grid-cols-2 items-end gap-2">
        <Field label="Size in USD">{input("size")}</Field>
        <Field label="Limit price in USD">{input("limit")}</Field>
        <Field label="Stop, % below (optional)">{input("stop")}</Field>
        <LifetimeField days={days} onChange={setDays} />
      </div>
      <p className="text-xs text-muted">
        {AFTER_THE_FILL} With no stop, the limits count the whole buy as the loss.
      </p>
    </DraftForm>
  );
}

/** A plan's waiting entry, as the order that it would become. */
export function EntryForm({ entry, actions }: { entry: WaitingEntryView; actions: OrderActions }): ReactNode {
  const { id, token, sizeUsd, levelUsd, account, expiresAt } = entry;
  const request = { ok: true, value: { kind: "entry", entryId: id } } as const;
  return (
    <DraftForm request={request} label="Review the order" actions={actions} onLeave={useShowOrders()}>
      <div>
        <p className="font-semibold tabular-nums">
          Buy {formatUsd(sizeUsd)} of {token.symbol} at {formatUsd(levelUsd)} or lower
        </p>
        <p className="text-muted">
          {account.label} · Expires <LocalTime time={expiresAt} />
        </p>
      </div>
      <p className="text-xs text-muted">
        {AFTER_THE_FILL} Unlike the alert, the order stays open if the plan's stop or a target is reached
        first.
      </p>
    </DraftForm>
  );
}
