import type { Series } from "@/lib/core/candles";
import { type Overlay, type PastCall, type TokenOverlay, toLevels } from "@/lib/core/chart";
import type { Proposal } from "@/lib/core/decisions";
import { ParleyError } from "@/lib/core/errors";
import { headline, stanceOf } from "@/lib/core/headline";
import type { Subject, TokenRef } from "@/lib/core/tokens";
import { indicatorLines } from "@/lib/market/indicators";
import { fromJson } from "@/lib/platform/db";
import type { Prisma } from "@/lib/platform/generated/client";
import type { Brief } from "./runs/brief";
import { findRun } from "./runs/read";
import type { Session } from "./session";

const MAX_CALLS = 60;

/** Holds nothing from after the run's date. A price file has no calls, since its name identifies nothing. */
export async function readRunOverlay(session: Session, runId: string): Promise<Overlay> {
  const { id, asOf } = await findRun(session, runId);
  const saved = await session.db.dossier.findUnique({ where: { runId: id } });
  if (!saved) throw new ParleyError("not_found", "This run has no price history yet.");
  const { token, mode, series } = fromJson<Brief>(saved.body).dossier;
  const earlier = { id: { not: id }, asOf: { lte: asOf } };
  return { ...plainOverlay(series), calls: mode === "file" ? [] : await readCalls(session, token, earlier) };
}

/** Its levels are those of the newest position in the token or, with none, of its price alerts. */
export async function readTokenOverlay(
  session: Session,
  token: TokenRef,
  series: Series,
): Promise<TokenOverlay> {
  const [calls, watches] = await Promise.all([
    readCalls(session, token),
    session.db.watch.findMany({
      where: { ownerId: session.ownerId, chain: token.chain, token: token.address },
      orderBy: { createdAt: "desc" },
    }),
  ]);
  const watch = watches.find(({ accountId }) => accountId !== null) ?? watches[0];
  return { ...plainOverlay(series), calls, levels: watch ? toLevels(watch) : [] };
}

/** The indicators alone. */
export function plainOverlay(series: Series): Overlay {
  return { lines: indicatorLines(series), calls: [] };
}

async function readCalls(
  { db, ownerId }: Session,
  token: Subject | TokenRef,
  only?: Prisma.RunWhereInput,
): Promise<PastCall[]> {
  const runs = await db.run.findMany({
    where: {
      ...only,
      ownerId,
      status: "done",
      AND: (["chain", "address"] as const).map((field) => ({
        token: { path: [field], equals: token[field] },
      })),
    },
    orderBy: { asOf: "desc" },
    take: MAX_CALLS,
    select: { id: true, asOf: true, mode: true, proposal: { select: { body: true } } },
  });
  return runs.flatMap(({ id, asOf, mode, proposal: saved }) => {
    if (!saved) return [];
    const proposal = fromJson<Proposal>(saved.body);
    return {
      runId: id,
      asOf: asOf.toISOString(),
      stance: stanceOf(proposal),
      headline: headline(proposal),
      backdated: mode === "past",
    };
  });
}
