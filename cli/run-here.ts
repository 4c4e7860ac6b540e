import { cancelRun } from "@/lib/workflows/runs/control";
import { executeRun } from "@/lib/workflows/runs/execute";
import { followRun } from "@/lib/workflows/runs/follow";
import type { Session } from "@/lib/workflows/session";
import { describeProgress } from "./run-report";

/** Executes this run and no other, reporting each step. An interrupt cancels it, so that no worker goes on spending. */
export async function runHere(
  session: Session,
  id: string,
  interrupt: AbortSignal,
  report: (line: string) => void,
): Promise<void> {
  async function follow(): Promise<void> {
    for await (const batch of followRun(session, id, 0, interrupt)) {
      for (const line of batch.flatMap(({ event }) => describeProgress(event) ?? [])) report(line);
    }
  }
  try {
    await Promise.all([executeRun(session, id, interrupt), follow()]);
  } catch (error) {
    if (!interrupt.aborted) throw error;
  }
  if (interrupt.aborted) await cancelRun(session, id);
}
