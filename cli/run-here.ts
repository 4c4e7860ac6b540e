import type { NumberedEvent } from "@/lib/core/events";
import { cancelRun } from "@/lib/workflows/runs/control";
import { executeRun } from "@/lib/workflows/runs/execute";
import { followRun } from "@/lib/workflows/runs/follow";
import type { Session } from "@/lib/workflows/session";

/** Executes this run and no other, reporting each event. An interrupt cancels it, so that no worker goes on spending. */
export async function runHere(
  session: Session,
  id: string,
  interrupt: AbortSignal,
  report: (event: NumberedEvent) => void,
): Promise<void> {
  async function follow(): Promise<void> {
    for await (const batch of followRun(session, id, 0, interrupt)) {
      for (const event of batch) report(event);
    }
  }
  try {
    await Promise.all([executeRun(session, id, interrupt), follow()]);
  } catch (error) {
    if (!interrupt.aborted) throw error;
  }
  if (interrupt.aborted) await cancelRun(session, id);
}
