import type { OutcomeView, Score } from "@/lib/core/outcomes";
import { fromJson } from "@/lib/platform/db";
import { onChainTime } from "../practice-clock";
import { findRun } from "../runs/read";
import type { Session } from "../session";
import { findLessons } from "./lessons";

/** Null for a run that has no proposal to score. */
export async function readOutcome(session: Session, id: string): Promise<OutcomeView | null> {
  const { id: runId } = await findRun(session, id);
  const outcome = await session.db.outcome.findUnique({ where: { runId }, omit: { embedding: true } });
  if (!outcome) return null;
  const { practice, dueAt, reflected, problem } = outcome;
  const { now } = practice ? await onChainTime(session, "practice") : session;
  return {
    practice,
    dueAt: dueAt.toISOString(),
    state: reflected ? "done" : dueAt <= now() ? "reviewing" : "waiting",
    score: fromJson<Score | null>(outcome.score),
    problem,
    lessons: (await findLessons(session, { runId })).toReversed(),
  };
}
