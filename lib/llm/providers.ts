import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { Tier } from "@/lib/agents/engine";
import type { Model } from "@/lib/agents/model/model";
import { type Env, serviceOrigin } from "@/lib/platform/env";
import { compatibleFetch, type RefusedParameter } from "./compatible-fetch";
import { ANTHROPIC_TEXT, CHAT_TEXT, joiningText, OPENAI_TEXT } from "./join-text";

interface Connection {
  baseURL: string;
  apiKey: string | undefined;
  fetch: typeof fetch;
  /** What this model's server has refused to be sent. */
  refused: Set<RefusedParameter>;
}

type KeyVariable = Extract<keyof Env, `${string}_API_KEY`>;

type HostedService = "OPENAI" | "ANTHROPIC" | "GEMINI" | "OPENROUTER" | "DEEPSEEK";

type Client = Pick<Model, "language" | "options" | "breakpoint" | "rejectsSchemas">;

export interface ModelProvider {
  name: string;
  variables: { key: KeyVariable; url: "PARLEY_LOCAL_URL" | `PARLEY_URL_${string}` };
  /** Another name that its key commonly goes by. */
  keyAlias?: KeyVariable;
  /** The variable without which it cannot be used. */
  needs: keyof Model["variables"];
  /** The models that setting that variable alone selects. */
  defaults?: Record<Tier, string>;
  /** Calls at once, unless PARLEY_MODEL_CONCURRENCY is set. */
  concurrency: number;
  /** Unless PARLEY_MODEL_TIMEOUT is set. */
  stallSeconds: number;
  /** Unless PARLEY_MODEL_MAX_OUTPUT is set. */
  maxOutputTokens: number;
  baseUrl(env: Env): string;
  open(name: string, tier: Tier, connection: Connection): Client;
}

const EFFORT = { quick: "low", deep: "medium" } as const;
const EPHEMERAL = { type: "ephemeral" };

/** Keyed by what stands before the colon in `provider:model`. The first with its key set is the default. */
export const MODEL_PROVIDERS: Record<string, ModelProvider> = {
  openai: {
    ...hosted("OpenAI", "OPENAI", "https://api.openai.com", "/v1"),
    defaults: { quick: "gpt-6-luna", deep: "gpt-6.2-sol" },
    open(name, tier, connection) {
      // From 5.6 on, an unmarked prompt is cached up to its end, which no other role shares.
      const marks = Number(/^gpt-(\d+(?:\.\d+)?)/.exec(name)?.[1]) >= 5.6;
      const explicit = { mode: "explicit" };
      // Prompts hold the account's balances, and nothing reads a summary of the reasoning.
      const openai = { store: false, reasoningSummary: null, ...(marks && { promptCacheOptions: explicit }) };
      return {
        language: (onText) =>
          createOpenAI({ ...connection, fetch: joiningText(connection.fetch, OPENAI_TEXT, onText) })(name),
        options: { reasoning: EFFORT[tier], providerOptions: { openai } },
        breakpoint: marks ? { openai: { promptCacheBreakpoint: explicit } } : undefined,
      };
    },
  },
  anthropic: {
    ...hosted("Anthropic", "ANTHROPIC", "https://api.anthropic.com", "/v1"),
    defaults: { quick: "claude-haiku-5-5", deep: "claude-sonnet-5-5" },
    open: (name, tier, connection) => ({
      language: (onText) =>
        createAnthropic({ ...connection, fetch: joiningText(connection.fetch, ANTHROPIC_TEXT, onText) })(
          name,
        ),
      // For older models the SDK adds a thinking budget on top of the output limit that was reserved.
      options: /^claude-[a-z]+-[5-9]/.test(name) ? { reasoning: EFFORT[tier] } : {},
      breakpoint: { anthropic: { cacheControl: EPHEMERAL } },
    }),
  },
  google: {
    ...hosted("Google", "GEMINI", "https://generativelanguage.googleapis.com", "/v1beta"),
    keyAlias: "GOOGLE_GENERATIVE_AI_API_KEY",
    defaults: { quick: "gemini-3.5-flash-lite", deep: "gemini-4-hydrogen" },
    open: (name, tier, connection) => ({
      // Its events hold many tokens each, so joining them would gain little.
      language: () => createGoogleGenerativeAI(connection)(name),
      options: { reasoning: EFFORT[tier] },
    }),
  },
  openrouter: {
    ...hosted("OpenRouter", "OPENROUTER", "https://openrouter.ai", "/api/v1"),
    defaults: { quick: "openai/gpt-6-luna", deep: "openai/gpt-6.2-sol" },
    open: (name, tier, connection) => ({
      ...compatible("openrouter", name, connection, EFFORT[tier]),
      breakpoint: name.startsWith("anthropic/")
        ? { openaiCompatible: { cache_control: EPHEMERAL } }
        : undefined,
    }),
  },
  deepseek: {
    ...hosted("DeepSeek", "DEEPSEEK", "https://api.deepseek.com", "/v1"),
    defaults: { quick: "deepseek-flash", deep: "deepseek-v4-pro" },
    open: (name, _tier, connection) => ({
      ...compatible("deepseek", name, connection),
      rejectsSchemas: true,
    }),
  },
  local: {
    name: "Ollama, LM Studio, llama.cpp or another compatible server",
    variables: { key: "PARLEY_LOCAL_API_KEY", url: "PARLEY_LOCAL_URL" },
    needs: "url",
    // Most local servers queue a second call, and its wait would count as a stall.
    concurrency: 1,
    stallSeconds: 240,
    maxOutputTokens: 2000,
    baseUrl: (env) => env.PARLEY_LOCAL_URL ?? "",
    open: (name, _tier, connection) => compatible("local", name, connection),
  },
};

export function apiKeyOf(env: Env, { variables, keyAlias }: ModelProvider): string | undefined {
  return env[variables.key] ?? (keyAlias && env[keyAlias]);
}

export function isSetUp(env: Env, provider: ModelProvider): boolean {
  return provider.needs === "key" ? Boolean(apiKeyOf(env, provider)) : provider.variables.url in env;
}

function hosted(
  name: string,
  service: HostedService,
  origin: string,
  path: string,
): Omit<ModelProvider, "open"> {
  return {
    name,
    variables: { key: `${service}_API_KEY`, url: `PARLEY_URL_${service}` },
    needs: "key",
    concurrency: Number.POSITIVE_INFINITY,
    stallSeconds: 120,
    maxOutputTokens: 6000,
    baseUrl(env) {
      const base = serviceOrigin(env, service, origin);
      return base.endsWith(path) ? base : base + path;
    },
  };
}

/** Left to themselves, thinking models reason at their highest effort, which can use up the whole output limit. */
function compatible(
  provider: string,
  name: string,
  { refused, ...connection }: Connection,
  reasoning: "low" | "medium" = "low",
): Client {
  const settings = { ...connection, name: provider, includeUsage: true, supportsStructuredOutputs: true };
  return {
    language(onText) {
      const fetch = compatibleFetch(joiningText(connection.fetch, CHAT_TEXT, onText), refused);
      return createOpenAICompatible({ ...settings, fetch })(name);
    },
    options: { reasoning },
  };
}
