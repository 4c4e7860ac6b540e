import type { Metadata } from "next";
import { type ReactNode, Suspense } from "react";
import { setHalted } from "@/app/_server/actions/halt";
import { chooseToken } from "@/app/_server/actions/portfolio";
import { revokeAllowance } from "@/app/_server/actions/trades";
import { saveExitPlan } from "@/app/_server/actions/watch";
import { type SearchProps, searchOf } from "@/app/_server/params";
import { load } from "@/app/_server/respond";
import { ORDER_ACTIONS } from "@/app/_server/trade-actions";
import { toClosedPositions } from "@/components/portfolio/actions";
import { AllowanceList } from "@/components/portfolio/allowance-list";
import { PortfolioHeader } from "@/components/portfolio/header";
import { ImportNotice } from "@/components/portfolio/import-status";
import { PortfolioPage } from "@/components/portfolio/portfolio-page";
import { HaltSwitch } from "@/components/shell/halt";
import { Waiting } from "@/components/ui/spinner";
import { RECENT_DAYS } from "@/lib/core/trading/standing-orders";
import { isHalted } from "@/lib/desks/halt";
import { listWaitingEntries } from "@/lib/orders/entries/rows";
import { listOpenOrders } from "@/lib/orders/open-orders";
import { listAllowances } from "@/lib/orders/signing/allowances";
import { listStandingOrders } from "@/lib/orders/standing/list";
import { readExitPlans } from "@/lib/portfolio/exit-plans/exit-plans";
import { listWallets } from "@/lib/portfolio/history/status";
import { readStoredPortfolio } from "@/lib/portfolio/portfolio";

export const metadata: Metadata = { title: "Portfolio" };

export default async function Page(props: SearchProps): Promise<ReactNode> {
  const { account: accountId } = await searchOf(props);
  // The wallets are read first, so that an import which ends in between still has the page drawn again.
  const [wallets, planOf] = await Promise.all([load(listWallets), load(readExitPlans)]);
  const [portfolio, orders, entries, halted, standing] = await load((session) =>
    Promise.all([
      readStoredPortfolio(session, accountId, planOf),
      listOpenOrders(session, accountId),
      listWaitingEntries(session, accountId),
      isHalted(session),
      listStandingOrders(session, { accountId, endedDays: RECENT_DAYS }),
    ]),
  );
  const positions = portfolio.positions.map((position) => ({
    ...position,
    plan: planOf({ accountId: position.account.id, token: position.token }),
  }));
  return (
    <>
      <PortfolioHeader current="/portfolio">
        {!halted && <HaltSwitch halted={false} setHalted={setHalted} />}
      </PortfolioHeader>
      <ImportNotice wallets={wallets} positions={portfolio.positions} />
      <PortfolioPage
        portfolio={{ ...portfolio, positions, orders, closed: toClosedPositions(portfolio.closed) }}
        entries={entries}
        standing={standing}
        accountId={accountId}
        actions={{ saveExitPlan, chooseToken }}
        orderActions={ORDER_ACTIONS}
      />
      <Suspense fallback={<Waiting>Reading allowances…</Waiting>}>
        <Allowances />
      </Suspense>
    </>
  );
}

async function Allowances(): Promise<ReactNode> {
  return (
    <AllowanceList allowances={await load(listAllowances)} revoke={revokeAllowance} actions={ORDER_ACTIONS} />
  );
}
