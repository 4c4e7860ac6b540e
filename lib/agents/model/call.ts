import type { FinishReason, LanguageModelUsage } from "ai";
import { maxModelCost, modelCost } from "@/lib/core/desks/model-prices";
import { NO_USAGE, type Usage } from "@/lib/core/runs/steps";
import {
  brokenStream,
  classifyFailure,
  type ModelFailure,
  notAModel,
  refused,
  stalled,
  truncated,
  wasRejectedBeforeBilling,
} from "./failure";
import type { Model } from "./model";
import { type ModelRequest, openModelStream, promptText } from "./request";
import { maxTokenCount, wasTruncated } from "./tokens";

/** No tokeniser averages this many, so a longer reply means that the server ignores the output limit. */
const MAX_CHARACTERS_PER_TOKEN = 10;

const ONE_CALL: Usage = { ...NO_USAGE, calls: 1 };

export interface ModelResponse {
  text: string;
  /** Reasoning that the server sent apart from the text. */
  thought: string;
  cutOff: boolean;
  /** The arguments with which it called the request's tool, if it did. */
  toolInput?: unknown;
}

type Outcome = ModelResponse | { failure: ModelFailure };

export type ModelCallResult = Outcome & { usage: Usage };

/** One request, inside the budget and never retried. It rejects when `signal` fires or the budget refuses. */
export function callModel(
  model: Model,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<ModelCallResult> {
  return model.enqueue(async () => {
    const most = mostUsage(model, request);
    const settle = await model.reserve(model.id, most, signal);
    const { usage, ...outcome } = await stream(model, request, signal);
    await settle(usage);
    signal.throwIfAborted();
    return { ...outcome, usage: usage ?? { ...ONE_CALL, costUsd: most.costUsd } };
  }, signal);
}

/** `usage` is null when the server may have billed for the call and did not say how much. */
async function stream(
  model: Model,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<Outcome & { usage: Usage | null }> {
  const hangUp = new AbortController();
  const stall = setTimeout(() => hangUp.abort(), model.stallMs);
  let text = "";
  let thought = "";
  /** `text` and what the client is holding back. It is only for showing. */
  let arrived = "";
  let toolInput: unknown;
  let usage: Usage | null = null;
  let finish: FinishReason | undefined;
  const isRunaway = (): boolean =>
    arrived.length + thought.length > request.maxOutputTokens * MAX_CHARACTERS_PER_TOKEN;
  const whyHungUp = (): Outcome =>
    isRunaway() ? { text: arrived, thought, cutOff: true } : { failure: stalled(model) };

  /** Both the client and its stream report the text so far, and either may be ahead. */
  function show(soFar: string): void {
    stall.refresh();
    if (soFar.length <= arrived.length) return;
    arrived = soFar;
    request.onText?.(arrived);
    if (isRunaway()) hangUp.abort();
  }

  try {
    const abortSignal = AbortSignal.any([signal, hangUp.signal]);
    for await (const part of await openModelStream(model, request, show, abortSignal)) {
      stall.refresh();
      if (part.type === "error") throw part.error;
      if (part.type === "reasoning-delta") thought += part.text;
      if (part.type === "tool-call") toolInput ??= part.input;
      if (part.type === "text-delta") {
        text += part.text;
        show(text);
      }
      if (part.type === "model-call-end") {
        finish = part.finishReason;
        // A stream that ends early may have counted its input and none of its output.
        if (finish !== "other" && finish !== "error") usage = usageOf(model, part.usage);
      }
      if (isRunaway()) return { usage, ...whyHungUp() };
    }
    if (hangUp.signal.aborted) return { usage, ...whyHungUp() };
    if (model.quirks && usage && wasTruncated(promptText(request), usage.inputTokens))
      return { usage, failure: truncated(model, usage.inputTokens) };
    if (finish === "stop" || finish === "length" || finish === "tool-calls")
      return { usage, text, thought, toolInput, cutOff: finish === "length" };
    if (finish === "content-filter") return { usage, failure: refused(model) };
    return { usage, failure: text ? brokenStream(model) : notAModel(model) };
  } catch (error) {
    if (hangUp.signal.aborted) return { usage, ...whyHungUp() };
    const answering = arrived.length + thought.length > 0;
    return {
      usage: !answering && wasRejectedBeforeBilling(error) ? ONE_CALL : usage,
      failure: classifyFailure(model, error, answering),
    };
  } finally {
    clearTimeout(stall);
    hangUp.abort();
  }
}

function mostUsage({ price }: Model, request: ModelRequest): Usage {
  const inputTokens = maxTokenCount(promptText(request) + JSON.stringify(request.format));
  const outputTokens = request.maxOutputTokens;
  return { ...ONE_CALL, inputTokens, outputTokens, costUsd: maxModelCost(price, inputTokens, outputTokens) };
}

function usageOf({ price }: Model, reported: LanguageModelUsage): Usage | null {
  const { inputTokens, outputTokens = 0, inputTokenDetails } = reported;
  if (!inputTokens) return null;
  const { cacheReadTokens: cached = 0, cacheWriteTokens: cacheWrite = 0 } = inputTokenDetails;
  const input = Math.max(inputTokens - cached - cacheWrite, 0);
  const costUsd = modelCost(price, { input, cached, cacheWrite, output: outputTokens });
  return { calls: 1, inputTokens, cachedTokens: cached, outputTokens, costUsd };
}
