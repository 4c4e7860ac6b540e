import PQueue from "p-queue";
import type { Engine, Tier } from "@/lib/agents/engine";
import type { Model } from "@/lib/agents/model/model";
import { modelEngine } from "@/lib/agents/model/model-engine";
import { probe } from "@/lib/agents/model/probe";
import { rulesEngine } from "@/lib/agents/rules/rules-engine";
import { ParleyError, type Problem } from "@/lib/core/errors";
import type { ModelChoice } from "@/lib/core/settings";
import { type Env, integerSetting } from "@/lib/platform/config";
import type { Outbound } from "@/lib/platform/platform";
import { redactor } from "@/lib/platform/secrets";
import { PROVIDERS, type Provider } from "./model-providers";

const VARIABLES: Record<Tier, string> = { quick: "PARLEY_MODEL_QUICK", deep: "PARLEY_MODEL_DEEP" };

/** Node's own `fetch` gives up on a silent connection after this long. */
const MAX_STALL_SECONDS = 300;

/** Shared by every run of this process. */
const queues = new Map<string, PQueue>();

/** The models that the environment selects, or null for the rules engine. Throws if they cannot be used. */
export function chooseModels(env: Env): ModelChoice | null {
  const [quick, deep] = [VARIABLES.quick, VARIABLES.deep].map((variable) => {
    const id = env[variable];
    if (id) resolve(env, id, variable);
    return id;
  });
  const either = quick ?? deep;
  const choice = either ? { quick: quick ?? either, deep: deep ?? either } : defaultModels(env);
  if (choice) resolve(env, choice.quick, VARIABLES.quick);
  return choice;
}

export function createEngine(outbound: Outbound, models: ModelChoice | null): Engine {
  if (!models) return rulesEngine;
  return modelEngine({
    quick: openModel(outbound, models, "quick"),
    deep: openModel(outbound, models, "deep"),
  });
}

export interface ModelProbe {
  /** `provider:model` */
  model: string;
  /** Null when it answered. */
  problem: Problem | null;
}

/** Makes one tiny real call to each configured model. Empty when the rules engine is in use. */
export async function probeModels(outbound: Outbound): Promise<ModelProbe[]> {
  const models = chooseModels(outbound.config.env);
  if (!models) return [];
  const tiers: Tier[] = models.quick === models.deep ? ["quick"] : ["quick", "deep"];
  return Promise.all(
    tiers.map(async (tier) => ({
      model: models[tier],
      problem: await probe(openModel(outbound, models, tier)),
    })),
  );
}

function defaultModels(env: Env): ModelChoice | null {
  for (const [name, { defaults, variables, needs }] of Object.entries(PROVIDERS)) {
    if (defaults && env[variables[needs]]) {
      return { quick: `${name}:${defaults.quick}`, deep: `${name}:${defaults.deep}` };
    }
  }
  return null;
}

interface Resolved {
  provider: Provider;
  name: string;
  baseURL: string;
  apiKey: string | undefined;
  /** The limit that the user set for all providers together. */
  concurrency: number | null;
  stallSeconds: number;
}

/** No message repeats a value that could be a key pasted in the wrong place. */
function resolve(env: Env, id: string, variable: string): Resolved {
  const [, prefix = "", name = ""] = /^([^:]+):(\S.*)$/.exec(id) ?? [];
  const provider = Object.hasOwn(PROVIDERS, prefix) ? PROVIDERS[prefix] : undefined;
  if (!provider) {
    const forms = Object.keys(PROVIDERS).map((known) => `${known}:MODEL`);
    throw new ParleyError("bad_config", `${variable} must be provider:model, one of ${forms.join(", ")}.`);
  }
  const { variables, needs } = provider;
  if (!env[variables[needs]]) {
    throw new ParleyError("bad_config", `The model ${id} needs ${variables[needs]}, which is not set.`);
  }
  const apiKey = env[variables.key];
  if (apiKey && /[^ -~]/.test(apiKey)) {
    throw new ParleyError(
      "bad_config",
      `${variables.key} holds a character that no key has. Paste it again.`,
    );
  }
  const baseURL = provider.baseUrl(env);
  const url = URL.parse(baseURL);
  if (!url || url.username || url.password) {
    throw new ParleyError(
      "bad_config",
      `${variables.url} must be a valid URL with no user name or password.`,
    );
  }
  return {
    provider,
    name,
    baseURL,
    apiKey,
    concurrency: integerSetting(env, "PARLEY_MODEL_CONCURRENCY", 1, 1000),
    stallSeconds: integerSetting(env, "PARLEY_MODEL_TIMEOUT", 1, MAX_STALL_SECONDS) ?? provider.stallSeconds,
  };
}

function openModel({ config: { env }, http }: Outbound, models: ModelChoice, tier: Tier): Model {
  const id = models[tier];
  const { provider, name, baseURL, apiKey, concurrency, stallSeconds } = resolve(env, id, VARIABLES[tier]);
  const queue = concurrency ? queueFor("all", concurrency) : queueFor(baseURL, provider.concurrency);
  return {
    id,
    ...provider.open(name, tier, { baseURL, apiKey, fetch: http.fetch }),
    maxOutputTokens: provider.maxOutputTokens,
    stallMs: stallSeconds * 1000,
    variables: provider.variables,
    inTurn: (call, signal) => queue.add(call, { signal }),
    redact: redactor(env),
  };
}

function queueFor(scope: string, concurrency: number): PQueue {
  const key = `${concurrency} ${scope}`;
  const queue = queues.get(key) ?? new PQueue({ concurrency });
  queues.set(key, queue);
  return queue;
}
