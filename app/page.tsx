import Link from "next/link";
import type { ReactNode } from "react";
import { RunList } from "@/components/home/run-list";
import { StartForm } from "@/components/home/start-form";
import { Section } from "@/components/ui/panel";
import { listAccounts } from "@/lib/workflows/accounts/accounts";
import { runOutlooks } from "@/lib/workflows/desk-view";
import { listRuns } from "@/lib/workflows/runs/read";
import { start } from "./_server/actions/runs";
import { load } from "./_server/respond";

export default async function Home(): Promise<ReactNode> {
  const [desks, accounts, waiting, recent] = await load((session) =>
    Promise.all([
      runOutlooks(session),
      listAccounts(session),
      listRuns(session, { limit: 20, waiting: true }),
      listRuns(session, { limit: 8 }),
    ]),
  );
  const all = recent.length > 0 && (
    <Link href="/runs" className="link">
      All runs
    </Link>
  );
  return (
    <>
      <header className="pt-2 sm:pt-6">
        <h1 className="text-2xl font-semibold tracking-tight sm:text-3xl">Put a token on the desk</h1>
        <p className="mt-1 text-muted">
          Five analysts study it, a bull and a bear argue it out, and you decide.
        </p>
      </header>
      <StartForm desks={desks} accounts={accounts} start={start} />
      {waiting.length > 0 && (
        <Section title="Waiting for your decision">
          <RunList runs={waiting} />
        </Section>
      )}
      <Section title="Recent runs" aside={all}>
        <RunList runs={recent} />
      </Section>
    </>
  );
}
