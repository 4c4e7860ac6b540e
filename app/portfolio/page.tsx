import type { Metadata } from "next";
import Link from "next/link";
import { type ReactNode, Suspense } from "react";
import { place, revoke } from "@/app/_server/actions/trades";
import { load } from "@/app/_server/respond";
import { ORDER_ACTIONS } from "@/app/_server/trade-actions";
import { AllowanceList } from "@/components/portfolio/allowance-list";
import { PortfolioPage } from "@/components/portfolio/portfolio-page";
import { buttonClass } from "@/components/ui/button";
import { Waiting } from "@/components/ui/spinner";
import { listAllowances } from "@/lib/workflows/accounts/allowances";
import { readPortfolio } from "@/lib/workflows/portfolio";

export const metadata: Metadata = { title: "Portfolio" };

export default function Page(): ReactNode {
  return (
    <>
      <div className="flex items-center justify-between gap-3">
        <h1 className="text-2xl font-semibold">Portfolio</h1>
        <Link href="/trade" className={buttonClass()}>
          Buy or sell any token
        </Link>
      </div>
      <Suspense fallback={<Waiting>Reading balances and prices…</Waiting>}>
        <Positions />
      </Suspense>
      <Suspense fallback={<Waiting>Reading allowances…</Waiting>}>
        <Allowances />
      </Suspense>
    </>
  );
}

async function Positions(): Promise<ReactNode> {
  return <PortfolioPage portfolio={await load(readPortfolio)} place={place} orderActions={ORDER_ACTIONS} />;
}

async function Allowances(): Promise<ReactNode> {
  return <AllowanceList allowances={await load(listAllowances)} revoke={revoke} actions={ORDER_ACTIONS} />;
}
