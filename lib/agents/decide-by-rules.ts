import type { Proposal } from "@/lib/core/runs/decisions";
import type { Step } from "@/lib/core/runs/steps";
import { rulesEngine } from "./rules/rules-engine";
import { type GraphRun, runGraph, type StepStore } from "./run-graph";

type Case = Pick<GraphRun, "dossier" | "account" | "settings" | "now" | "signal">;

/**
 * The proposal that `debateByRules` would reach, but much faster. The rules decide from facts and earlier
 * decisions, never from prose, so this skips the reports, the debate, the risk voices and the audit.
 */
export function decideByRules(run: Case): Promise<Proposal> {
  return runGraph({ ...inMemory(run, []), decisionsOnly: true });
}

/** Every step of a rules run, written and audited in memory. */
export async function debateByRules(run: Case): Promise<Step[]> {
  const steps: Step[] = [];
  await runGraph(inMemory(run, steps));
  return steps;
}

function inMemory(run: Case, steps: Step[]): GraphRun {
  const store: StepStore = { load: async () => steps, save: async (step) => void steps.push(step) };
  return { ...run, engine: rulesEngine, store, emit() {}, research: null };
}
