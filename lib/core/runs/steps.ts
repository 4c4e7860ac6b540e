import type { Claim, Evidence } from "../market/evidence";
import { sum } from "../sum";
import type { RecalledLesson } from "../track-record/lessons";
import type { Decision } from "./decisions";

/** The stages of a run, in order, with the name that users see. */
export const STAGES = {
  dossier: "Dossier",
  reports: "Reports",
  debate: "Debate",
  plan: "Plan",
  idea: "Trade idea",
  risk: "Risk",
  proposal: "Proposal",
} as const;

export type Stage = keyof typeof STAGES;

/** A step's place in a run, known before it starts. */
export interface StepInfo {
  /** Unique in a run: `market`, `bull-2`. */
  key: string;
  /** Public, in snake_case: `market`, `bull`, `research_manager`. */
  role: string;
  /** Who speaks: "Market analyst". */
  title: string;
  stage: Stage;
  /** From 1, for debate turns. */
  round: number | null;
  /** Set on a step that a finished run may lack. */
  optional?: true;
}

export interface Usage {
  calls: number;
  /** Includes `cachedTokens`. */
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
  /** Null when a model's price is unknown, which is not the same as free. */
  costUsd: number | null;
}

/** A finished step. It is saved once and never changes. */
export interface Step extends StepInfo {
  /** `code` is for what no engine writes: the limits, or an analyst with nothing to read. */
  author: "model" | "rules" | "code";
  /** `provider:model`, when a model wrote it. */
  model: string | null;
  text: string;
  claims: Claim[];
  /** The release whose code audited it. Absent from the first release's steps, and from a backtest's. */
  auditor?: string;
  decision: Decision | null;
  /** What this step added to the run's evidence. */
  evidence: Evidence | null;
  /** Counts every attempt that led to it. */
  usage: Usage;
  /** What was shortened to fit the model's context, in sentences. Absent when nothing was. */
  cuts?: string[];
  /** The lessons that its role recalled. Absent when there were none. */
  lessons?: RecalledLesson[];
  /** ISO 8601. */
  startedAt: string;
  finishedAt: string;
}

export const NO_USAGE: Usage = { calls: 0, inputTokens: 0, cachedTokens: 0, outputTokens: 0, costUsd: 0 };

export const NO_EVIDENCE: Evidence = { facts: [], sources: [], gaps: [] };

/** A usage whose every count comes from `count`. */
export function usageFrom(count: (key: keyof Usage) => number, isPriced: boolean): Usage {
  return {
    calls: count("calls"),
    inputTokens: count("inputTokens"),
    cachedTokens: count("cachedTokens"),
    outputTokens: count("outputTokens"),
    costUsd: isPriced ? count("costUsd") : null,
  };
}

export function sumUsage(usages: readonly Usage[]): Usage {
  const isPriced = usages.every((usage) => usage.costUsd !== null);
  // Rounded, since a sum of floats depends on the order of its parts.
  return usageFrom((key) => Number(sum(usages.map((usage) => usage[key] ?? 0)).toFixed(9)), isPriced);
}

/** The dossier with everything that `steps` appended to it. */
export function evidenceAfter(dossier: Evidence, steps: readonly Step[]): Evidence {
  const added = steps.map((step) => step.evidence).filter((evidence) => !!evidence);
  return {
    facts: dossier.facts.concat(...added.map((part) => part.facts)),
    sources: dossier.sources.concat(...added.map((part) => part.sources)),
    gaps: dossier.gaps.concat(...added.map((part) => part.gaps)),
  };
}
