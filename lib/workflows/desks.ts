import { DEFAULT_LIMITS, type Limits } from "@/lib/core/limits";
import { DEFAULT_RESEARCH_POLICY, type ResearchPolicy } from "@/lib/core/settings";
import { fromJson } from "@/lib/platform/db";
import type { Desk as DeskRow } from "@/lib/platform/generated/client";
import type { Session } from "./session";

const MAIN_DESK = "Main desk";

export interface Desk {
  id: string;
  name: string;
  limits: Limits;
  research: ResearchPolicy;
}

/** Only what differs from the defaults is stored. */
export interface StoredDeskSettings {
  limits?: Partial<Limits>;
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

export function toDesk({ id, name, settings }: DeskRow): Desk {
  const { limits, research } = fromJson<StoredDeskSettings>(settings);
  return {
    id,
    name,
    limits: { ...DEFAULT_LIMITS, ...limits },
    research: { ...DEFAULT_RESEARCH_POLICY, ...research },
  };
}
