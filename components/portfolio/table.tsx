import type { ReactNode } from "react";
import { CHAINS, isSimulated } from "@/lib/core/market/chains";
import type { PositionView } from "@/lib/core/trading/portfolio";
import { buttonClass } from "../ui/button";
import { tokenHref } from "../ui/href";
import { Link } from "../ui/link";

/** A row's heading: the token, and below it where it is held. */
export function TokenName({ account, token }: Pick<PositionView, "account" | "token">): ReactNode {
  return (
    <span className="block min-w-0 wrap-anywhere">
      <Link href={tokenHref(token)} className="font-semibold hover:underline">
        {token.symbol}
      </Link>
      <span className="block text-xs font-normal text-muted">
        {CHAINS[token.chain].name}
        {isSimulated(token.chain) && ", simulated"} · <span className="inline-block">{account.label}</span>
      </span>
    </span>
  );
}

/** The page's address with these parameters, less those that are not set. */
export function withSearch(path: string, search: Record<string, string | number | undefined>): string {
  const set = Object.entries(search).flatMap(([name, value]) => (value ? [[name, `${value}`]] : []));
  return set.length === 0 ? path : `${path}?${new URLSearchParams(set)}`;
}

interface PagerProps {
  page: number;
  pages: number;
  hrefOf(page: number): string;
  labels?: [back: string, on: string];
}

export function Pager({
  page,
  pages,
  hrefOf,
  labels: [back, on] = ["Newer", "Older"],
}: PagerProps): ReactNode {
  const turn = (to: number, label: string): ReactNode => (
    <Link href={hrefOf(to)} className={buttonClass()}>
      {label}
    </Link>
  );
  return (
    <div className="flex justify-center gap-2 empty:hidden">
      {page > 1 && turn(page - 1, back)}
      {page < pages && turn(page + 1, on)}
    </div>
  );
}
