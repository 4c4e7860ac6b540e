"use client";

import clsx from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

const PAGES = [
  { href: "/runs", label: "Runs" },
  { href: "/portfolio", label: "Portfolio" },
  { href: "/research", label: "Research" },
  { href: "/desk", label: "Desk" },
  { href: "/settings", label: "Settings" },
];

export function TopBar(): ReactNode {
  const path = usePathname();
  return (
    <header className="border-b bg-panel">
      <a href="#main" className="sr-only focus:not-sr-only focus:absolute focus:bg-panel focus:p-3">
        Skip to the content
      </a>
      <nav aria-label="Main" className="mx-auto flex h-12 max-w-6xl items-center px-4 sm:gap-1">
        <Link href="/" className="mr-auto flex shrink-0 items-center gap-2 text-base font-semibold sm:mr-5">
          <svg viewBox="0 0 24 24" className="size-6" aria-hidden="true">
            <path className="fill-up" d="M2 5a3 3 0 0 1 3-3h7a3 3 0 0 1 3 3v4a3 3 0 0 1-3 3H6l-4 3z" />
            <path className="fill-down" d="M22 12a3 3 0 0 0-3-3h-2a5 5 0 0 1-5 5H9v2a3 3 0 0 0 3 3h6l4 3z" />
          </svg>
          <span className="max-[440px]:sr-only">Parley</span>
        </Link>
        {PAGES.map(({ href, label }) => (
          <Link
            key={href}
            href={href}
            prefetch={false}
            aria-current={path.startsWith(href) ? "page" : undefined}
            className={clsx(
              "shrink-0 rounded-md px-1.5 py-1.5 font-medium max-sm:text-[0.8125rem] sm:px-2.5",
              path.startsWith(href) ? "bg-sunken" : "text-muted hover:text-ink",
            )}
          >
            {label}
          </Link>
        ))}
      </nav>
    </header>
  );
}
