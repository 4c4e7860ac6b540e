import type { Platform } from "@/lib/platform/platform";

/** On loopback there is one owner and no sign-in. */
export const LOCAL_OWNER = "local";

/** A platform acting for one owner. Every workflow that a door calls reads and writes only that owner's rows. */
export interface Session extends Platform {
  ownerId: string;
}

export async function localSession(platform: Platform): Promise<Session> {
  await platform.db.user.createMany({ data: { id: LOCAL_OWNER }, skipDuplicates: true });
  return { ...platform, ownerId: LOCAL_OWNER };
}
