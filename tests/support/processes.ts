import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** A process that has ended but has not been collected yet is in state Z. */
export function liveProcesses() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat=,comm="], { encoding: "utf8" })
    .trim()
    .split("\n");
  const fields = rows.map((row) => row.trim().split(/\s+/));
  return fields.flatMap(([pid, parent, state, name]) =>
    state.startsWith("Z") ? [] : { pid: +pid, parent: +parent, name },
  );
}

/** A process and its descendants, parents first. */
export function family(pid, all = liveProcesses()) {
  return [pid, ...all.filter(({ parent }) => parent === pid).flatMap((child) => family(child.pid, all))];
}

/** By name, since a Parley that is starting its database has other children too. */
export function dashboardPid(parleyPid) {
  const all = liveProcesses();
  const own = family(parleyPid, all);
  return all.find(({ pid, name }) => own.includes(pid) && name === "next-server").pid;
}

/** Proportional set size on Linux, in MB: a page that several processes share is split between them. */
export function memoryMb(pid) {
  try {
    return (Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]) * 1024) / 1e6;
  } catch (error) {
    // A database connection may close between being listed and being read.
    if (error.code === "ENOENT" || error.code === "ESRCH") return 0;
    throw error;
  }
}
