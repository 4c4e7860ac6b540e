import pino, { type Logger } from "pino";
import { ParleyError } from "@/lib/core/errors";
import type { Env } from "./config";
import { redactor } from "./secrets";

export type Log = Logger;

const LEVELS = ["debug", "info", "warn", "error", "silent"];

/** JSON lines on stderr, because stdout belongs to a command's result. */
export function createLog(env: Env): Log {
  const level = env.PARLEY_LOG_LEVEL ?? "warn";
  if (!LEVELS.includes(level)) {
    throw new ParleyError("bad_config", `PARLEY_LOG_LEVEL must be one of ${LEVELS.join(", ")}.`);
  }
  const redact = redactor(env);
  return pino(
    { level, base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime },
    { write: (line) => process.stderr.write(redact(line)) },
  );
}
