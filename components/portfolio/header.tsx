import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import type { AccountView } from "@/lib/core/trades";
import { buttonClass } from "../ui/button";

const TABS = { "/portfolio": "Holdings", "/portfolio/activity": "Activity", "/portfolio/wallets": "Wallets" };

export function PortfolioHeader({
  current,
  children,
}: {
  current: keyof typeof TABS;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-2">
        <h1 className="mr-auto text-2xl font-semibold max-sm:w-full">Portfolio</h1>
        {children}
        <Link href="/trade" className={buttonClass()}>
          Buy or sell any token
        </Link>
      </div>
      <nav aria-label="Holdings, activity and wallets" className="flex gap-5 border-b">
        {Object.entries(TABS).map(([href, label]) => (
          <Link
            key={href}
            href={href}
            aria-current={href === current ? "page" : undefined}
            className={clsx(
              "-mb-px border-b-2 py-2 font-medium",
              href === current ? "border-ink" : "border-transparent text-muted hover:text-ink",
            )}
          >
            {label}
          </Link>
        ))}
      </nav>
    </div>
  );
}

interface FilterProps {
  path: keyof typeof TABS;
  accounts: AccountView[];
  chosen: string | undefined;
}

export function AccountFilter({ path, accounts, chosen }: FilterProps): ReactNode {
  return (
    <nav aria-label="Accounts" className="flex flex-wrap gap-1">
      {[{ id: undefined, label: "All accounts" }, ...accounts].map(({ id, label }) => (
        <Link
          key={id ?? "all"}
          href={id ? `${path}?account=${id}` : path}
          prefetch={false}
          aria-current={id === chosen ? "true" : undefined}
          className={clsx(
            "rounded-lg px-2.5 py-1.5",
            id === chosen ? "bg-ink text-panel" : "text-muted hover:bg-sunken",
          )}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
