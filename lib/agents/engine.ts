import type { ZodObject, z } from "zod";
import type { Step } from "@/lib/core/runs/steps";

/** The deep model judges; the quick one does the rest. */
export type Tier = "quick" | "deep";

/** The kinds of section that may be shortened to fit a small context. */
export type Cuttable =
  "sourceList" | "citedSources" | "excerpts" | "earlyTurns" | "reports" | "steps" | "flagged";

export interface PromptSection {
  text: string;
  /** Set where another call shares the prompt up to here. Providers take four such marks at most. */
  cache?: true;
  /** `to` gives the section with each of its items cut to a number of characters. */
  cut?: { kind: Cuttable; to(length: number): string };
}

/** Ordered from what every role shares to what only this one reads, since providers cache by prefix. */
export interface Prompt {
  instructions: string;
  context: PromptSection[];
  task: string;
}

/** One piece of work for either engine: a prompt for a model, and a function for the rules engine. */
export interface EngineTask<T> {
  tier: Tier;
  prompt(): Prompt;
  byRules(): T;
}

export interface DecisionTask<Schema extends ZodObject> extends EngineTask<z.infer<Schema>> {
  /** Flat and without optional fields, as strict structured output demands. Refinements are checked here. */
  schema: Schema;
  /** What else is wrong with a decision in this run. One that has a fault is never used. */
  faults?(decision: z.infer<Schema>): string[];
}

/** Streams a step's text to viewers while it is being written. */
export interface DraftWriter {
  write(text: string): void;
  /** Discards what was written. */
  restart(): void;
}

export interface Attribution extends Pick<Step, "author" | "model" | "usage" | "cuts"> {
  /** The exact words that a model was sent. */
  prompt: string | null;
}

export interface Attributed<T> {
  value: T;
  by: Attribution;
}

export interface QuestionTask {
  tier: Tier;
  prompt: Prompt;
  mayResearch: boolean;
}

/** An answer to a question, or what to research before giving one. */
export type AnswerOrQuery = { text: string } | { query: string };

export interface Engine {
  write(task: EngineTask<string>, draft: DraftWriter, signal: AbortSignal): Promise<Attributed<string>>;
  decide<Schema extends ZodObject>(
    task: DecisionTask<Schema>,
    signal: AbortSignal,
  ): Promise<Attributed<z.infer<Schema>>>;
  respond(inquiry: QuestionTask, draft: DraftWriter, signal: AbortSignal): Promise<Attributed<AnswerOrQuery>>;
}
