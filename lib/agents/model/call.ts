import { type FinishReason, type JSONSchema7, type LanguageModelUsage, Output, streamText } from "ai";
import { NO_USAGE, type Usage } from "@/lib/core/steps";
import { brokenStream, classify, type Failure, failure, notAModel, refusal } from "./failure";
import type { Model } from "./model";

/** No tokeniser averages this many, so only a server that ignores the output limit gets there. */
const MAX_CHARACTERS_PER_TOKEN = 10;

/** What some compatible servers say in place of `stop`. */
const NATURAL_ENDS = ["eos", "eos_token", "end_turn", "stop_sequence"];

export type Format = { type: "text" } | { type: "json"; name?: string; schema?: JSONSchema7 };

export interface Request {
  instructions: string;
  message: string;
  format: Format;
  maxOutputTokens: number;
  /** Called with the whole reply so far. */
  onText?(reply: string): void;
}

export type Reply = { usage: Usage } & ({ text: string; cutOff: boolean } | { failure: Failure });

/** One request, never retried. It rejects only when `signal` fires. */
export function call(model: Model, request: Request, signal: AbortSignal): Promise<Reply> {
  return model.inTurn(() => stream(model, request, signal), signal);
}

async function stream(model: Model, request: Request, signal: AbortSignal): Promise<Reply> {
  const { instructions, message, format, maxOutputTokens } = request;
  const hangUp = new AbortController();
  const stall = setTimeout(() => hangUp.abort(), model.stallMs);
  let text = "";
  let usage = { ...NO_USAGE, calls: 1 };
  let finish: FinishReason | undefined;
  try {
    const { stream: parts } = streamText({
      model: model.language,
      ...model.options,
      instructions,
      prompt: message,
      // The format is asked for here and parsed by the caller, which is more forgiving than the SDK.
      output: { ...Output.text(), responseFormat: Promise.resolve(format) },
      maxOutputTokens,
      // The SDK would also retry an account that has no credit.
      maxRetries: 0,
      abortSignal: AbortSignal.any([signal, hangUp.signal]),
      // Errors arrive as parts below. The default handler would print them, prompt and all.
      onError: () => {},
    });
    let thought = 0;
    for await (const part of parts) {
      stall.refresh();
      if (part.type === "error") throw part.error;
      if (part.type === "reasoning-delta") thought += part.text.length;
      if (part.type === "text-delta") {
        text += part.text;
        request.onText?.(text);
      }
      if (part.type === "finish") {
        finish = NATURAL_ENDS.includes(part.rawFinishReason ?? "") ? "stop" : part.finishReason;
        usage = usageOf(part.totalUsage);
      }
      if (text.length + thought > maxOutputTokens * MAX_CHARACTERS_PER_TOKEN)
        return { usage, text, cutOff: true };
    }
    signal.throwIfAborted();
    if (hangUp.signal.aborted) return { usage, failure: stalled(model) };
    if (finish === "stop" || finish === "length") return { usage, text, cutOff: finish === "length" };
    if (finish === "content-filter") return { usage, failure: refusal(model) };
    return { usage, failure: text ? brokenStream(model) : notAModel(model) };
  } catch (error) {
    signal.throwIfAborted();
    return { usage, failure: hangUp.signal.aborted ? stalled(model) : classify(model, error, text !== "") };
  } finally {
    clearTimeout(stall);
    hangUp.abort();
  }
}

function stalled(model: Model): Failure {
  const what = `went silent for ${model.stallMs / 1000} s. Retry, or raise PARLEY_MODEL_TIMEOUT.`;
  return failure(model, "model_unreachable", what);
}

function usageOf({ inputTokens, inputTokenDetails, outputTokens }: LanguageModelUsage): Usage {
  return {
    calls: 1,
    inputTokens: inputTokens ?? 0,
    cachedTokens: inputTokenDetails.cacheReadTokens ?? 0,
    outputTokens: outputTokens ?? 0,
    costUsd: null,
  };
}
