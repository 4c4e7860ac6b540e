import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The headless shell comes first: the whole browser spends a second or two of CPU time on each new window. */
const NAMES = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
];

/** Left alone, Chromium calls its maker's servers at every start. */
const NO_BACKGROUND_NETWORK = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
];

/** `PARLEY_CHROMIUM`, or the first one on the PATH. Undefined leaves it to Playwright's own. */
export function findChromium(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.PARLEY_CHROMIUM || candidates.find((path) => existsSync(path));
}

/** For `chromium.launch`. */
export function launchOptions(...flags: string[]): { executablePath: string | undefined; args: string[] } {
  return { executablePath: findChromium(), args: ["--disable-gpu", ...NO_BACKGROUND_NETWORK, ...flags] };
}
