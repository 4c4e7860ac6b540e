"use client";

import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { AlertsLink, TicketBanner } from "../alerts/unread";
import { useUnread } from "../alerts/use-unread";
import { PANEL } from "../ui/panel";

interface Page {
  href: string;
  label: string;
}

const PAGES: Page[] = [
  { href: "/runs", label: "Runs" },
  { href: "/portfolio", label: "Portfolio" },
  { href: "/record", label: "Record" },
  { href: "/backtests", label: "Backtests" },
  { href: "/research", label: "Research" },
  { href: "/desk", label: "Desk" },
  { href: "/settings", label: "Settings" },
];

/** A narrow screen keeps this many in the bar, and has the rest in a menu. */
const ALWAYS_SHOWN = 2;

const itemClass = (isCurrent: boolean): string =>
  clsx(
    "shrink-0 rounded-md px-2.5 py-1.5 font-medium",
    isCurrent ? "bg-sunken" : "text-muted hover:text-ink",
  );

export function TopBar(): ReactNode {
  const path = usePathname();
  const current = PAGES.find(({ href }) => path.startsWith(href));
  const unread = useUnread();
  const inAlerts = path.startsWith("/alerts") || path.startsWith("/watchlist");
  return (
    <header className="border-b bg-panel">
      <a href="#main" className="sr-only focus:not-sr-only focus:absolute focus:bg-panel focus:p-3">
        Skip to the content
      </a>
      <nav aria-label="Main" className="mx-auto flex h-12 max-w-6xl items-center px-4 sm:gap-1">
        <Link href="/" className="mr-auto flex shrink-0 items-center gap-2 text-base font-semibold md:mr-5">
          <svg viewBox="0 0 24 24" className="size-6" aria-hidden="true">
            <path className="fill-up" d="M2 5a3 3 0 0 1 3-3h7a3 3 0 0 1 3 3v4a3 3 0 0 1-3 3H6l-4 3z" />
            <path className="fill-down" d="M22 12a3 3 0 0 0-3-3h-2a5 5 0 0 1-5 5H9v2a3 3 0 0 0 3 3h6l4 3z" />
          </svg>
          Parley
        </Link>
        {PAGES.map((page, index) => (
          <Link
            key={page.href}
            href={page.href}
            prefetch={false}
            aria-current={page === current ? "page" : undefined}
            className={clsx(itemClass(page === current), index >= ALWAYS_SHOWN && "max-md:hidden")}
          >
            {page.label}
          </Link>
        ))}
        <AlertsLink count={unread.count} current={inAlerts} className={itemClass(inAlerts)} />
        <MoreMenu pages={PAGES.slice(ALWAYS_SHOWN)} current={current} />
      </nav>
      {!path.startsWith("/alerts") && <TicketBanner unread={unread} />}
    </header>
  );
}

function MoreMenu({ pages, current }: { pages: Page[]; current: Page | undefined }): ReactNode {
  const holdsCurrent = pages.some((page) => page === current);
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className={clsx(itemClass(holdsCurrent), "flex items-center gap-1 md:hidden")}>
        More
        <ChevronDown className="size-4" />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={6}
          collisionPadding={12}
          className={clsx(PANEL, "z-30 w-48 p-1.5 shadow-xl")}
        >
          {pages.map((page) => (
            <DropdownMenu.Item key={page.href} asChild>
              <Link
                href={page.href}
                prefetch={false}
                aria-current={page === current ? "page" : undefined}
                className="block rounded-lg px-2.5 py-2.5 outline-none data-highlighted:bg-sunken aria-[current]:font-semibold"
              >
                {page.label}
              </Link>
            </DropdownMenu.Item>
          ))}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
