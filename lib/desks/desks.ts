import {
  DEFAULT_DESK,
  type DeskChanges,
  type DeskSettings,
  MAX_DESK_NAME_LENGTH,
} from "@/lib/core/desks/desk";
import { DEFAULT_RESEARCH_POLICY, type ResearchPolicy } from "@/lib/core/desks/settings";
import { ParleyError } from "@/lib/core/errors";
import type { DeskName } from "@/lib/core/research";
import { plainLine } from "@/lib/core/text";
import { fromJson, type Tx } from "@/lib/platform/db";
import type { Desk as DeskRow } from "@/lib/platform/generated/client";
import { lockOwner, type Session } from "@/lib/platform/session";

const MAIN_DESK = "Main desk";

export interface Desk extends DeskSettings {
  id: string;
  name: string;
  research: ResearchPolicy;
}

/** Only what the user has set is stored. */
export interface StoredDeskSettings extends DeskChanges {
  research?: Partial<ResearchPolicy>;
}

/** The owner's first desk, made on first use. */
export async function mainDesk({ db, ownerId }: Session): Promise<Desk> {
  const oldest = { where: { ownerId }, orderBy: { createdAt: "asc" } } as const;
  const existing = await db.desk.findFirst(oldest);
  if (existing) return toDesk(existing);
  await db.desk.createMany({ data: { ownerId, name: MAIN_DESK }, skipDuplicates: true });
  return toDesk(await db.desk.findFirstOrThrow(oldest));
}

/** The owner's desks, the main one first. */
export async function listDesks(session: Session): Promise<[Desk, ...Desk[]]> {
  const rows = await session.db.desk.findMany({
    where: { ownerId: session.ownerId },
    orderBy: { createdAt: "asc" },
  });
  const [main = await mainDesk(session), ...others] = rows.map(toDesk);
  return [main, ...others];
}

export async function deskNames(session: Session): Promise<DeskName[]> {
  return (await listDesks(session)).map(({ id, name }) => ({ id, name }));
}

/** One of the owner's desks, by its id or its name; the main one when none is given. */
export async function ownedDesk(session: Session, idOrName?: string): Promise<Desk> {
  if (!idOrName) return mainDesk(session);
  const desks = await listDesks(session);
  const desk = desks.find(({ id }) => id === idOrName) ?? desks.find(({ name }) => sameName(name, idOrName));
  if (desk) return desk;
  const names = desks.map(({ name }) => name).join(", ");
  throw new ParleyError("not_found", `There is no such desk. Choose from: ${names}.`);
}

/** It starts with the settings of the desk `like`, and with a paper account, lessons and spending of its own. */
export async function createDesk(session: Session, name: string, like?: string): Promise<Desk> {
  const { id } = await ownedDesk(session, like);
  return withFreeName(session, name, null, async (tx, free) => {
    const { ownerId, settings } = await tx.desk.findUniqueOrThrow({ where: { id } });
    return tx.desk.create({ data: { ownerId, name: free, settings: settings ?? {} } });
  });
}

export async function renameDesk(session: Session, deskId: string, name: string): Promise<Desk> {
  const { id } = await ownedDesk(session, deskId);
  return withFreeName(session, name, id, (tx, free) =>
    tx.desk.update({ where: { id }, data: { name: free } }),
  );
}

/** Calls `write` with the tidied name, while no desk but `ownId` can have or take it. */
async function withFreeName(
  { db, ownerId }: Session,
  typed: string,
  ownId: string | null,
  write: (tx: Tx, name: string) => Promise<DeskRow>,
): Promise<Desk> {
  const name = plainLine(typed, Number.POSITIVE_INFINITY);
  if (!name || name.length > MAX_DESK_NAME_LENGTH) {
    throw new ParleyError("bad_input", `Give the desk a name of up to ${MAX_DESK_NAME_LENGTH} characters.`);
  }
  return db.$transaction(async (tx) => {
    await lockOwner(tx, ownerId);
    const desks = await tx.desk.findMany({ where: { ownerId } });
    const twin = desks.find((desk) => desk.id !== ownId && sameName(desk.name, name));
    if (twin) throw new ParleyError("bad_input", `You already have a desk named ${twin.name}.`);
    return toDesk(await write(tx, name));
  });
}

function sameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.trim().toLowerCase();
}

export function toDesk({ id, name, settings }: Pick<DeskRow, "id" | "name" | "settings">): Desk {
  const { limits, budget, research, ...rest } = fromJson<StoredDeskSettings>(settings);
  return {
    id,
    name,
    ...DEFAULT_DESK,
    ...rest,
    limits: { ...DEFAULT_DESK.limits, ...limits },
    budget: { ...DEFAULT_DESK.budget, ...budget },
    research: { ...DEFAULT_RESEARCH_POLICY, ...research },
  };
}
