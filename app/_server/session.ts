import { connection } from "next/server";
import { ParleyError } from "@/lib/core/errors";
import { loadConfig } from "@/lib/platform/config";
import { openPlatform } from "@/lib/platform/platform";
import { localSession, type Session } from "@/lib/workflows/session";

/** Next.js bundles this module once for each route and again on each reload; the connections must be shared. */
const shared = globalThis as { parleySession?: Promise<Session> };

/** The owner's session. A page that calls this is rendered on request, never during the build. */
export async function getSession(): Promise<Session> {
  await connection();
  shared.parleySession ??= openSession().catch((error) => {
    shared.parleySession = undefined;
    throw error;
  });
  return shared.parleySession;
}

/** The process that started this one holds the database's lease, has migrated it, and works the jobs. */
async function openSession(): Promise<Session> {
  const url = process.env.PARLEY_INTERNAL_DATABASE_URL;
  if (!url) throw new ParleyError("bad_config", "Start the dashboard with `npm start` or `npm run dev`.");
  const platform = await openPlatform(loadConfig(), url, { worker: false });
  try {
    return await localSession(platform);
  } catch (error) {
    await platform.close();
    throw error;
  }
}
