import clsx from "clsx";
import { Bell, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/core/format";
import type { UnreadAlerts } from "@/lib/core/monitoring/alerts";
import { buttonClass } from "../ui/button";
import { Link, TextLink } from "../ui/link";
import { alertHref, TICKET_HASH } from "./links";

/** The top bar's way to the inbox. A narrow screen shows only the bell. */
export function AlertsLink({
  count,
  current,
  className,
}: {
  count: number;
  current: boolean;
  className: string;
}): ReactNode {
  return (
    <Link
      href="/alerts"
      aria-label={count > 0 ? `Alerts, ${count} unread` : "Alerts"}
      aria-current={current ? "page" : undefined}
      className={clsx(className, "relative flex items-center gap-1.5 max-md:p-2")}
    >
      <Bell className="size-4" />
      <span className="max-lg:hidden">Alerts</span>{" "}
      {count > 0 && (
        <span className="rounded-full bg-down px-1.5 text-xs text-panel tabular-nums max-md:absolute max-md:-top-0.5 max-md:left-4">
          {count > 99 ? "99+" : count}
        </span>
      )}
    </Link>
  );
}

/** Puts the ticket of an unread alert on real money one click from every page. */
export function TicketBanner({ unread }: { unread: UnreadAlerts }): ReactNode {
  const [alert, ...others] = unread.tickets;
  if (!alert) return null;
  return (
    <div role="status" className="border-t bg-warn/10">
      <div className="mx-auto flex max-w-page flex-wrap items-center gap-x-4 gap-y-2 px-4 py-2">
        <p className="flex flex-1 basis-64 gap-2">
          <TriangleAlert className="mt-0.5 size-4 text-warn" />
          <span>
            <span className="font-semibold">{alert.title}.</span> Nothing is sold until you sign.{" "}
            {others.length > 0 && (
              <TextLink href="/alerts">Alerts on {plural(others.length, "more position")}</TextLink>
            )}
          </span>
        </p>
        <Link href={alertHref(alert) + TICKET_HASH} className={buttonClass("primary")}>
          Open the sell ticket
        </Link>
      </div>
    </div>
  );
}
