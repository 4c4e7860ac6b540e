"use client";

import clsx from "clsx";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { Result } from "@/lib/core/errors";
import { type AlertView, offersTicket } from "@/lib/core/monitoring/alerts";
import { Button, buttonClass } from "../ui/button";
import { Empty } from "../ui/empty";
import { Link } from "../ui/link";
import { ProblemNotice } from "../ui/notice";
import { PANEL, Section } from "../ui/panel";
import { useAction } from "../ui/use-action";
import { AlertLabels, TriggerPrices } from "./labels";
import { alertHref, TICKET_HASH } from "./links";
import { useRecountUnread } from "./use-unread";

interface Props {
  alerts: AlertView[];
  hasOlder: boolean;
  markRead(id: string, andOlder: boolean): Promise<Result<void>>;
}

export function Inbox({ alerts, hasOlder, markRead }: Props): ReactNode {
  const { refresh } = useRouter();
  const recountUnread = useRecountUnread();
  const marking = useAction();
  const [newest] = alerts;
  if (!newest) {
    return (
      <Empty>
        No alerts. Parley tells you here when a position or a watched token reaches a stop, a target or its
        review date, breaks a condition of its thesis, loses its liquidity or turns unsafe.
      </Empty>
    );
  }

  function shown(): void {
    recountUnread();
    refresh();
  }

  const markAll = (hasOlder || alerts.some(({ read }) => !read)) && (
    <Button
      variant="quiet"
      busy={marking.busy}
      onClick={() => marking.run(() => markRead(newest.id, true), shown)}
    >
      Mark all as read
    </Button>
  );
  return (
    <Section title="Inbox" aside={markAll}>
      <ProblemNotice problem={marking.problem} />
      <ul className={`${PANEL} divide-y`}>
        {alerts.map((alert) => (
          <Item key={alert.id} alert={alert} />
        ))}
      </ul>
      {hasOlder && (
        <Link href={`/alerts?before=${alerts.at(-1)?.id}`} className={`${buttonClass()} self-center`}>
          Older alerts
        </Link>
      )}
    </Section>
  );
}

function Item({ alert }: { alert: AlertView }): ReactNode {
  const { title, body, read } = alert;
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-2 p-4">
      <div className="flex flex-1 basis-72 flex-col gap-1">
        <Link href={alertHref(alert)} className={clsx("hover:underline", !read && "font-semibold")}>
          {!read && (
            <span role="img" aria-label="Unread:" className="mr-2 inline-block size-2 rounded-full bg-cite" />
          )}
          {title}
        </Link>
        <p className="whitespace-pre-line text-muted">{body}</p>
        <AlertLabels alert={alert} />
        {(!read || offersTicket(alert)) && <TriggerPrices alert={alert} />}
      </div>
      {offersTicket(alert) && (
        <Link href={alertHref(alert) + TICKET_HASH} className={buttonClass("primary")}>
          Open the sell ticket
        </Link>
      )}
    </li>
  );
}
