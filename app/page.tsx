import type { ReactNode } from "react";
import type { SearchProps } from "@/app/_server/params";
import { NeedList } from "@/components/brief/need-list";
import { Checklist } from "@/components/home/checklist";
import { Dashboard, NEEDS_SHOWN } from "@/components/home/dashboard";
import { StartForm } from "@/components/home/start-form";
import { Welcome } from "@/components/home/welcome";
import { RunTable } from "@/components/run/run-table";
import { toTableRow } from "@/components/run/table-row";
import { AutoRefresh } from "@/components/ui/auto-refresh";
import { TextLink } from "@/components/ui/link";
import { Section } from "@/components/ui/panel";
import { isSimulated } from "@/lib/core/market/chains";
import { isActive } from "@/lib/core/runs/runs";
import { readFirstSteps } from "@/lib/desks/first-steps";
import { runOutlooks } from "@/lib/desks/view";
import { readOverview } from "@/lib/monitoring/overview";
import { dismissGuide } from "./_server/actions/guide";
import { startRun } from "./_server/actions/runs";
import { isGuided } from "./_server/guide";
import { load } from "./_server/respond";

export default async function Home({ searchParams }: SearchProps): Promise<ReactNode> {
  // `?guide` shows the guide after it was dismissed.
  const asked = "guide" in (await searchParams);
  const guided = asked || (await isGuided());
  const [desks, overview, steps] = await load((session) => {
    const outlooks = runOutlooks(session);
    const firstSteps = guided ? outlooks.then((desks) => readFirstSteps(session, desks)) : null;
    return Promise.all([outlooks, readOverview(session), firstSteps]);
  });
  const { wallets, needs, runs, isInUse } = overview;
  const isNewcomer = steps !== null && !steps.traded && !isInUse;
  return (
    <>
      {isNewcomer ? (
        <header className="pt-2 sm:pt-6">
          <h1 className="text-2xl font-semibold tracking-tight sm:text-3xl">Put a token on the desk</h1>
          <p className="mt-1 text-muted">
            Five analysts study it, a bull and a bear argue it out, and you decide.
          </p>
        </header>
      ) : (
        <h1 className="sr-only">Home</h1>
      )}
      {steps && !steps.traded && (isNewcomer || asked) && (
        <Welcome
          debated={steps.debated}
          waiting={runs.find(({ token, trade }) => isSimulated(token.chain) && trade?.status === "open")}
          start={startRun}
          dismiss={dismissGuide}
        />
      )}
      <StartForm desks={desks} wallets={wallets} start={startRun} compact={!isNewcomer}>
        {!isNewcomer && <Dashboard overview={overview} />}
        {isNewcomer && needs.length > 0 && (
          <Section title="Needs you">
            <NeedList needs={needs} most={NEEDS_SHOWN} />
          </Section>
        )}
      </StartForm>
      {runs.length > 0 && (
        <Section title="Recent runs" aside={<TextLink href="/runs">All runs</TextLink>}>
          <RunTable rows={runs.map(toTableRow)} />
        </Section>
      )}
      {steps && (!isNewcomer || asked) && <Checklist extras={steps.extras} dismiss={dismissGuide} />}
      <AutoRefresh idle={!runs.some(({ status }) => isActive(status))} />
    </>
  );
}
