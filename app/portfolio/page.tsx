import type { Metadata } from "next";
import { type ReactNode, Suspense } from "react";
import { cancelOrder, sell, submit } from "@/app/_server/actions/trades";
import { load } from "@/app/_server/respond";
import { PortfolioPage } from "@/components/portfolio/portfolio-page";
import { Waiting } from "@/components/ui/spinner";
import { readPortfolio } from "@/lib/workflows/portfolio";

export const metadata: Metadata = { title: "Portfolio" };

export default function Page(): ReactNode {
  return (
    <>
      <h1 className="text-2xl font-semibold">Portfolio</h1>
      <Suspense fallback={<Waiting>Reading balances and prices…</Waiting>}>
        <Positions />
      </Suspense>
    </>
  );
}

async function Positions(): Promise<ReactNode> {
  return (
    <PortfolioPage portfolio={await load(readPortfolio)} sell={sell} orderActions={{ submit, cancelOrder }} />
  );
}
