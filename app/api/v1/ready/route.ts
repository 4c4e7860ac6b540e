import { respondWithHealth } from "@/app/_server/health";
import { ParleyError } from "@/lib/core/errors";

export const dynamic = "force-dynamic";

export function GET(): Promise<Response> {
  return respondWithHealth(({ queues, outdated }) => {
    if (!outdated) return { status: "ready", queues };
    throw new ParleyError(
      "wrong_state",
      "A newer Parley has upgraded the database. Restart this one on that version.",
    );
  });
}
