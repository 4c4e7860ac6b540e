import type { Budget } from "@/lib/core/budget";
import { DEFAULT_DESK, type DeskSettings } from "@/lib/core/desk";
import type { Limits } from "@/lib/core/limits";
import { DEFAULT_RESEARCH_POLICY, type ResearchPolicy } from "@/lib/core/settings";
import { fromJson } from "@/lib/platform/db";
import type { Desk as DeskRow } from "@/lib/platform/generated/client";
import type { Session } from "./session";

const MAIN_DESK = "Main desk";

export interface Desk extends DeskSettings {
  id: string;
  name: string;
  research: ResearchPolicy;
}

/** Only what the user has set is stored. */
export interface StoredDeskSettings extends Partial<Omit<DeskSettings, "limits" | "budget">> {
  budget?: Partial<Budget>;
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
