import type { LanguageModel, streamText } from "ai";

type CallOptions = Parameters<typeof streamText>[0];

/** One configured model, with all that is particular to its provider. */
export interface Model {
  /** `provider:model` */
  id: string;
  language: LanguageModel;
  options: Pick<CallOptions, "providerOptions" | "reasoning">;
  /** For one reply, reasoning included. */
  maxOutputTokens: number;
  /** Silence for this long is a stall. */
  stallMs: number;
  /** The variables that an error tells the user to check. */
  variables: { key: string; url: string };
  /** Runs `call` once the limit on calls at once allows it. */
  inTurn<T>(call: () => Promise<T>, signal: AbortSignal): Promise<T>;
  /** Blanks secrets out of a server's words. */
  redact(text: string): string;
}
