import type { Limits } from "./limits";

export const DEFAULT_ROUNDS = 3;
export const MAX_ROUNDS = 10;

/** Each is `provider:model`. The deep model judges; the quick one does the rest. */
export interface ModelChoice {
  quick: string;
  deep: string;
}

/** When a desk asks for research. */
export interface ResearchPolicy {
  /** Research on a token that is older than this is asked for again. */
  staleAfterDays: number;
  /** A trade idea below this confidence gets a second look. */
  minConfidence: number;
  /** A trade above this size gets a second look. */
  largeTradeUsd: number;
  maxCallsPerHour: number;
}

export const DEFAULT_RESEARCH_POLICY: ResearchPolicy = {
  staleAfterDays: 7,
  minConfidence: 0.6,
  largeTradeUsd: 1000,
  maxCallsPerHour: 20,
};

/** What one run uses, fixed when it is created. */
export interface RunSettings {
  rounds: number;
  /** Bull and bear write each round at once. */
  fast: boolean;
  /** Null selects the rules engine. */
  models: ModelChoice | null;
  limits: Limits;
  research: ResearchPolicy;
}
