import type { Command } from "commander";
import { loadConfig } from "@/lib/platform/config";
import { printLine } from "../output";
import { withWorker } from "../session";
import { stopSignal, untilAborted } from "../stop-signal";

export function registerWorker(program: Command): void {
  program.command("worker").description("work queued jobs, without a dashboard").action(work);
}

async function work(): Promise<void> {
  const signal = stopSignal();
  await withWorker(loadConfig(), async () => {
    printLine("The worker is running. Press Ctrl-C to stop it.");
    await untilAborted(signal);
  });
}
