import type { Command } from "commander";
import { ParleyError } from "@/lib/core/errors";
import { type Config, type Env, loadConfig } from "@/lib/platform/config";
import { updateEnvFile } from "@/lib/platform/env-file";
import { createHttp, type Http } from "@/lib/platform/http";
import { listServices, probeService } from "@/lib/workflows/doctor";
import { probeModels } from "@/lib/workflows/engine";
import { type FoundServer, findServers, USUAL_SERVERS } from "@/lib/workflows/models/local-server";
import { examples } from "../examples";
import { printLine } from "../output";
import { withSession } from "../session";
import { type Interview, openInterview } from "../setup/interview";
import { askForModels } from "../setup/models";
import { withStatus } from "../status-line";

interface Options {
  /** False for `--no-local`. */
  local?: string | false;
}

interface Answers {
  changes: Env;
  /** The ids of the services that were given a key. */
  services: string[];
}

export function registerSetup(program: Command): void {
  program
    .command("setup")
    .description("choose models, enter keys, write the .env and try them")
    .option("--local <url>", "look for a model server here, in place of the usual ports", parseServerUrl)
    .option("--no-local", "look for no model server")
    .addHelpText(
      "after",
      examples(
        ["parley setup", "Look for Ollama, LM Studio and llama.cpp, then ask for keys"],
        ["parley setup --local http://127.0.0.1:8000/v1", "Use the model server at this address"],
      ),
    )
    .action(setup);
}

async function setup({ local }: Options): Promise<void> {
  const config = loadConfig();
  const { changes, services } = await askAll(config, local);
  if (Object.keys(changes).length === 0) printLine("\nNothing was changed.");
  else
    printLine(
      `\nSaved in ${await updateEnvFile(config.home, changes)}, which only you can read. A running Parley takes it up at its next start.`,
    );

  const saved = loadConfig();
  for (const name of Object.keys(changes).filter((name) => saved.env[name] !== changes[name])) {
    printLine(`${name} is also set in your environment, which wins over the file. Unset it there.`);
  }
  const outbound = { config: saved, http: createHttp(saved), now: () => new Date() };
  for (const { model, problem } of await withStatus("Trying the models", probeModels(outbound)))
    report(model, problem?.message ?? null);
  if (services.length === 0) return;
  await withSession(async (session) => {
    const trials = Promise.all(services.map((id) => probeService(session, id)));
    for (const { name, state, detail } of await withStatus("Trying the keys", trials)) {
      if (state === "off") printLine(`${"unused".padEnd(8)}${name}: ${detail}`);
      else report(name, state === "ok" ? null : detail);
    }
  });
}

async function askAll(config: Config, local: Options["local"]): Promise<Answers> {
  const http = createHttp(config);
  const servers = local === false ? [] : await lookForServers(http, config.env, local);
  using interview = openInterview();
  const models = await askForModels({ interview, env: config.env, http }, servers);
  const { changes, services } = await askForKeys(interview, config);
  return { changes: { ...models, ...changes }, services };
}

/** Only those that have a model. */
async function lookForServers(http: Http, env: Env, given: string | undefined): Promise<FoundServer[]> {
  const own = given ?? env.PARLEY_LOCAL_URL;
  const places = [
    ...(own ? [{ name: "Your server", baseURL: own, apiKey: env.PARLEY_LOCAL_API_KEY }] : []),
    ...(given ? [] : USUAL_SERVERS.filter(({ baseURL }) => baseURL !== own)),
  ];
  const servers = await findServers(http, places);
  if (given && servers.length === 0) {
    throw new ParleyError(
      "service_unreachable",
      `No model server answers at ${given}. Check that it is up, and set PARLEY_LOCAL_API_KEY if it wants a key.`,
    );
  }
  if (servers.length === 0) printLine("No Ollama, LM Studio or llama.cpp answers on its usual port.");
  for (const { name, models } of servers)
    if (models.length === 0) printLine(`${name} is up, but has no model yet.`);
  return servers.filter(({ models }) => models.length > 0);
}

async function askForKeys(interview: Interview, config: Config): Promise<Answers> {
  const changes: Record<string, string> = {};
  const services = new Set<string>();
  for (const { id, name, missingKey } of listServices({ config })) {
    const variables = missingKey?.variables.filter((variable) => !changes[variable]) ?? [];
    if (variables.length > 0) printLine(`\n${name}, optional. ${missingKey?.adds}`);
    for (const variable of variables) {
      const key = await interview.askKey(`${variable} (hidden; Enter skips):`);
      if (!key) break;
      changes[variable] = key;
      services.add(id);
    }
  }
  return { changes, services: [...services] };
}

function report(name: string, failure: string | null): void {
  printLine(failure === null ? `${"ok".padEnd(8)}${name}` : `${"FAILED".padEnd(8)}${failure}`);
  if (failure !== null) process.exitCode = 1;
}

function parseServerUrl(text: string): string {
  const url = URL.parse(text);
  if (!url?.protocol.startsWith("http") || url.username || url.password) {
    throw new ParleyError(
      "bad_input",
      "--local takes a URL with no password, such as http://127.0.0.1:11434/v1.",
    );
  }
  return `${url.origin}${url.pathname.replace(/(?:\/v1)?\/*$/, "")}/v1`;
}
