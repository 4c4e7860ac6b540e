import type { LanguageModel, streamText, TextPart } from "ai";
import type { Reserve } from "@/lib/core/desks/budget";
import type { ModelPrice } from "@/lib/core/desks/model-prices";

type CallOptions = Parameters<typeof streamText>[0];

/** One configured model, with all that is particular to its provider. */
export interface Model {
  /** `provider:model` */
  id: string;
  /** A client for one call. It may hold text back from its stream for a while, and tells `onText` all that has arrived. */
  language(onText: (text: string) => void): LanguageModel;
  options: Pick<CallOptions, "providerOptions" | "reasoning">;
  /** Marks a part of a prompt as the end of a prefix to cache. Absent where caching needs no marks. */
  breakpoint?: TextPart["providerOptions"];
  /** Set where the server is known to reject a JSON schema. */
  rejectsSchemas?: true;
  /** Set for a server that the user runs. They are learned from its replies and shared by every run. */
  quirks?: ModelQuirks;
  /** Undefined when unknown. */
  price: ModelPrice | undefined;
  /** For one reply, reasoning included. */
  maxOutputTokens: number;
  /** Silence for this long is a stall. */
  stallMs: number;
  /** The variables that an error tells the user to check. */
  variables: { key: string; url: string };
  /** The tokens that a prompt and its reply may take together. */
  contextTokens(): Promise<number>;
  /** Runs `call` when the provider's concurrency limit allows. */
  enqueue<T>(call: () => Promise<T>, signal: AbortSignal): Promise<T>;
  reserve: Reserve;
  /** Removes secrets from a server's error message. */
  redact(text: string): string;
}

export interface ModelQuirks {
  /** Whether its replies start with reasoning that has no opening tag. Unknown until one is complete. */
  omitsThinkTag?: boolean;
  /** Its reasoning has used up a whole reply, so it is asked to do none. */
  overthinks?: boolean;
}
