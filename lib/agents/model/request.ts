import {
  type JSONSchema7,
  jsonSchema,
  Output,
  experimental_streamLanguageModelCall as streamCall,
  type TextPart,
} from "ai";
import type { PromptSection } from "../engine";
import { paragraphs } from "../markdown";
import type { Model } from "./model";

/** A function that a model may call in place of replying. The caller runs it. */
export interface ModelTool {
  name: string;
  description: string;
  schema: JSONSchema7;
}

export type ReplyFormat =
  { type: "text"; tool?: ModelTool } | { type: "json"; name?: string; schema?: JSONSchema7 };

export interface ModelRequest {
  instructions: string;
  message: PromptSection[];
  format: ReplyFormat;
  maxOutputTokens: number;
  /** Called with the whole reply so far. */
  onText?(reply: string): void;
}

export function promptText({
  instructions,
  message,
}: Pick<ModelRequest, "instructions" | "message">): string {
  return paragraphs(instructions, ...message.map((section) => section.text));
}

type Parts = Awaited<ReturnType<typeof streamCall>>["stream"];

/** Not `streamText`: its retries and tool loop are not wanted, and it more than doubles the work for each word. */
export async function openModelStream(
  model: Model,
  request: ModelRequest,
  onText: (text: string) => void,
  abortSignal: AbortSignal,
): Promise<Parts> {
  const { instructions, message, format, maxOutputTokens } = request;
  const tool = format.type === "text" ? format.tool : undefined;
  const { stream } = await streamCall({
    model: model.language(onText),
    ...model.options,
    ...(model.quirks?.overthinks && { reasoning: "none" }),
    instructions,
    messages: [{ role: "user", content: partsOf(model, message) }],
    // The format is asked for here and parsed by the caller, which is more forgiving than the SDK.
    output: { ...Output.text(), responseFormat: Promise.resolve(tool ? { type: "text" } : format) },
    tools: tool && { [tool.name]: { description: tool.description, inputSchema: jsonSchema(tool.schema) } },
    maxOutputTokens,
    abortSignal,
  });
  return stream;
}

/** A cached prefix must be split the same way each time, so every section is a part, marked or not. */
function partsOf({ breakpoint }: Model, message: PromptSection[]): TextPart[] | string {
  if (!breakpoint) return paragraphs(...message.map((section) => section.text));
  return message.map(({ text, cache }, index) => ({
    type: "text",
    text: index < message.length - 1 ? `${text}\n\n` : text,
    providerOptions: cache && breakpoint,
  }));
}
