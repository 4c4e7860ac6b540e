import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium } from "@playwright/test";
import { quickFolder } from "../../tests/support/paths";
import { findChromium } from "./chromium";

const ADVICE =
  "Install Chromium (on Debian: apt install chromium-headless-shell), or set PARLEY_CHROMIUM to its full path.";

export default function setUp() {
  ensureChromium();
  // The workers inherit it, and make each Parley's data folder there.
  process.env.TMPDIR = quickFolder();
}

function ensureChromium() {
  const found = findChromium();
  if (found && !existsSync(found)) throw new Error(`There is no browser at ${found}. ${ADVICE}`);
  if (found || existsSync(chromium.executablePath())) return;

  const playwright = createRequire(import.meta.url).resolve("@playwright/test/cli");
  const { status } = spawnSync(process.execPath, [playwright, "install", "chromium"], { stdio: "inherit" });
  if (status !== 0) throw new Error(`No Chromium was found, and Playwright could not install one. ${ADVICE}`);
}
