import { cookies } from "next/headers";
import { DAY_MS } from "@/lib/core/time";

/** A cookie, so that the server leaves the guide out and the page does not jump. */
const COOKIE = "parley-guide-dismissed";

/** The longest that browsers allow. */
const KEPT_MS = 400 * DAY_MS;

export async function isGuided(): Promise<boolean> {
  return !(await cookies()).has(COOKIE);
}

export async function endGuide(): Promise<void> {
  (await cookies()).set(COOKIE, "1", { httpOnly: true, sameSite: "lax", maxAge: KEPT_MS / 1000 });
}
