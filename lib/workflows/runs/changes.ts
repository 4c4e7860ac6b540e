import { compareRuns, type RunChanges } from "@/lib/core/changes";
import type { Session } from "../session";
import { finishedOn } from "./finished-on";
import { readRun } from "./read";

/**
 * What changed since the owner's last finished run of the same kind on the token. Null when there is none,
 * when this one has not finished, and for a price file, whose name identifies nothing.
 */
export async function readChanges(session: Session, runId: string): Promise<RunChanges | null> {
  const run = await readRun(session, runId);
  const { token, mode, proposal, createdAt } = run;
  if (!proposal || mode === "file") return null;
  const [last] = await session.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM runs
    WHERE ${finishedOn(session.ownerId, token)} AND mode = ${mode} AND created_at < ${createdAt}::timestamptz
    ORDER BY created_at DESC LIMIT 1`;
  const previous = last && (await readRun(session, last.id));
  return previous?.proposal
    ? compareRuns({ ...previous, proposal: previous.proposal }, { ...run, proposal })
    : null;
}
