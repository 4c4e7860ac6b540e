import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { NODE_FLAGS } from "../../bin/node.mjs";
import { freePort } from "../../lib/platform/ports";
import { APP_ROOT } from "../../tests/support/paths";
import { atExit } from "./clean-up";
import { newHome } from "./homes";

type Env = Record<string, string>;

export const BIN = join(APP_ROOT, "bin", "parley.mjs");

/** All that is taken from the caller's environment, so that no key or DATABASE_URL reaches a test. */
const INHERITED = ["PATH", "HOME", "TMPDIR", "TEMP", "SYSTEMROOT", "USERPROFILE"];

export interface Parley {
  url: string;
  home: string;
  /** Pass it to `runCli` to share this Parley's data, or to `startParley` to restart on the same port. */
  env: Env;
  pid: number;
  /** Everything on stdout and stderr so far. */
  output(): string;
  /** Resolves with the exit code once the process and its dashboard have ended. */
  stop(signal?: NodeJS.Signals): Promise<number | null>;
  /** Leaves PostgreSQL running, as a real crash does. */
  kill9(): Promise<void>;
}

/** Runs `parley start` and resolves once it has printed its address. */
export async function startParley(overrides: Env = {}): Promise<Parley> {
  const env = parleyEnv({ PORT: String(await freePort()), ...overrides });
  const { child, closed, printed, waitFor } = launch(process.execPath, [...NODE_FLAGS, BIN, "start"], env);
  const [, url] = await waitFor(/Parley is running at (\S+)\n/);
  const stop = (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    return closed;
  };
  return {
    url,
    home: env.PARLEY_HOME,
    env,
    pid: child.pid,
    output: () => printed.both,
    stop,
    kill9: async () => void (await stop("SIGKILL")),
  };
}

/** Runs one command to its end, in a new data folder unless `overrides` names one. */
export async function runCli(args: string[], overrides: Env = {}, cwd = APP_ROOT) {
  const { closed, printed } = launch(process.execPath, [BIN, ...args], parleyEnv(overrides), { cwd });
  return { code: await closed, stdout: printed.stdout, stderr: printed.stderr };
}

export function parleyEnv(overrides: Env = {}): Env {
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.includes(name.toUpperCase()));
  return {
    ...Object.fromEntries(inherited),
    NO_COLOR: "1",
    PARLEY_OFFLINE: "1",
    PARLEY_HOME: overrides.PARLEY_HOME ?? newHome(),
    ...overrides,
  };
}

/** Starts a program and collects what it prints. */
export function launch(program: string, args: string[], env: Env, options = {}) {
  const child = spawn(program, args, { cwd: APP_ROOT, env, stdio: ["ignore", "pipe", "pipe"], ...options });
  atExit(() => child.kill());
  const printed = { stdout: "", stderr: "", both: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      printed[name] += text;
      printed.both += text;
    });
  }
  // The pipes close only when the program's own children have ended too.
  const closed: Promise<number | null> = once(child, "close").then(([code]) => code);

  async function waitFor(pattern: RegExp) {
    const ended = closed.then(() => true);
    while (!pattern.test(printed.stdout)) {
      const gaveUp = await Promise.race([ended, once(child.stdout, "data").then(() => false)]);
      if (gaveUp) throw new Error(`It ended before printing ${pattern}:\n${printed.both}`);
    }
    return printed.stdout.match(pattern);
  }
  return { child, closed, printed, waitFor };
}
