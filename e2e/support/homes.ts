import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { atExit } from "./clean-up";

/** The process id of the embedded PostgreSQL in `home`, or null once it has shut down. */
export function postgresPid(home: string): number | null {
  try {
    return Number.parseInt(readFileSync(join(home, "postgres", "data", "postmaster.pid"), "utf8"), 10);
  } catch {
    return null;
  }
}

/** A data folder as a first start finds it. It lasts until this process exits, so that a test can restart in it. */
export function emptyHome(): string {
  const home = mkdtempSync(join(tmpdir(), "parley-e2e-"));
  atExit(() => {
    const leftRunning = postgresPid(home);
    if (leftRunning) process.kill(leftRunning, "SIGQUIT");
    // An exit handler cannot await, and the server writes to the folder until it is gone.
    const pause = new Int32Array(new SharedArrayBuffer(4));
    for (let tries = 0; tries < 100 && postgresPid(home); tries++) Atomics.wait(pause, 0, 0, 20);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  return home;
}

/** A data folder with no data. Where the suite has made a database to copy, that saves making one. */
export function newHome(): string {
  const home = emptyHome();
  const template = process.env.PARLEY_TEST_DATABASE_FOLDER;
  // Node's own copy drops the files' owner, which PostgreSQL checks.
  if (template) execFileSync("cp", ["-Rp", template, home], { stdio: "pipe" });
  return home;
}
