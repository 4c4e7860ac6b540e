import { type JSONSchema7, jsonSchema, Output, type streamText, type TextPart } from "ai";
import type { Section } from "../engine";
import { paragraphs } from "../markdown";
import type { Model } from "./model";

/** A function that a model may call in place of replying. The caller runs it. */
export interface Tool {
  name: string;
  description: string;
  schema: JSONSchema7;
}

export type Format = { type: "text"; tool?: Tool } | { type: "json"; name?: string; schema?: JSONSchema7 };

export interface Request {
  instructions: string;
  message: Section[];
  format: Format;
  maxOutputTokens: number;
  /** Called with the whole reply so far. */
  onText?(reply: string): void;
}

export function wordsOf({ instructions, message }: Pick<Request, "instructions" | "message">): string {
  return paragraphs(instructions, ...message.map((section) => section.text));
}

export function toSdkCall(model: Model, request: Request): Parameters<typeof streamText>[0] {
  const { instructions, message, format, maxOutputTokens } = request;
  const tool = format.type === "text" ? format.tool : undefined;
  return {
    model: model.language,
    ...model.options,
    instructions,
    messages: [{ role: "user", content: partsOf(model, message) }],
    // The format is asked for here and parsed by the caller, which is more forgiving than the SDK.
    output: { ...Output.text(), responseFormat: Promise.resolve(tool ? { type: "text" } : format) },
    tools: tool && { [tool.name]: { description: tool.description, inputSchema: jsonSchema(tool.schema) } },
    maxOutputTokens,
    // The SDK would also retry an account that has no credit.
    maxRetries: 0,
    // Errors arrive as parts of the stream. The default handler would print them, prompt and all.
    onError: () => {},
  };
}

/** A cached prefix must be split the same way each time, so every section is a part, marked or not. */
function partsOf({ breakpoint }: Model, message: Section[]): TextPart[] | string {
  if (!breakpoint) return paragraphs(...message.map((section) => section.text));
  return message.map(({ text, cache }, index) => ({
    type: "text",
    text: index < message.length - 1 ? `${text}\n\n` : text,
    providerOptions: cache && breakpoint,
  }));
}
