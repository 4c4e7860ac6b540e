// `npm run test:package [-- tarball|git]` installs Parley outside the checkout, and uses it there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempDisposableSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { postgresPid } from "@/e2e/support/homes";
import { launch, parleyEnv } from "@/e2e/support/parley";
import { freePort } from "@/lib/platform/ports";
import { APP_ROOT } from "../support/paths";
import { view } from "../support/viewer";

/** A user has neither the checkout's tools and Node on the path, nor the variables of this npm script. */
const PATH = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.includes("node_modules"))
  .join(delimiter);
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^npm_(package|lifecycle|config_local_prefix)/.test(name),
);
const env = { ...Object.fromEntries(inherited), PATH };

function npm(cwd, ...args) {
  execFileSync("npm", [...args, "--no-audit", "--no-fund", "--loglevel=error"], {
    cwd,
    env,
    stdio: ["ignore", "ignore", 2],
  });
}

/** Each installs into an empty folder, and returns the `parley` that it put there. */
const INSTALLS = {
  tarball(folder) {
    npm(APP_ROOT, "pack", `--pack-destination=${folder}`);
    npm(folder, "install", "--global", `--prefix=${join(folder, "global")}`, `./${readdirSync(folder)[0]}`);
    return join(folder, "global", "bin", "parley");
  },
  /** This takes the latest commit, and not the files as they are now. */
  git(folder) {
    writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "my-desk", private: true }));
    const commit = execFileSync("git", ["rev-parse", "HEAD"], { cwd: APP_ROOT, encoding: "utf8" }).trim();
    npm(folder, "install", `git+${pathToFileURL(APP_ROOT)}#${commit}`);
    assert.ok(!existsSync(join(folder, "node_modules", "next")), "The build's tools were installed too.");
    return join(folder, "node_modules", ".bin", "parley");
  },
};

async function use(program, cwd) {
  const settings = parleyEnv({ PORT: String(await freePort()), PATH });
  const parley = launch(program, ["start"], settings, { cwd });
  const [, url] = await parley.waitFor(/Parley is running at (\S+)\n/);

  const home = await (await fetch(url)).text();
  assert.match(home, /Put a token on the desk/);
  const files = new Set(home.match(/\/_next\/static\/[\w/.~-]+/g));
  assert.ok(files.size > 0);
  for (const file of files) assert.equal((await fetch(url + file)).status, 200, file);

  const body = JSON.stringify({ token: "STEADY", chain: "practice" });
  const { id } = await (await fetch(`${url}/api/v1/runs`, { method: "POST", body })).json();
  await view(url, id, () => {}, AbortSignal.timeout(60_000));
  const run = await (await fetch(`${url}/api/v1/runs/${id}`)).json();
  assert.deepEqual([run.status, run.proposal.verdict], ["done", "APPROVE"]);
  assert.match(await (await fetch(`${url}/runs/${id}`)).text(), /Approve on paper/);

  parley.child.kill();
  assert.deepEqual([await parley.closed, postgresPid(settings.PARLEY_HOME)], [0, null]);
}

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(INSTALLS);
for (const name of chosen) {
  assert.ok(Object.hasOwn(INSTALLS, name), `Choose from: ${Object.keys(INSTALLS).join(", ")}.`);
  using outside = mkdtempDisposableSync(join(tmpdir(), "parley-package-"));
  const folder = join(outside.path, "my folder");
  mkdirSync(folder);
  const start = performance.now();
  const program = INSTALLS[name](folder);
  const seconds = Math.round((performance.now() - start) / 1000);
  await use(program, folder);
  console.log(`${name}: installed in ${seconds} s, served the dashboard and finished a practice run.`);
}
