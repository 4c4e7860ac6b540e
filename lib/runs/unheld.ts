import type { Action } from "@/lib/core/runs/decisions";
import type { Session } from "@/lib/platform/session";

/** The ids of those runs that proposed a HOLD while their account held none of the token. */
export async function findUnheld(
  { db }: Session,
  runs: { id: string; proposal: { action: Action } | null }[],
): Promise<string[]> {
  const holds = runs.filter(({ proposal }) => proposal?.action === "HOLD").map(({ id }) => id);
  if (holds.length === 0) return [];
  const dossiers = await db.dossier.findMany({
    where: { runId: { in: holds }, body: { path: ["account", "holdsToken"], equals: false } },
    select: { runId: true },
  });
  return dossiers.map(({ runId }) => runId);
}
