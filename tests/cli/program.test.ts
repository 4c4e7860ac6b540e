import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launch, parleyEnv } from "@/e2e/support/parley";
import manifest from "@/package.json";
import { buildCli } from "@/scripts/setup/build-cli.mjs";
import { APP_ROOT } from "../support/paths";
import { migratedDatabase } from "../support/platform";

const home = mkdtempSync(join(tmpdir(), "parley-cli-"));
// A bundle finds Parley's files in the folder above its own.
const program = join(APP_ROOT, "dist", "sample-program.mjs");
beforeAll(() => buildCli("tests/cli/sample-program.ts", program));
afterAll(() => {
  for (const path of [home, program]) rmSync(path, { recursive: true });
});

const start = (args, env = {}) =>
  launch(process.execPath, [program, ...args], parleyEnv({ PARLEY_HOME: home, ...env }));

async function run(args, env = {}) {
  const { closed, printed } = start(args, env);
  return { code: await closed, ...printed };
}

test("--version and --help need no database", async () => {
  const env = { DATABASE_URL: "not a URL" };
  expect(await run(["--version"], env)).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
  expect(await run(["--help"], env)).toMatchObject({ code: 0, stdout: expect.stringContaining("Examples:") });
});

test("bad input exits 2 and a refusal 1, each with its message and no stack", async () => {
  expect(await run(["bad-date"])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: "That date is in the future.\n",
  });
  expect(await run(["no-desk"])).toMatchObject({ code: 2, stderr: "There is no such desk.\n" });
  const refused = await run(["refused", "--json"]);
  expect(refused.code).toBe(1);
  expect(JSON.parse(refused.stdout)).toEqual({
    error: { code: "blocked", message: "The halt switch is on." },
  });
});

test("a usage error is bad input, in JSON too", async () => {
  const { code, stdout } = await run(["large", "--json", "--nope"]);
  expect(code).toBe(2);
  expect(JSON.parse(stdout)).toEqual({ error: { code: "bad_input", message: "unknown option '--nope'" } });
});

test("an unexpected error shows its stack without secrets", async () => {
  const { code, stdout, stderr } = await run(["bug", "--json"], { SAMPLE_API_KEY: "sk-very-secret" });
  expect(code).toBe(1);
  expect(JSON.parse(stdout).error.code).toBe("internal");
  expect(stderr).toMatch(/Leaked \[secret\]\n\s+at /);
});

test("a large result arrives whole through a pipe", async () => {
  const { amount, text } = JSON.parse((await run(["large"])).stdout);
  expect([amount, text.length]).toEqual([`1${"0".repeat(30)}`, 3_000_000]);
});

test("a reader that leaves early causes no error", async () => {
  const { child, closed, printed } = start(["large"]);
  child.stdout.once("data", () => child.stdout.destroy());
  expect([await closed, printed.stderr]).toEqual([0, ""]);
});

test("a finished command exits even if something is still open", async () => {
  expect((await run(["lingering"])).code).toBe(0);
});

test("Ctrl-C aborts the work in a session, even when it arrives twice", async () => {
  const { child, closed, printed, waitFor } = start(["wait"], { DATABASE_URL: await migratedDatabase() });
  await waitFor(/owners: 1/);
  child.kill("SIGINT");
  child.kill("SIGINT");
  expect(await closed).toBe(1);
  expect(printed.stderr).toContain("Interrupted before it finished.\n");
});
