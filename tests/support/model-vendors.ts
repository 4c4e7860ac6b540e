/** What sets each provider's server apart: its path, its key, its models and the words of its errors. */
import { chat, gemini, messages, responses } from "./model-wire";

export const MODEL_KEY = "sk-test-0123456789abcdef";

const SOON = { "retry-after-ms": "5" };

const bearer = (headers) => headers.authorization?.slice(7);

const openaiError = (status, message, code = null, type = "invalid_request_error") => ({
  status,
  headers: SOON,
  json: { error: { message, type, param: null, code } },
});
const anthropicError = (status, message, type = "invalid_request_error") => ({
  status,
  headers: SOON,
  json: { type: "error", error: { type, message } },
});
const googleError = (code, message, status = "INVALID_ARGUMENT", details = undefined) => ({
  status: code,
  headers: SOON,
  json: { error: { code, message, status, details } },
});
const routerError = (code, message) => ({ status: code, headers: SOON, json: { error: { code, message } } });

const OPENAI_FAULTS = {
  bad_key: openaiError(401, `Incorrect API key provided: ${MODEL_KEY}.`, "invalid_api_key"),
  no_credit: openaiError(
    429,
    "You have no credits remaining.",
    "credit_balance_exhausted",
    "insufficient_quota",
  ),
  rate_limit: openaiError(429, "Rate limit reached.", "rate_limit_exceeded", "requests"),
  overloaded: openaiError(503, "The engine is currently overloaded.", null, "server_error"),
  overflow: openaiError(
    400,
    "Your input exceeds the context window of this model.",
    "context_length_exceeded",
  ),
};

const hosted = (service) => (url) => ({ [`${service}_API_KEY`]: MODEL_KEY, [`PARLEY_URL_${service}`]: url });

export const VENDORS = {
  openai: {
    wire: responses,
    path: /^\/v1\/responses$/,
    env: hosted("OPENAI"),
    keyOf: bearer,
    models: ["gpt-6-luna", "gpt-6.2-sol", "gpt-4.1"],
    error: openaiError,
    faults: OPENAI_FAULTS,
  },
  anthropic: {
    wire: messages,
    path: /^\/v1\/messages$/,
    env: hosted("ANTHROPIC"),
    keyOf: (headers) => headers["anthropic-version"] && headers["x-api-key"],
    models: ["claude-haiku-5-5", "claude-sonnet-5-5"],
    error: anthropicError,
    faults: {
      bad_key: anthropicError(401, "invalid x-api-key", "authentication_error"),
      no_credit: anthropicError(400, "Your credit balance is too low to access the Anthropic API."),
      rate_limit: anthropicError(429, "This request would exceed your rate limit.", "rate_limit_error"),
      overloaded: anthropicError(529, "Overloaded", "overloaded_error"),
      overflow: anthropicError(400, "prompt is too long: 1000321 tokens > 1000000 maximum"),
    },
  },
  google: {
    wire: gemini,
    path: /^\/v1beta\/models\/[^/]+:streamGenerateContent$/,
    env: hosted("GEMINI"),
    keyOf: (headers) => headers["x-goog-api-key"],
    models: ["gemini-3.5-flash-lite", "gemini-4-hydrogen"],
    error: googleError,
    faults: {
      bad_key: googleError(400, "API key not valid.", "INVALID_ARGUMENT", [{ reason: "API_KEY_INVALID" }]),
      no_credit: googleError(429, "Your prepayment credits are depleted.", "RESOURCE_EXHAUSTED"),
      rate_limit: googleError(429, "You exceeded your current quota.", "RESOURCE_EXHAUSTED"),
      overloaded: googleError(503, "The model is overloaded.", "UNAVAILABLE"),
      overflow: googleError(
        400,
        "The input token count (1100000) exceeds the maximum number of tokens allowed.",
      ),
    },
  },
  openrouter: {
    wire: chat,
    path: /^\/api\/v1\/chat\/completions$/,
    env: hosted("OPENROUTER"),
    keyOf: bearer,
    models: ["openai/gpt-6-luna", "openai/gpt-6.2-sol", "anthropic/claude-haiku-5-5"],
    error: routerError,
    faults: {
      bad_key: routerError(401, "No auth credentials found"),
      no_credit: routerError(402, "Insufficient credits."),
      rate_limit: routerError(429, "Rate limit exceeded."),
      overloaded: routerError(502, "Provider returned error"),
      overflow: routerError(400, "This endpoint's maximum context length is 1000000 tokens."),
    },
  },
  deepseek: {
    wire: chat,
    path: /^(?:\/v1)?\/chat\/completions$/,
    env: hosted("DEEPSEEK"),
    keyOf: bearer,
    models: ["deepseek-flash", "deepseek-v4-pro"],
    formats: ["json_object"],
    error: openaiError,
    faults: {
      ...OPENAI_FAULTS,
      no_credit: openaiError(402, "Insufficient Balance"),
      overflow: openaiError(400, "This model's maximum context length is 1048576 tokens."),
    },
  },
  local: {
    wire: chat,
    path: /^\/v1\/chat\/completions$/,
    env: (url) => ({ PARLEY_LOCAL_URL: `${url}/v1`, PARLEY_MODEL_QUICK: "local:test-model:8b" }),
    models: ["test-model:8b"],
    error: openaiError,
    faults: OPENAI_FAULTS,
  },
};

/** How each local server lists its models and tells the context that one is loaded with. */
export function localRoutes(software, context) {
  const [name] = VENDORS.local.models;
  const loaded = [];
  const own = {
    llamacpp: { "GET /props": () => ({ default_generation_settings: { n_ctx: context } }) },
    lmstudio: {
      "GET /api/v1/models": () => ({
        models: [{ key: name, loaded_instances: [{ id: name, config: { context_length: context } }] }],
      }),
    },
    ollama: {
      "GET /api/ps": () => ({ models: loaded }),
      "POST /api/generate": () => ({ done: loaded.push({ name, context_length: context }) > 0 }),
    },
  };
  return { "GET /v1/models": () => ({ data: [{ id: name }] }), ...own[software] };
}
