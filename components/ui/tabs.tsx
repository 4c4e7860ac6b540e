import clsx from "clsx";
import type { ReactNode } from "react";
import { Link } from "./link";

export const TAB_LIST = "flex w-fit max-w-full flex-wrap gap-0.5 rounded-lg border bg-sunken p-0.5";

export const TAB = clsx(
  "flex h-7.5 items-center rounded-md px-2 font-medium text-muted hover:text-ink sm:px-3",
  "aria-[current=page]:bg-panel aria-[current=page]:text-ink aria-[current=page]:shadow-sm",
);

interface Props {
  name: string;
  tabs: { href: string; label: string; current: boolean }[];
}

/** A choice of page or filter. Each is a link, so the choice lives in the address. */
export function Tabs({ name, tabs }: Props): ReactNode {
  return (
    <nav aria-label={name} className={TAB_LIST}>
      {tabs.map(({ href, label, current }) => (
        <Link
          key={href}
          href={href}
          scroll={false}
          aria-current={current ? "page" : undefined}
          className={TAB}
        >
          <span className="truncate">{label}</span>
        </Link>
      ))}
    </nav>
  );
}
