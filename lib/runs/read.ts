import { checkedStep } from "@/lib/audit/verdicts";
import type { RunSettings } from "@/lib/core/desks/settings";
import { ParleyError } from "@/lib/core/errors";
import type { RunMode } from "@/lib/core/market/evidence";
import type { Subject, TokenRef } from "@/lib/core/market/tokens";
import { withWholePlan } from "@/lib/core/runs/decisions";
import { draftsAfter, inAgendaOrder, type RunEvent, waitAfter } from "@/lib/core/runs/events";
import type { CheckBatch } from "@/lib/core/runs/fact-checks";
import type { RunSummary, RunView } from "@/lib/core/runs/runs";
import { evidenceAfter, NO_EVIDENCE, type Step, sumUsage } from "@/lib/core/runs/steps";
import { storableText } from "@/lib/core/text";
import type { TradeView } from "@/lib/core/trading/trades";
import { runSpending } from "@/lib/desks/budget";
import { readSettings } from "@/lib/desks/run-settings";
import { PROPOSAL_INCLUDE, type ProposalRow, readProposals, toTradeView } from "@/lib/orders/proposals/rows";
import { fromJson, type Tx, toJsonText } from "@/lib/platform/db";
import { Prisma, type Run } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";
import { toAccountView } from "@/lib/portfolio/accounts";
import type { RunInputs } from "./inputs";

export async function findRun({ db, ownerId }: { db: Tx; ownerId: string }, id: string): Promise<Run> {
  const run = await db.run.findUnique({ where: { id: storableText(id), ownerId } });
  if (!run) throw new ParleyError("not_found", "There is no such run.");
  if (run.deletedAt)
    throw new ParleyError("not_found", "This run was deleted. Its call stays on the track record.");
  return run;
}

/** The run as it stands. Applying the events after its `seq` keeps it current, with none missed or repeated. */
export async function readRun({ db, ownerId }: Session, id: string): Promise<RunView> {
  // The rows that a worker writes are all read as of one moment.
  const { run, dossier, saved, checks, drafts, wait, spending } = await db.$transaction(
    async (tx) => {
      const run = await findRun({ db: tx, ownerId }, id);
      return {
        run,
        dossier: await tx.dossier.findUnique({ where: { runId: id } }),
        saved: await tx.step.findMany({ where: { runId: id }, select: { body: true } }),
        checks: await readChecks(tx, run),
        drafts: run.status === "done" ? {} : await readDrafts(tx, id),
        wait: run.status === "running" ? await readWait(tx, run) : null,
        spending: await runSpending(tx, id),
      };
    },
    { isolationLevel: "RepeatableRead" },
  );
  const stored = toSteps(run, saved);
  const [desk, account, proposal] = await Promise.all([
    db.desk.findUniqueOrThrow({ where: { id: run.deskId }, select: { id: true, name: true } }),
    db.account.findUniqueOrThrow({ where: { id: run.accountId } }),
    stored.some(({ stage }) => stage === "proposal")
      ? db.proposal.findUnique({ where: { runId: id }, include: PROPOSAL_INCLUDE })
      : null,
  ]);

  const { settings, agenda } = readSettings(run.settings);
  const inputs = dossier && fromJson<RunInputs>(dossier.body);
  const steps = stored.map((step) => checkedStep(step, checks));
  return {
    ...toSummary({ ...run, proposal }),
    ...evidenceAfter(inputs?.dossier ?? NO_EVIDENCE, steps),
    steps,
    ...spending,
    checkerUsage: sumUsage(checks?.map((batch) => batch.usage) ?? []),
    desk,
    settings,
    account: toAccountView(account),
    research: inputs?.research ?? [],
    series: inputs?.dossier.series ?? null,
    wait,
    agenda,
    drafts,
    seq: run.seq,
  };
}

/** A run's saved steps, in the order of its agenda. */
export function toSteps(run: Pick<Run, "settings">, rows: { body: Prisma.JsonValue }[]): Step[] {
  const steps = rows.map(({ body }) => fromJson<Step>(body));
  return inAgendaOrder(readSettings(run.settings), steps);
}

/** Null for a run that has no fact checker. */
export async function readChecks(db: Tx, run: Pick<Run, "id" | "settings">): Promise<CheckBatch[] | null> {
  if (!fromJson<RunSettings>(run.settings).checker) return null;
  const rows = await db.factCheck.findMany({ where: { runId: run.id }, select: { body: true } });
  return rows.map(({ body }) => fromJson<CheckBatch>(body));
}

