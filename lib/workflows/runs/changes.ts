import { compareRuns, type RunChanges } from "@/lib/core/changes";
import type { Session } from "../session";
import { readRun } from "./read";

/**
 * What changed since the owner's last finished run of the same kind on the token. Null when there is none,
 * when this one has not finished, and for a price file, whose name identifies nothing.
 */
export async function readChanges(session: Session, runId: string): Promise<RunChanges | null> {
  const run = await readRun(session, runId);
  const { token, mode, proposal, createdAt } = run;
  if (!proposal || mode === "file") return null;
  const last = await session.db.run.findFirst({
    where: {
      ownerId: session.ownerId,
      status: "done",
      mode,
      createdAt: { lt: createdAt },
      AND: (["chain", "address"] as const).map((field) => ({
        token: { path: [field], equals: token[field] },
      })),
    },
    orderBy: { createdAt: "desc" },
    select: { id: true },
  });
  const previous = last && (await readRun(session, last.id));
  return previous?.proposal
    ? compareRuns({ ...previous, proposal: previous.proposal }, { ...run, proposal })
    : null;
}
