import { existsSync, statfsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const APP_ROOT = resolve(import.meta.dirname, "../..");
export const MIGRATIONS = join(APP_ROOT, "prisma", "migrations");

/** Hundreds of databases come and go, so they are kept in memory where there is room. */
export function quickFolder() {
  const memory = existsSync("/dev/shm") && statfsSync("/dev/shm");
  return memory && memory.bavail * memory.bsize > 2 ** 31 ? "/dev/shm" : tmpdir();
}

const RECORDINGS = resolve(APP_ROOT, "../shared/data");

/** Recordings belong to others and are not in the repository. Tests that read them skip without them. */
export function hasRecordings() {
  const found = existsSync(RECORDINGS);
  if (!found) console.warn(`Skipping the tests against recordings: ${RECORDINGS} is absent.`);
  return found;
}

export const recording = (...path: string[]) => join(RECORDINGS, ...path);
