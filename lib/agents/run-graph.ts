import { auditReply } from "@/lib/audit/audit-text";
import { untilAborted } from "@/lib/core/abort";
import type { RunSettings } from "@/lib/core/desks/settings";
import { ParleyError, toProblem } from "@/lib/core/errors";
import type { Dossier } from "@/lib/core/market/evidence";
import { numberFact } from "@/lib/core/market/facts";
import { stepName } from "@/lib/core/runs/audit";
import type { Proposal } from "@/lib/core/runs/decisions";
import type { DraftEvent } from "@/lib/core/runs/events";
import { evidenceAfter, type Step } from "@/lib/core/runs/steps";
import { storableText } from "@/lib/core/text";
import type { Clock } from "@/lib/core/time";
import { isLearner, type LessonsByRole } from "@/lib/core/track-record/lessons";
import type { AccountState } from "@/lib/core/trading/limits";
import { type Briefing, getDecision } from "./briefing";
import type { DraftWriter, Engine } from "./engine";
import { type FactChecker, runChecks } from "./fact-checker/batches";
import { decisionGraph, type GraphNode, graph } from "./graph";
import { BY_CODE, type ResearchTool, type Role, type RoleOutput, type RoleTools } from "./role";

export interface StepStore {
  load(): Promise<Step[]>;
  /** Also tells viewers that the step has finished. */
  save(step: Step, prompt: string | null): Promise<void>;
}

export interface GraphRun {
  dossier: Dossier;
  account: AccountState;
  settings: RunSettings;
  engine: Engine;
  store: StepStore;
  emit(event: DraftEvent): void;
  /** Null when this run has no research provider. */
  research: ResearchTool | null;
  /** What each role recalls. Without it, none recalls anything. */
  lessons?: LessonsByRole;
  /** Leaves out the prose, research and the audit. Only for a run that no person and no model will read. */
  decisionsOnly?: true;
  /** Without one, code alone audits the steps. */
  checker?: FactChecker;
  /** Given the proposal at once, while the fact checker is still reading it. */
  onProposal?(proposal: Proposal): Promise<void>;
  now: Clock;
  signal: AbortSignal;
}

const SKIPPED: RoleOutput = { text: "Skipped: no vendor gave a price." };

/**
 * Runs the steps that the store lacks, and resolves when the fact checker has read them too. Rejects with the first
 * failure, or with the signal's reason.
 */
export async function runGraph(run: GraphRun): Promise<Proposal> {
  const saved = new Map((await run.store.load()).map((step) => [step.key, step]));
  const checks = run.checker && runChecks(run.checker, run);
  const waves = (run.decisionsOnly ? decisionGraph : graph)(run.settings);
  let earlier: Step[] = [];

  async function start(node: GraphNode): Promise<Step> {
    if (checks && node.role.awaitsChecksOf) await checks.waitFor(node.role.awaitsChecksOf);
    return runStep(run, node, checks?.applyTo(earlier) ?? earlier);
  }

  try {
    for (const [index, wave] of waves.entries()) {
      run.signal.throwIfAborted();
      const due = wave.filter((node) => node.when?.(earlier) ?? true);
      // Wait for the whole wave even if a step fails, since the others are already paid for.
      const results = await Promise.allSettled(due.map((node) => saved.get(node.info.key) ?? start(node)));
      run.signal.throwIfAborted();
      earlier = [...earlier, ...results.map(valueOrThrow)];
      checks?.advance(
        earlier,
        waves
          .slice(index + 1)
          .flat()
          .map(({ info }) => info.stage),
      );
    }
    const { proposal } = getDecision(earlier, "proposal");
    await run.onProposal?.(proposal);
    return proposal;
  } finally {
    await checks?.finish();
  }
}

async function runStep(run: GraphRun, { info, role }: GraphNode, earlier: readonly Step[]): Promise<Step> {
  const { dossier, account, settings, signal } = run;
  const evidence = evidenceAfter(dossier, earlier);
  const lessons = (isLearner(role.name) && run.lessons?.[role.name]) || [];
  const briefing = { step: info, dossier, evidence, earlier, account, settings, lessons };
  const startedAt = run.now().toISOString();
  const draft = openDraft(run, info.key);
  try {
    const output = await untilAborted(perform(role, briefing, toolsFor(run, role, draft)), signal);
    const { optional: _, ...place } = info;
    const { prompt, ...by } = output.by ?? BY_CODE;
    const text = storableText(output.text);
    if (draft.isBlank()) draft.write(text);

    // `text` comes before the spreads for speed: V8 would otherwise give each of a backtest's steps its own hidden
    // class.
    const step: Step = {
      text,
      ...place,
      ...by,
      claims: [],
      decision: output.decision ?? null,
      evidence: output.evidence ?? null,
      ...(output.by && lessons.length > 0 && { lessons }),
      startedAt,
      finishedAt: run.now().toISOString(),
    };
    if (!run.decisionsOnly) step.claims = await auditReply(text, evidenceAfter(evidence, [step]), signal);
    signal.throwIfAborted();
    await run.store.save(step, prompt);
    return step;
  } catch (cause) {
    signal.throwIfAborted();
    const { code, message } = toProblem(cause);
    const error = { code, message: `${stepName(info)}: ${message}` };
    run.emit({ type: "step.failed", key: info.key, error });
    throw new ParleyError(code, error.message, { cause });
  }
}

function toolsFor({ engine, research, signal }: GraphRun, { call }: Role, draft: DraftWriter): RoleTools {
  const tier = call?.tier ?? "quick";
  return {
    write: (task) =>
      engine.write({ tier, ...task }, draft, signal).then(({ value, by }) => ({ text: value, by })),
    decide: (task) => engine.decide({ tier, ...task }, signal),
    research,
    signal,
  };
}

/** Nothing can be sized without a price, so no model is paid to argue about it. */
async function perform(role: Role, briefing: Briefing, tools: RoleTools): Promise<RoleOutput> {
  if (numberFact(briefing.dossier.facts, "price")) return role.perform(briefing, tools);
  return role.withoutPrice?.(briefing) ?? SKIPPED;
}

function openDraft({ emit, signal }: GraphRun, key: string): DraftWriter & { isBlank(): boolean } {
  let blank = true;
  const send = (event: DraftEvent): void => {
    if (signal.aborted) return;
    blank = event.type === "step.started";
    emit(event);
  };
  const restart = (): void => send({ type: "step.started", key });
  restart();
  return {
    restart,
    write: (text) => send({ type: "step.delta", key, text: storableText(text) }),
    isBlank: () => blank,
  };
}

function valueOrThrow<T>(result: PromiseSettledResult<T>): T {
  if (result.status === "rejected") throw result.reason;
  return result.value;
}
