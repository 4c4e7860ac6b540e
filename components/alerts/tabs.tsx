import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass } from "../ui/button";

const TABS = { "/alerts": "Inbox", "/watchlist": "Watchlist", "/alerts/channels": "Channels" };

export function AlertTabs({ current }: { current: keyof typeof TABS }): ReactNode {
  return (
    <div className="flex flex-wrap items-center justify-between gap-3">
      <h1 className="text-2xl font-semibold">{current === "/watchlist" ? "Watchlist" : "Alerts"}</h1>
      <nav
        aria-label="Alerts and watchlist"
        className="flex gap-1 rounded-lg bg-sunken p-1 max-sm:w-full max-sm:*:flex-1"
      >
        {Object.entries(TABS).map(([href, label]) => (
          <Link
            key={href}
            href={href}
            prefetch={false}
            aria-current={href === current ? "page" : undefined}
            className={buttonClass(href === current ? "plain" : "quiet")}
          >
            {label}
          </Link>
        ))}
      </nav>
    </div>
  );
}
