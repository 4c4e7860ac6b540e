import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { Tier } from "@/lib/agents/engine";
import type { Model } from "@/lib/agents/model/model";
import { type Env, serviceOrigin, urlSetting } from "@/lib/platform/config";

interface Connection {
  baseURL: string;
  apiKey: string | undefined;
  fetch: typeof fetch;
}

export interface Provider {
  variables: Model["variables"];
  /** The variable without which it cannot be used. */
  needs: keyof Model["variables"];
  /** The models that setting that variable alone selects. */
  defaults?: Record<Tier, string>;
  /** Calls at once, unless PARLEY_MODEL_CONCURRENCY is set. */
  concurrency: number;
  /** Unless PARLEY_MODEL_TIMEOUT is set. */
  stallSeconds: number;
  maxOutputTokens: number;
  baseUrl(env: Env): string;
  open(name: string, tier: Tier, connection: Connection): Pick<Model, "language" | "options">;
}

/** Keyed by what stands before the colon in `provider:model`. The first with its key set is the default. */
export const PROVIDERS: Record<string, Provider> = {
  openai: {
    variables: { key: "OPENAI_API_KEY", url: "PARLEY_URL_OPENAI" },
    needs: "key",
    defaults: { quick: "gpt-6-luna", deep: "gpt-6.2-sol" },
    concurrency: Number.POSITIVE_INFINITY,
    stallSeconds: 120,
    maxOutputTokens: 6000,
    baseUrl: (env) => `${serviceOrigin(env, "openai", "https://api.openai.com").replace(/\/v1$/, "")}/v1`,
    open: (name, tier, connection) => ({
      language: createOpenAI(connection)(name),
      options: {
        reasoning: tier === "deep" ? "medium" : "low",
        // Prompts hold the account's balances, and nothing reads a summary of the reasoning.
        providerOptions: { openai: { store: false, reasoningSummary: null } },
      },
    }),
  },
  local: {
    variables: { key: "PARLEY_LOCAL_API_KEY", url: "PARLEY_LOCAL_URL" },
    needs: "url",
    // Most local servers queue a second call, and its wait would count as a stall.
    concurrency: 1,
    stallSeconds: 240,
    maxOutputTokens: 2000,
    baseUrl: (env) => urlSetting(env, "PARLEY_LOCAL_URL") ?? "",
    open: (name, _tier, connection) => ({
      language: createOpenAICompatible({
        ...connection,
        name: "local",
        includeUsage: true,
        supportsStructuredOutputs: true,
      })(name),
      options: {},
    }),
  },
};
