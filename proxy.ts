import type { Problem } from "@/lib/core/errors";
import { whyForeign } from "@/lib/platform/request-guard";

/** Next.js runs this before every page, server action, route and file. */
export function proxy(request: Request): Response | undefined {
  const message = whyForeign(request);
  if (!message) return undefined;
  return Response.json({ error: { code: "forbidden", message } satisfies Problem }, { status: 403 });
}
