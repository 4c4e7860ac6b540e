import { ParleyError } from "@/lib/core/errors";
import type { RunSettings } from "@/lib/core/settings";
import { fromJson, toJson } from "@/lib/platform/db";
import { chooseModels } from "../engine";
import type { Session } from "../session";
import { findRun } from "./read";
import { ACTIVE, moveRun } from "./status";

/** Finished steps are kept. Cancelling a run that has already ended changes nothing. */
export async function cancelRun(session: Session, id: string): Promise<void> {
  await findRun(session, id);
  await session.db.$transaction((tx) => moveRun(tx, { id, status: ACTIVE }, "cancelled"));
}

/** Goes on from the first step that is not saved. Asking twice queues it once. */
export async function retryRun(session: Session, id: string): Promise<void> {
  const run = await findRun(session, id);
  if (run.status === "done") throw new ParleyError("wrong_state", "This run has already finished.");

  // A wrong model name may be why it failed. But the rules engine never stands in for a model, nor the reverse.
  const settings = fromJson<RunSettings>(run.settings);
  const models = settings.models && (chooseModels(session.config.env) ?? settings.models);

  await session.db.$transaction(async (tx) => {
    if (!(await moveRun(tx, { id, status: { in: ["failed", "cancelled"] } }, "queued"))) return;
    await tx.run.update({ where: { id }, data: { settings: toJson({ ...settings, models }) } });
    await session.queue.send("run", { runId: id }, { tx });
  });
}
