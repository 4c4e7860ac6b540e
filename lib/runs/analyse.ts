import { runGraph } from "@/lib/agents/run-graph";
import { checkedStep } from "@/lib/audit/verdicts";
import { sleep } from "@/lib/core/abort";
import type { Dossier } from "@/lib/core/market/evidence";
import type { TokenRef } from "@/lib/core/market/tokens";
import { msLeft } from "@/lib/core/market/waits";
import { isTradable, type Proposal } from "@/lib/core/runs/decisions";
import type { RunEvent } from "@/lib/core/runs/events";
import { storableText } from "@/lib/core/text";
import { utcDay } from "@/lib/core/time";
import { reserveFor, writeOffCalls } from "@/lib/desks/budget";
import { readSettings } from "@/lib/desks/run-settings";
import { recallLessons } from "@/lib/lessons/recall";
import { createEngine } from "@/lib/llm/engine";
import { toRealTime } from "@/lib/market/clock";
import { gatherDossier } from "@/lib/market/dossier/gather-dossier";
import { pricedAt } from "@/lib/orders/proposals/rows";
import { fromJson, type Tx, toJson } from "@/lib/platform/db";
import type { Platform } from "@/lib/platform/platform";
import type { Session } from "@/lib/platform/session";
import { toAccountView } from "@/lib/portfolio/accounts";
import { researchTool } from "@/lib/research/run/run-research";
import type { RunWriter } from "./event-log";
import { openChecker } from "./fact-checker";
import { gatherInputs, type RunInputs, toDossierView } from "./inputs";
import { scheduleOutcome } from "./outcomes";
import { toSteps } from "./read";
import { AUDITOR } from "./snapshot/reaudit";
import { hashRun } from "./snapshot/snapshot";
import { statusColumns } from "./status";
import { usageEvents } from "./usage";

/** Executes a leased run: gathers its inputs, runs the graph and saves the proposal. What is saved is not done again. */
export async function analyse(
  platform: Platform,
  runId: string,
  writer: RunWriter,
  signal: AbortSignal,
  onChecking: () => void,
): Promise<void> {
  const { db } = platform;
  const run = await db.run.findUniqueOrThrow({
    where: { id: runId },
    include: { account: true, dossier: true, proposal: { select: { runId: true } } },
  });
  const session: Session = { ...platform, ownerId: run.ownerId };
  const { settings } = readSettings(run.settings);
  const { deskId } = run;
  const reserve = reserveFor(platform, { deskId, runId });
  const engine = createEngine(platform, settings.models, { prices: settings.prices, reserve });
  await writeOffCalls(db, runId);

  async function saveInputs(): Promise<RunInputs> {
    const { chain, address } = fromJson<TokenRef>(run.token);
    const day = run.mode === "past" ? utcDay(run.asOf) : null;
    const dossier = await gatherDossier(session, { token: { chain, address }, day }, signal, (wait) => {
      writer.emit({ type: "dossier.waiting", wait });
      return sleep(msLeft(wait), signal);
    });
    const setup = { ...run, settings, account: toAccountView(run.account) };
    const inputs = await gatherInputs(session, setup, dossier, signal);
    await writer.commit([{ type: "dossier.saved", dossier: toDossierView(inputs) }], (tx) =>
      tx.run.update({
        where: { id: runId },
        data: {
          token: toJson(dossier.token),
          asOf: dossier.asOf,
          dossier: { create: { body: toJson(inputs) } },
        },
      }),
    );
    return inputs;
  }

  const { dossier, account } = run.dossier ? fromJson<RunInputs>(run.dossier.body) : await saveInputs();
  const checker = await openChecker(platform, run, writer);
  const proposal = await runGraph({
    dossier,
    account,
    settings,
    engine,
    store: {
      load: async () => toSteps(run, await db.step.findMany({ where: { runId } })),
      async save(step, prompt) {
        const stamped = { ...step, auditor: AUDITOR };
        const body = toJson(stamped);
        await writer.commit(
          [
            ...(step.usage.calls > 0 ? await usageEvents(db, runId) : []),
            { type: "step.saved", step: checkedStep(stamped, checker ? [] : null) },
          ],
          (tx) =>
            tx.step.create({ data: { runId, key: step.key, body, prompt: prompt && storableText(prompt) } }),
        );
      },
    },
    checker,
    async onProposal(proposal) {
      if (!checker) return;
      if (!run.proposal) {
        const { events, write } = await proposing(session, runId, dossier, proposal);
        await writer.commit(events, write);
      }
      onChecking();
    },
    emit: writer.emit,
    research: researchTool(session, { id: runId, deskId, policy: settings.research }, dossier),
    lessons: await recallLessons(platform, { runId, deskId, usesModels: !!settings.models }, dossier, signal),
    now: platform.now,
    signal,
  });

  for (const event of await usageEvents(db, runId)) writer.emit(event);
  // With no checker to wait for, the proposal and the end of the run are one commit.
  const last = checker ? null : await proposing(session, runId, dossier, proposal);
  await writer.commit(
    [...(last?.events ?? []), { type: "run.status", status: "done", error: null }],
    async (tx) => {
      await last?.write(tx);
      await tx.run.update({ where: { id: runId }, data: statusColumns("done") });
      await hashRun(session, tx, runId);
    },
  );
}

/** The write that opens a run's proposal for a decision, with the event that announces it. */
async function proposing(
  session: Session,
  runId: string,
  dossier: Dossier,
  proposal: Proposal,
): Promise<{ events: RunEvent[]; write(tx: Tx): Promise<void> }> {
  const { token, mode, facts, asOf } = dossier;
  // A price file names no market, so not even paper can fill it.
  const status = proposal.review || (isTradable(proposal) && mode !== "file") ? "open" : "no_trade";
  const row = {
    status,
    body: toJson(proposal),
    facts: toJson(facts),
    pricedAt: await toRealTime(session, token.chain, pricedAt(facts) ?? new Date(asOf)),
  } as const;
  return {
    events: [{ type: "proposal.saved", proposal }],
    async write(tx) {
      const run = await tx.run.update({ where: { id: runId }, data: { proposal: { create: row } } });
      await scheduleOutcome(tx, run, dossier, proposal);
    },
  };
}
