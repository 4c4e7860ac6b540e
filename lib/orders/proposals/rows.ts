import { ParleyError } from "@/lib/core/errors";
import { isRealChain } from "@/lib/core/market/chains";
import type { Fact } from "@/lib/core/market/evidence";
import { findFact, numberFact } from "@/lib/core/market/facts";
import type { Subject } from "@/lib/core/market/tokens";
import type { Proposal } from "@/lib/core/runs/decisions";
import { placesOrder } from "@/lib/core/runs/review";
import { PRICE_TTL_MS, type TradeView } from "@/lib/core/trading/trades";
import { fromJson, type Tx } from "@/lib/platform/db";
import type { Prisma, Run, Proposal as StoredProposal } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";
import { toEntryView } from "../entries/rows";
import { ORDER_INCLUDE, toOrderView } from "../rows";

export const PROPOSAL_INCLUDE = {
  orders: { where: { status: { not: "cancelled" } }, include: ORDER_INCLUDE, orderBy: { createdAt: "asc" } },
  waitingEntries: { include: { account: true }, orderBy: { createdAt: "desc" }, take: 1 },
} as const satisfies Prisma.ProposalInclude;

type ShownColumns = Pick<StoredProposal, "runId" | "status" | "body" | "facts" | "pricedAt" | "rejectReason">;

/** What a `TradeView` is made from. Of its facts, only the price is needed. */
export type ProposalRow = ShownColumns &
  Pick<Prisma.ProposalGetPayload<{ include: typeof PROPOSAL_INCLUDE }>, "orders" | "waitingEntries">;

/** Matches a proposal that can still be approved, rejected or priced again. */
export const UNDECIDED = { status: "open", withdrawn: false } as const;

const noProposal = (): ParleyError => new ParleyError("not_found", "This run has no proposal.");

export async function findProposal(
  { db, ownerId }: Session,
  runId: string,
): Promise<StoredProposal & { run: Run }> {
  const [row, run] = await Promise.all([
    db.proposal.findUnique({ where: { runId } }),
    db.run.findUnique({ where: { id: runId } }),
  ]);
  if (!row || row.withdrawn || run?.ownerId !== ownerId) throw noProposal();
  return { ...row, run };
}

export async function readTrade({ db, ownerId }: Session, runId: string): Promise<TradeView> {
  const row = await db.proposal.findFirst({
    where: { runId, withdrawn: false, run: { ownerId } },
    include: { ...PROPOSAL_INCLUDE, run: true },
  });
  if (!row) throw noProposal();
  return toTradeView(row, row.run);
}

/** By run id. Only an approved proposal has orders or waiting entries, and to ask for the others' would cost five queries. */
export async function readProposals(db: Tx, runIds: string[]): Promise<Map<string, ProposalRow>> {
  const stored = await db.$queryRaw<ShownColumns[]>`
    SELECT run_id AS "runId", status::text, body, priced_at AS "pricedAt", reject_reason AS "rejectReason",
      jsonb_path_query_array(facts, '$[*] ? (@.key == "price")') AS facts
    FROM proposals WHERE run_id = ANY(${runIds})`;
  const approved = stored.filter(({ status }) => status === "approved").map(({ runId }) => runId);
  const withOrders =
    approved.length > 0
      ? await db.proposal.findMany({ where: { runId: { in: approved } }, include: PROPOSAL_INCLUDE })
      : [];
  const bare = stored.map((row) => ({ ...row, orders: [], waitingEntries: [] }));
  return new Map([...bare, ...withOrders].map((row) => [row.runId, row]));
}

export function toTradeView(
  row: Omit<ProposalRow, "waitingEntries"> & Partial<ProposalRow>,
  run: Run,
): TradeView {
  const { chain } = fromJson<Subject>(run.token);
  const { action, review } = fromJson<Proposal>(row.body);
  const isTimeless = action === "SELL" || (review && !placesOrder(review));
  // An order that was cancelled can still land, beside the one that took its place.
  const order = row.orders.find(({ status }) => status === "filled") ?? row.orders[0];
  const [entry] = row.waitingEntries ?? [];
  return {
    status: row.status,
    priceUsd: numberFact(fromJson<Fact[]>(row.facts), "price"),
    expiresAt: isTimeless ? null : new Date(row.pricedAt.getTime() + PRICE_TTL_MS).toISOString(),
    live: run.mode === "live" && isRealChain(chain),
    rejectReason: row.rejectReason,
    order: order ? toOrderView(order) : null,
    waiting: entry && row.status === "approved" ? toEntryView(entry) : null,
  };
}

/** When the price was read, from which a proposal's life is counted. */
export function pricedAt(facts: readonly Fact[]): Date | null {
  const price = findFact(facts, "price");
  return price ? new Date(price.time) : null;
}

const WHY_CLOSED = {
  approved: "This proposal was already approved.",
  rejected: "This proposal was already rejected.",
  no_trade: "This run proposes no trade.",
};

export function assertOpen({ status }: Pick<TradeView, "status">): void {
  if (status !== "open") throw new ParleyError("wrong_state", WHY_CLOSED[status]);
}
