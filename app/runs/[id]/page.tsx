import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { advanceClock, retryReview } from "@/app/_server/actions/record";
import { cancelRun, retryRun } from "@/app/_server/actions/runs";
import { isGuided } from "@/app/_server/guide";
import type { PathProps } from "@/app/_server/params";
import { load } from "@/app/_server/respond";
import { TRADE_ACTIONS } from "@/app/_server/trade-actions";
import { RunPage } from "@/components/run/run-page";
import { readQuestions } from "@/lib/runs/questions";
import { readRun } from "@/lib/runs/read";
import { readOutcome } from "@/lib/track-record/read-outcome";

const loadRun = cache((id: string) => load((session) => readRun(session, id)));

export async function generateMetadata({ params }: PathProps): Promise<Metadata> {
  return { title: (await loadRun((await params).id)).token.symbol };
}

export default async function Page({ params }: PathProps): Promise<ReactNode> {
  const run = await loadRun((await params).id);
  const [asked, outcome] = await load((session) =>
    Promise.all([readQuestions(session, run.id), run.proposal ? readOutcome(session, run.id) : undefined]),
  );
  return (
    <RunPage
      key={run.id}
      snapshot={run}
      asked={asked}
      outcome={outcome}
      guided={await isGuided()}
      advance={advanceClock}
      retryReview={retryReview}
      cancel={cancelRun}
      retry={retryRun}
      tradeActions={TRADE_ACTIONS}
    />
  );
}
