import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { parseEnv } from "node:util";
import { ParleyError } from "@/lib/core/errors";

export type Env = Readonly<Record<string, string | undefined>>;

export interface Config {
  /** The data folder: it holds `.env` and the embedded database. */
  home: string;
  host: string;
  port: number;
  /** Null selects the embedded PostgreSQL. */
  databaseUrl: string | null;
  /** Contact loopback addresses only. */
  offline: boolean;
  /** What one client may ask of one web process. It may read ten times as often. */
  writesPerMinute: number;
  /** Every variable that is set and not blank, for the settings that belong to one service. */
  env: Env;
}

/** Reads the environment over the data folder's `.env`. A blank variable counts as unset. */
export function loadConfig(processEnv: Env = process.env): Config {
  const home = resolve(
    /*turbopackIgnore: true*/ processEnv.PARLEY_HOME?.trim() || join(homedir(), ".parley"),
  );
  const env = { ...withoutBlanks(readEnvFile(join(home, ".env"))), ...withoutBlanks(processEnv) };
  return {
    home,
    host: env.PARLEY_HOST ?? "127.0.0.1",
    port: integerSetting(env, "PORT", 1, 65_535) ?? 3000,
    databaseUrl: urlSetting(env, "DATABASE_URL", ["postgres", "postgresql"]),
    offline: !["0", "false", undefined].includes(env.PARLEY_OFFLINE),
    writesPerMinute: integerSetting(env, "PARLEY_WRITES_PER_MINUTE", 10, 1_000_000) ?? 600,
    env,
  };
}

export function integerSetting(env: Env, name: string, min: number, max: number): number | null {
  const text = env[name];
  if (text === undefined) return null;
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new ParleyError("bad_config", `${name} must be a whole number from ${min} to ${max}, not "${text}".`);
}

/** A variable that must be one of `choices`. Null when it is unset. */
export function choiceSetting<const T extends string>(
  env: Env,
  name: string,
  choices: readonly T[],
): T | null {
  const text = env[name];
  if (text === undefined) return null;
  const choice = choices.find((candidate) => candidate === text.toLowerCase());
  if (choice) return choice;
  throw new ParleyError("bad_config", `${name} must be one of ${choices.join(", ")}.`);
}

/** The message never repeats the value, since URLs often hold a password or a key. */
export function urlSetting(env: Env, name: string, schemes = ["https", "http"]): string | null {
  const text = env[name];
  if (text === undefined) return null;
  if (schemes.some((scheme) => text.startsWith(`${scheme}://`))) return text;
  throw new ParleyError("bad_config", `${name} must be a URL that starts with ${schemes[0]}://.`);
}

/** A service's origin, or what `PARLEY_URL_<SERVICE>` replaces it with. */
export function serviceOrigin(env: Env, service: string, origin: string): string {
  return (urlSetting(env, `PARLEY_URL_${service.toUpperCase()}`) ?? origin).replace(/\/+$/, "");
}

function readEnvFile(path: string): Env {
  try {
    return parseEnv(readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === "ENOENT") return {};
    throw new ParleyError("bad_config", `Cannot read ${path} (${code}). Check PARLEY_HOME.`, { cause });
  }
}

function withoutBlanks(env: Env): Env {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
}
