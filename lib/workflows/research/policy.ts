import { ParleyError } from "@/lib/core/errors";
import type { DeskName } from "@/lib/core/research";
import type { ResearchPolicy } from "@/lib/core/settings";
import { storableText } from "@/lib/core/text";
import { toJsonText } from "@/lib/platform/db";
import { type PolicyChanges, parsePolicyChanges } from "@/lib/research/policy";
import { type Desk, mainDesk, toDesk } from "../desks";
import type { Session } from "../session";

/** One of the owner's desks; the main one when none is named. */
export async function ownedDesk(session: Session, deskId?: string): Promise<Desk> {
  if (!deskId) return mainDesk(session);
  const row = await session.db.desk.findFirst({
    where: { id: storableText(deskId), ownerId: session.ownerId },
  });
  if (!row) throw new ParleyError("not_found", "There is no such desk.");
  return toDesk(row);
}

/** Checks and saves changes to a desk's research policy. Runs that have started keep the policy that they had. */
export async function updateResearchPolicy(
  session: Session,
  deskId: string,
  changes: PolicyChanges,
): Promise<ResearchPolicy> {
  const { sites, ...rest } = parsePolicyChanges(changes);
  const desk = await ownedDesk(session, deskId);
  const stored = sites ? { ...rest, sites: { ...desk.research.sites, ...sites } } : rest;
  // Merged in the statement, so that the desk's other settings can be saved at the same moment.
  await session.db.$executeRaw`
    UPDATE desks
    SET settings = jsonb_set(settings, '{research}', coalesce(settings -> 'research', '{}') || ${toJsonText(stored)}::jsonb)
    WHERE id = ${desk.id}`;
  return (await ownedDesk(session, desk.id)).research;
}

/** Returns a desk to the default policy, and leaves its other settings as they are. */
export async function resetResearchPolicy(session: Session, deskId: string): Promise<ResearchPolicy> {
  const desk = await ownedDesk(session, deskId);
  await session.db.$executeRaw`UPDATE desks SET settings = settings - 'research' WHERE id = ${desk.id}`;
  return (await ownedDesk(session, desk.id)).research;
}

/** The owner's desks, the main one first. */
export async function deskNames(session: Session): Promise<DeskName[]> {
  await mainDesk(session);
  const { db, ownerId } = session;
  return db.desk.findMany({
    where: { ownerId },
    orderBy: { createdAt: "asc" },
    select: { id: true, name: true },
  });
}
