import type { Platform } from "@/lib/platform/platform";
import { moveRun } from "./runs/status";

export interface Worker {
  /** Hands the jobs in hand back to the queue. Call it before closing the platform. */
  stop(): Promise<void>;
}

export async function startWorker(platform: Platform): Promise<Worker> {
  const { queue, db } = platform;
  await queue.work("run-abandoned", 1, async ({ runId }) => {
    const error = { code: "internal", message: "The run was interrupted too many times." } as const;
    await db.$transaction((tx) =>
      moveRun(tx, { id: runId, status: { in: ["queued", "running"] } }, "failed", error),
    );
  });
  return { stop: () => queue.stop() };
}
