"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { Result } from "@/lib/core/errors";
import { formatUsd, plural } from "@/lib/core/format";
import { CHAINS } from "@/lib/core/market/chains";
import type { LevelsEdit, PositionRef, WatchView } from "@/lib/core/monitoring/watch";
import type { ExitOffer } from "@/lib/core/trading/protection";
import { DEFAULT_LIFETIME_DAYS, hasStop, isWaiting } from "@/lib/core/trading/standing-orders";
import { ExitPlan } from "../alerts/exit-plan";
import type { OrderActions } from "../order/actions";
import { AlertReach } from "../order/alert-reach";
import { Amount } from "../order/amount";
import { SlippageField } from "../order/slippage-field";
import { DraftForm } from "../order/standing/draft-form";
import { LifetimeField } from "../order/standing/lifetime-field";
import { StandingRow } from "../order/standing/order-row";
import { OrderTerms } from "../order/standing/terms";
import { ChainBadge } from "../ui/badges";
import { Notice } from "../ui/notice";
import { PANEL, Panel, Section } from "../ui/panel";
import { ProtectionBadge } from "./position-protection";
import { useRefreshOnChange } from "./use-refresh-on-change";

const OUTDATED =
  "Your plan has changed since this was placed. It can fill on these terms until you cancel it.";

interface Props {
  offer: ExitOffer;
  actions: OrderActions;
  savePlan(position: PositionRef, levels: LevelsEdit): Promise<Result<WatchView>>;
}

/** A wallet's position, its exit plan, the orders that carry it out, and those that could. */
export function ProtectPage({ offer, actions, savePlan }: Props): ReactNode {
  const { account, token, amount, priceUsd, plan, protection, placed, outdated } = offer;
  const position = { accountId: account.id, token: { chain: token.chain, address: token.address } };
  const { refresh } = useRouter();
  useRefreshOnChange({ account: account.id, chain: token.chain, token: token.address }, placed);

  async function save(levels: LevelsEdit): Promise<Result<WatchView>> {
    const saved = await savePlan(position, levels);
    if (saved.ok) refresh();
    return saved;
  }
  if (amount === "0" && placed.length === 0)
    return (
      <Notice>
        {account.label} holds no {token.symbol}.
      </Notice>
    );
  return (
    <>
      <Panel className="flex flex-col gap-3">
        <div>
          <div className="flex flex-wrap items-center gap-2">
            <h2 className="text-lg font-semibold">{token.symbol}</h2>
            <ChainBadge chain={token.chain} />
            <ProtectionBadge protection={protection} />
          </div>
          <p className="text-muted tabular-nums">
            <Amount units={amount} coin={token} /> {priceUsd !== null && `at ${formatUsd(priceUsd)}`} ·{" "}
            {account.label}
          </p>
        </div>
        <p>
          {protection.detail}
          {protection.status === "alert" && <AlertReach />}
        </p>
        <ExitPlan plan={plan} kind={placed.some(isWaiting) ? "placed" : "wallet"} save={save} />
      </Panel>
      {placed.length > 0 && (
        <Section title="Placed">
          <ul className={`${PANEL} divide-y border-live`}>
            {placed.map((order) => (
              <StandingRow
                key={order.id}
                order={order}
                actions={actions}
                onChange={refresh}
                warning={outdated.includes(order.id) ? OUTDATED : undefined}
              />
            ))}
          </ul>
        </Section>
      )}
      <Unplaced offer={offer} position={position} actions={actions} />
    </>
  );
}

function Unplaced({
  offer,
  position,
  actions,
}: Omit<Props, "savePlan"> & { position: PositionRef }): ReactNode {
  const { token, venue, orders, notes } = offer;
  const [days, setDays] = useState(DEFAULT_LIFETIME_DAYS);
  const [slippageBps, setSlippageBps] = useState(offer.slippageBps ?? undefined);
  const { refresh } = useRouter();
  // Kept while the user signs, since each order that is placed leaves the offer.
  const [signing, setSigning] = useState(false);
  const chainName = CHAINS[token.chain].name;
  if (!venue)
    return (
      <Notice>
        Parley knows no venue for standing orders on {chainName}, so every level stays an alert.
      </Notice>
    );

  const limits = [
    ...notes,
    ...(venue.stops
      ? []
      : [
          `Stops on ${chainName} stay alerts for now. ${venue.name} takes limit orders, which sell on a rise and never on a fall.`,
        ]),
  ].map((note) => <Notice key={note}>{note}</Notice>);
  if (orders.length === 0 && !signing) {
    const hasNoOrders = offer.placed.every((order) => !isWaiting(order));
    return (
      <>
        {hasNoOrders && notes.length === 0 && (
          <Notice>
            Give the exit plan {venue.stops ? "a stop or a target" : "a target"}, and you can place it here as
            an order.
          </Notice>
        )}
        {limits}
      </>
    );
  }
  return (
    <Section title={`Place at ${venue.name}`}>
      <Panel className="flex flex-col gap-3">
        {limits}
        <DraftForm
          request={{ ok: true, value: { kind: "exits", ...position, days, slippageBps } }}
          label={`Review ${orders.length > 1 ? plural(orders.length, "order") : "the order"}`}
          actions={actions}
          onReview={() => setSigning(true)}
          onLeave={() => {
            setSigning(false);
            refresh();
          }}
        >
          <ul className="flex flex-col gap-1">
            {orders.map((order) => (
              <li key={JSON.stringify(order.terms)}>
                <OrderTerms {...order} input={token} />
              </li>
            ))}
          </ul>
          <LifetimeField days={days} onChange={setDays} />
          {slippageBps !== undefined && orders.some(({ terms }) => hasStop(terms)) && (
            <SlippageField bps={slippageBps} disabled={false} onChange={setSlippageBps} />
          )}
        </DraftForm>
      </Panel>
    </Section>
  );
}
