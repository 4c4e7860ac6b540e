import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** A holder keeps touching its lock. One that is older than this names a process id that has been reused. */
const STALE_MS = 60_000;

/**
 * Lets one process at a time do `work`. It runs before anything is installed, so it can use no library.
 * @param {string} file
 * @param {() => Promise<void>} work
 */
export async function withLock(file, work) {
  for (let waits = 0; !take(file); waits++) {
    if (waits === 5) console.error("Waiting for another Parley process to finish building…");
    await sleep(100);
  }
  const touch = setInterval(() => utimesSync(file, new Date(), new Date()), STALE_MS / 10);
  try {
    await work();
  } finally {
    clearInterval(touch);
    rmSync(file, { force: true });
  }
}

/** @param {string} file */
function take(file) {
  try {
    writeFileSync(file, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    if (isAbandoned(file)) rmSync(file, { force: true });
    return false;
  }
}

/** @param {string} file */
function isAbandoned(file) {
  try {
    const holder = Number(readFileSync(file, "utf8"));
    if (holder) process.kill(holder, 0);
    return Date.now() - statSync(file).mtimeMs > STALE_MS;
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** @param {unknown} error */
function codeOf(error) {
  return /** @type {NodeJS.ErrnoException} */ (error).code;
}
