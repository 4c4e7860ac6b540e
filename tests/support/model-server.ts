import { setTimeout as sleep } from "node:timers/promises";
import { sampleReply } from "./model-replies";
import { strictSchemaFault, WIRES } from "./model-wire";
import { serve } from "./server";

export const MODEL_KEY = "sk-test-0123456789abcdef";

const MODELS = ["gpt-6-luna", "gpt-6.2-sol", "test-model:8b"];

const refuse = (status, code, message, { type = "invalid_request_error", headers = {} } = {}) => ({
  status,
  headers,
  json: { error: { message, type, param: null, code } },
});

const SOON = { "retry-after-ms": "5" };

const HTTP_FAULTS = {
  bad_key: refuse(401, "invalid_api_key", `Incorrect API key provided: ${MODEL_KEY}.`),
  no_credit: refuse(429, "credit_balance_exhausted", "You have no credits remaining.", {
    type: "insufficient_quota",
  }),
  rate_limit: refuse(429, "rate_limit_exceeded", "Rate limit reached.", { type: "requests", headers: SOON }),
  overloaded: refuse(503, null, "The engine is currently overloaded.", {
    type: "server_error",
    headers: SOON,
  }),
  overflow: refuse(400, "context_length_exceeded", "Your input exceeds the context window of this model."),
};

/** These send half of the reply first, except `empty` and `refusal`. */
const STREAM_FAULTS = ["empty", "refusal", "cut_off", "dropped", "ended_early", "error_event", "stall"];

/**
 * A loopback server that speaks OpenAI's Responses and Chat Completions formats. Left alone, it plays every
 * role and ends in an approved BUY of 5%.
 *
 * `replies` is keyed by step (`bull-2`), by role (`bull`) or by `*`, and may be changed at any time, as may
 * `wordDelayMs`. A reply is one of:
 * - a string: the exact text;
 * - an object: fields that replace those of the sample decision;
 * - `{ fault }`: a key of `HTTP_FAULTS` or one of `STREAM_FAULTS`;
 * - `{ http: { status, headers, json, text } }`: the exact response;
 * - a function of the call that returns a reply, or nothing for the sample;
 * - an array of replies, used up one a call.
 *
 * `provider: "local"` makes `env` select it as a local server. `formats` lists the reply formats that it takes.
 */
export async function startModelServer({
  provider = "openai",
  wordDelayMs = 0,
  replies = {},
  formats = ["json_schema", "json_object"],
} = {}) {
  const calls = [];
  const holds = new Map();
  let open = 0;

  function rejection({ headers }, body, { format }) {
    if (provider === "openai" && headers.authorization !== `Bearer ${MODEL_KEY}`) {
      return refuse(
        401,
        "invalid_api_key",
        `Incorrect API key provided: ${headers.authorization?.slice(7)}.`,
      );
    }
    if (!MODELS.includes(body.model)) {
      return refuse(404, "model_not_found", `The model \`${body.model}\` does not exist.`);
    }
    if (!body.stream) return refuse(400, null, "This test server only streams.");
    if (body.temperature !== undefined)
      return refuse(400, "unsupported_parameter", "Unsupported: 'temperature'.");
    if (format.type !== "text" && !formats.includes(format.type)) {
      return refuse(400, null, "This response_format type is unavailable now");
    }
    const fault = format.type === "json_schema" && strictSchemaFault(format.schema);
    return fault && refuse(400, "invalid_json_schema", `Invalid schema for response_format: ${fault}.`);
  }

  function scripted(call) {
    const entry = [call.key, call.role, "*"]
      .map((name) => model.replies[name])
      .find((found) => found !== undefined);
    const reply = Array.isArray(entry) ? entry.shift() : entry;
    return typeof reply === "function" ? reply(call) : reply;
  }

  async function stream(response, wire, call, text, fault) {
    const words = text.match(/\s*\S+\s*/g) ?? [];
    const half = Math.ceil(words.length / 2);
    const count = fault === "empty" || fault === "refusal" ? 0 : fault ? half : words.length;
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.write(wire.open(call.model));
    for (const [index, word] of words.slice(0, count).entries()) {
      if (response.destroyed) return;
      response.write(wire.text(word));
      if (index + 1 === half) await holds.get(call.key)?.();
      if (model.wordDelayMs) await sleep(model.wordDelayMs);
    }
    if (fault === "stall") return;
    if (fault === "dropped") return void response.write("\n", () => response.destroy());
    if (fault === "ended_early") return void response.end();
    if (fault === "error_event") {
      return void response.end(wire.error({ type: "server_error", code: "server_error", message: "Sorry." }));
    }
    if (fault === "refusal") response.write(wire.refusal("I can't help with that."));
    response.end(
      wire.close(fault === "cut_off", { input: Math.ceil(call.prompt.length / 4), output: count }),
    );
  }

  const server = await serve(async (request, response) => {
    const wire = WIRES[request.url.pathname];
    if (!wire || request.method !== "POST") return refuse(404, null, `Invalid URL (${request.url.pathname})`);
    const body = JSON.parse(request.body);
    const asked = wire.read(body);
    const key = [...asked.prompt.matchAll(/^# Your role: .* \(step ([\w-]+)\)$/gm)].at(-1)?.[1] ?? "probe";
    const call = { role: key.split("-")[0], key, model: body.model, ...asked, body, closed: false };
    calls.push(call);
    model.mostAtOnce = Math.max(model.mostAtOnce, ++open);
    response.on("close", () => {
      call.closed = true;
      open--;
    });

    const rejected = rejection(request, body, asked);
    if (rejected) return rejected;
    const reply = scripted(call);
    const { fault, http, ...fields } = typeof reply === "object" ? reply : {};
    if (http || HTTP_FAULTS[fault]) return http ?? HTTP_FAULTS[fault];
    if (fault && !STREAM_FAULTS.includes(fault)) throw new Error(`Unknown fault: ${fault}`);
    const sample = typeof reply === "string" ? reply : sampleReply(call);
    await stream(
      response,
      wire,
      call,
      typeof sample === "string" ? sample : JSON.stringify({ ...sample, ...fields }),
      fault,
    );
  });

  const model = {
    url: server.url,
    env:
      provider === "openai"
        ? { OPENAI_API_KEY: MODEL_KEY, PARLEY_URL_OPENAI: server.url }
        : { PARLEY_LOCAL_URL: `${server.url}/v1`, PARLEY_MODEL_QUICK: "local:test-model:8b" },
    /** `{ role, key, model, prompt, format, maxOutputTokens, body, closed }`, in order of arrival. */
    calls,
    replies,
    wordDelayMs,
    mostAtOnce: 0,
    /** Pauses a step halfway through its reply. `reached` resolves once it has. */
    hold(key) {
      const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
      holds.set(key, () => {
        reached.resolve();
        return released.promise;
      });
      return { reached: reached.promise, release: () => released.resolve() };
    },
    close: server.close,
    [Symbol.asyncDispose]: server.close,
  };
  return model;
}
