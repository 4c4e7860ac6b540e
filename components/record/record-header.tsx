import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import type { Market } from "@/lib/core/record";

const PAGES = { "/record": "Track record", "/record/lessons": "Lessons" };
const MARKETS: Record<Market, string> = { real: "Real", practice: "Practice" };

interface Props {
  path: keyof typeof PAGES;
  market: Market;
  /** One sentence on the page. */
  children: ReactNode;
}

export function RecordHeader({ path, market, children }: Props): ReactNode {
  const pages = Object.entries(PAGES).map(([to, label]) => ({ label, href: `${to}?market=${market}` }));
  const markets = Object.entries(MARKETS).map(([to, label]) => ({ label, href: `${path}?market=${to}` }));
  return (
    <header className="flex flex-wrap items-start justify-between gap-3">
      <div>
        <h1 className="text-2xl font-semibold">{PAGES[path]}</h1>
        <p className="text-muted">{children}</p>
      </div>
      <div className="flex flex-wrap gap-2">
        <Switch name="Record" links={pages} current={PAGES[path]} />
        <Switch name="Market" links={markets} current={MARKETS[market]} />
      </div>
    </header>
  );
}

interface SwitchProps {
  name: string;
  links: { label: string; href: string }[];
  current: string;
}

function Switch({ name, links, current }: SwitchProps): ReactNode {
  return (
    <nav aria-label={name} className="flex h-9 rounded-lg border bg-sunken p-0.5">
      {links.map(({ label, href }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={label === current ? "page" : undefined}
          className={clsx(
            "flex items-center rounded-md px-2 font-medium sm:px-3",
            label === current ? "bg-panel shadow-sm" : "text-muted hover:text-ink",
          )}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
