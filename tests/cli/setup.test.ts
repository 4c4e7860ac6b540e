import { existsSync, mkdtempDisposableSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launch, parleyEnv } from "@/e2e/support/parley";
import { MODEL_KEY, startModelServer } from "../support/model-server";
import { migratedDatabase } from "../support/platform";
import { researchServices } from "../support/research/services";

async function setup({ args = ["--no-local"], answers, env = {}, before = "" }) {
  using home = mkdtempDisposableSync(join(tmpdir(), "parley-cli-"));
  const path = join(home.path, ".env");
  if (before) writeFileSync(path, before);
  const { child, closed, printed } = launch(
    process.execPath,
    ["dist/cli.mjs", "setup", ...args],
    parleyEnv({ PARLEY_HOME: home.path, ...env }),
    { stdio: "pipe" },
  );
  child.stdin.end(answers.join("\n"));
  const code = await closed;
  const file = existsSync(path) && { text: readFileSync(path, "utf8"), mode: statSync(path).mode & 0o777 };
  return { code, output: printed.both, file };
}

test("keys are written privately, tried and never shown", async () => {
  await using model = await startModelServer();
  await using services = await researchServices({ keys: ["perplexity"] });
  const { PERPLEXITY_API_KEY: key, ...addresses } = services.env;
  const { code, output, file } = await setup({
    answers: [2, MODEL_KEY, key],
    env: { ...addresses, PARLEY_URL_OPENAI: model.url, DATABASE_URL: await migratedDatabase() },
    before: "PORT=4000\nPARLEY_MODEL_QUICK=local:old\n",
  });
  expect(file).toEqual({
    text: `PORT=4000\nOPENAI_API_KEY=${MODEL_KEY}\nPERPLEXITY_API_KEY=${key}\n`,
    mode: 0o600,
  });
  expect(output).toMatch(/ok +openai:gpt-6-luna\nok +openai:gpt-6.2-sol\nok +Perplexity/);
  for (const secret of [MODEL_KEY, key]) expect(output).not.toContain(secret);
  expect(code).toBe(0);
});

test("a local server is offered, and a small context is pointed out", async () => {
  await using model = await startModelServer({ provider: "local", software: "ollama", context: 4096 });
  const { code, output, file } = await setup({ args: ["--local", model.url], answers: [2] });
  expect(file.text).toBe(
    `PARLEY_LOCAL_URL=${model.url}/v1\nPARLEY_MODEL_QUICK=local:test-model:8b\nPARLEY_MODEL_DEEP=local:test-model:8b\n`,
  );
  expect(output).toMatch(/4,096 tokens.*OLLAMA_CONTEXT_LENGTH.*ok +local:test-model:8b/s);
  expect(code).toBe(0);
});

test("a key that two services use is asked for once, with all that it adds", async () => {
  const { output } = await setup({ answers: Array(20).fill("") });
  const asked = output.match(/^\w+(?= \(hidden)/gm);
  expect(asked).toEqual([...new Set(asked)]);
  expect(output).toMatch(/Jupiter, optional.*\nJupiter Trigger, optional.*\nJUPITER_API_KEY/);
});

test("a provider is named over an earlier key, and a wrong key exits 1", async () => {
  await using model = await startModelServer({ provider: "anthropic" });
  const { code, output, file } = await setup({
    answers: [3, "sk-wrong-key"],
    env: { PARLEY_URL_ANTHROPIC: model.url, PARLEY_URL_OPENAI: model.url },
    before: `OPENAI_API_KEY=${MODEL_KEY}\n`,
  });
  expect(file.text).toContain("PARLEY_MODEL_DEEP=anthropic:claude-sonnet-5-5");
  expect(output).toContain("rejected the API key. Check ANTHROPIC_API_KEY.");
  expect(code).toBe(1);
});

test("an answer that is no option exits 2 and writes nothing", async () => {
  const { code, output, file } = await setup({ answers: [MODEL_KEY] });
  expect([code, file]).toEqual([2, false]);
  expect(output).toContain("Answer with a number from 1 to 6.");
});
