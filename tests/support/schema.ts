import { createLog } from "../../lib/platform/log";
import { migrate } from "../../lib/platform/postgres/migrate";
import { openQueue } from "../../lib/platform/queue";
import { MIGRATIONS } from "./paths";

/** Makes Parley's tables and its queue's, as a first start does. */
export async function installSchema(url) {
  await migrate(url, MIGRATIONS);
  await (await openQueue(url, createLog({}), { worker: false })).stop();
}