/** A run's saved steps with the fact checker's verdicts, as everyone reads them. */
export async function readCheckedSteps(
  db: Tx,
  run: Pick<Run, "id" | "settings">,
  keys?: string[],
): Promise<Step[]> {
  const [rows, checks] = await Promise.all([
    db.step.findMany({ where: { runId: run.id, key: keys && { in: keys } }, select: { body: true } }),
    readChecks(db, run),
  ]);
  return toSteps(run, rows).map((step) => checkedStep(step, checks));
}

interface Listing {
  limit: number;
  /** The id of the last run on the page before. */
  before?: string;
  /** Only runs started after this. */
  since?: Date;
  /** Only runs that wait for the user to decide or to sign. */
  waiting?: boolean;
  /** Only runs with a proposal in one of these states. */
  statuses?: TradeView["status"][];
  /** Only these runs. */
  ids?: string[];
}

/** Newest first. */
export async function listRuns(
  { db, ownerId }: Session,
  { limit, before, since, waiting, statuses, ids }: Listing,
): Promise<RunSummary[]> {
  const older = before ? await olderThan({ db, ownerId }, before) : {};
  if (!older) return [];
  const find = (proposal?: Prisma.ProposalWhereInput): Promise<Run[]> =>
    db.run.findMany({
      where: {
        ownerId,
        deletedAt: null,
        proposal,
        id: ids && { in: ids },
        createdAt: since && { gt: since },
        AND: older,
      },
      orderBy: [{ createdAt: "desc" }, { id: "desc" }],
      take: limit,
    });
  if (!waiting) return toSummaries(db, await find(statuses && { status: { in: statuses } }));

  // Asked for in one query, the two kinds could use no index.
  const kinds = await Promise.all([
    find({ status: "open" }),
    find({ status: { not: "open" }, orders: { some: { status: "open" } } }),
  ]);
  const newestFirst = kinds.flat().sort((a, b) => b.createdAt.getTime() - a.createdAt.getTime());
  return toSummaries(db, newestFirst.slice(0, limit));
}

async function toSummaries(db: Tx, runs: Run[]): Promise<RunSummary[]> {
  if (runs.length === 0) return [];
  const proposals = await readProposals(
    db,
    runs.map(({ id }) => id),
  );
  return runs.map((run) => toSummary({ ...run, proposal: proposals.get(run.id) ?? null }));
}

/** Prisma's own cursor would read the index from its start. Null if there is no such run. */
async function olderThan(
  { db, ownerId }: Pick<Session, "db" | "ownerId">,
  id: string,
): Promise<Prisma.RunWhereInput | null> {
  const last = await db.run.findUnique({
    where: { id: storableText(id), ownerId },
    select: { createdAt: true },
  });
  return last && { createdAt: { lte: last.createdAt }, NOT: { ...last, id: { gte: id } } };
}

function toSummary(run: Run & { proposal: ProposalRow | null }): RunSummary {
  return {
    id: run.id,
    status: run.status,
    token: fromJson(run.token),
    mode: run.mode as RunMode,
    asOf: run.asOf.toISOString(),
    engine: fromJson<RunSettings>(run.settings).models ? "model" : "rules",
    createdAt: run.createdAt.toISOString(),
    error: fromJson(run.error),
    proposal: run.proposal && withWholePlan(fromJson(run.proposal.body)),
    trade: run.proposal && toTradeView(run.proposal, run),
  };
}

async function readWait(tx: Tx, { id, seq }: Run): Promise<RunView["wait"]> {
  const [last] = await tx.$queryRaw<{ body: RunEvent }[]>`
    SELECT body FROM run_events WHERE run_id = ${id} AND seq = ${seq}`;
  return waitAfter(last?.body);
}

async function readDrafts(tx: Tx, runId: string): Promise<RunView["drafts"]> {
  const rows = await tx.$queryRaw<{ body: RunEvent }[]>`
    SELECT body FROM run_events
    WHERE run_id = ${runId} AND (
      body->>'type' = 'run.status' OR
      (body->>'key' IS NOT NULL AND body->>'key' NOT IN (SELECT key FROM steps WHERE run_id = ${runId})))
    ORDER BY seq`;
  return rows.map(({ body }) => body).reduce(draftsAfter, {});
}

/** Matches an owner's finished runs on a token. It is SQL because Prisma's own JSON filters can use no index. */
export function finishedOn(ownerId: string, { chain, address }: Subject | TokenRef): Prisma.Sql {
  return Prisma.sql`runs.owner_id = ${ownerId} AND runs.status = 'done' AND runs.deleted_at IS NULL
    AND runs.token @> ${toJsonText({ chain, address })}::jsonb`;
}
