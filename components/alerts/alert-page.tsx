"use client";

import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import type { Result } from "@/lib/core/errors";
import { formatPct } from "@/lib/core/format";
import { isRealChain } from "@/lib/core/market/chains";
import { type AlertView, offersTicket } from "@/lib/core/monitoring/alerts";
import type { OrderView } from "@/lib/core/trading/trades";
import type { OrderActions } from "../order/actions";
import { LiveOrder } from "../order/live-order";
import { SellElsewhere } from "../order/venue";
import { WaitingEntry } from "../order/waiting-entry";
import { ReviewButton } from "../review/review-button";
import { TokenAddress } from "../ui/address";
import { AutoRefresh } from "../ui/auto-refresh";
import { Button } from "../ui/button";
import { tokenHref } from "../ui/href";
import { Link, TextLink } from "../ui/link";
import { ProblemNotice } from "../ui/notice";
import { PANEL } from "../ui/panel";
import { useAction } from "../ui/use-action";
import { WalletAppPath } from "../wallet/open-in-wallet";
import { AlertLabels, TriggerPrices } from "./labels";
import { alertHref, TICKET_HASH, TICKET_QUERY } from "./links";
import { useRecountUnread } from "./use-unread";

const PRICE_REFRESH_MS = 15_000;

interface Props {
  alert: AlertView;
  markRead(id: string, andOlder: boolean): Promise<Result<void>>;
  openTicket(id: string): Promise<Result<OrderView>>;
  actions: OrderActions;
}

/** Reading an alert orders nothing. Its ticket opens on a click, here or on the link that led here. */
export function AlertPage({ alert, markRead, openTicket, actions }: Props): ReactNode {
  const { id, title, body, token, runId, position } = alert;
  // An unsigned order is shown only once it has been checked against the balance.
  const sent = position?.order?.status === "pending" || position?.order?.status === "filled";
  const [order, setOrder] = useState(sent ? position.order : null);
  const [entry, setEntry] = useState(alert.entry);
  const recountUnread = useRecountUnread();
  const opening = useAction();
  const open = (): Promise<void> => opening.run(() => openTicket(id), setOrder);
  const asksForReview = alert.kind === "thesis" || alert.kind === "review";
  const inWallet = position?.account.kind === "wallet";

  const arrive = useEffectEvent(() => {
    if (location.hash === TICKET_HASH || location.search === TICKET_QUERY) {
      // Coming Back to this page is not another click.
      history.replaceState(null, "", location.pathname);
      if (offersTicket(alert) && !order) open();
    }
    // An alert that stays unread does no harm.
    if (!alert.read) markRead(id, false).then(recountUnread, () => {});
  });
  useEffect(() => arrive(), []);

  return (
    <div className="mx-auto flex w-full max-w-md flex-col gap-3">
      <Link href="/alerts" className="link self-start">
        All alerts
      </Link>
      <article className={`${PANEL} flex flex-col gap-3 p-4`}>
        <div className="flex flex-col gap-1.5">
          <h1 className="text-lg font-semibold">{title}</h1>
          <AlertLabels alert={alert} />
          {token && <TokenAddress token={token} />}
        </div>
        <TriggerPrices alert={alert} />
        {/* Never under a ticket, since a refresh that fails reloads the page. */}
        {alert.trigger?.present && !order && <AutoRefresh everyMs={PRICE_REFRESH_MS} />}
        <p className="whitespace-pre-line">
          {alert.trigger?.present && <span className="eyebrow block">When it was raised</span>}
          {body}
        </p>
        {entry && !order && <WaitingEntry entry={entry} onChange={setEntry} onOrder={setOrder} />}
        {order && (
          <WalletAppPath value={alertHref(alert) + TICKET_QUERY}>
            <LiveOrder
              key={order.id}
              initial={order}
              actions={actions}
              onEnd={(status) => status === "cancelled" && setOrder(null)}
            />
          </WalletAppPath>
        )}
        <ProblemNotice problem={opening.problem} />
        {opening.problem && inWallet && token && isRealChain(token.chain) && (
          <SellElsewhere chain={token.chain} input={token} />
        )}
        {!order && position?.held && token && (
          <ReviewButton position={{ account: position.account, token }} primary={asksForReview} />
        )}
        {!order && position?.held && position.sellPct !== null && (
          <Button variant={asksForReview ? "plain" : "primary"} busy={opening.busy} onClick={open}>
            {inWallet
              ? "Open the sell ticket"
              : `Sell ${position.sellPct < 100 ? formatPct(position.sellPct) : "it all"} on paper`}
          </Button>
        )}
        <p className="flex flex-wrap gap-x-4 gap-y-1 *:py-1">
          {alert.kind === "brief" && <TextLink href="/alerts/brief">What needs you now</TextLink>}
          {runId && <TextLink href={`/runs/${runId}`}>The debate</TextLink>}
          {alert.account && (
            <TextLink href="/portfolio">
              {position?.held ? "Sell a part, or change the plan" : "The portfolio"}
            </TextLink>
          )}
          {token && <TextLink href={tokenHref(token)}>Check the token</TextLink>}
          {!position?.held && <TextLink href={`/delete/alerts/${id}`}>Delete</TextLink>}
        </p>
      </article>
    </div>
  );
}
