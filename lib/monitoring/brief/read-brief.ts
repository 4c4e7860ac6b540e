import { formatUsd } from "@/lib/core/format";
import { type Brief, type BriefTotals, NEED_HEADINGS, type Need } from "@/lib/core/monitoring/brief";
import { headline } from "@/lib/core/runs/headline";
import { before, DAY_MS } from "@/lib/core/time";
import type { Portfolio, PositionView } from "@/lib/core/trading/portfolio";
import type { AccountView } from "@/lib/core/trading/trades";
import { listWaitingEntries } from "@/lib/orders/entries/rows";
import type { Session } from "@/lib/platform/session";
import { sumKnown } from "@/lib/portfolio/ledger/lots";
import { readStoredPortfolio } from "@/lib/portfolio/portfolio";
import { listRuns } from "@/lib/runs/read";
import { tokenName } from "../alert-wording";
import { readDayGain } from "./day-gain";
import { readPositionNeeds } from "./position-needs";
import { readScanNeeds } from "./scan-needs";

/** A proposal that has been left for this long is taken to be of no interest. */
const DECISION_MS = 3 * DAY_MS;

const MAX_DECISIONS = 50;

/** What needs the owner now, and how the accounts stand. It reads stored data only, and asks no vendor and no model. */
export async function readBrief(session: Session): Promise<Brief> {
  const portfolio = await readStoredPortfolio(session);
  const kinds = (["wallet", "paper"] as const).filter((kind) =>
    portfolio.positions.some(({ account }) => account.kind === kind),
  );
  const [needs, ofScans, totals] = await Promise.all([
    readNeeds(session, portfolio),
    readScanNeeds(session),
    Promise.all(kinds.map((kind) => readTotals(session, portfolio, kind))),
  ]);
  return { needs: [...needs, ...ofScans], totals };
}

/** In the order of `NEED_HEADINGS`. */
export async function readNeeds(session: Session, { positions }: Portfolio): Promise<Need[]> {
  const parts = await Promise.all([
    readDecisions(session, positions),
    readReachedEntries(session),
    readPositionNeeds(session, positions),
  ]);
  return Object.keys(NEED_HEADINGS).flatMap((kind) => parts.flat().filter((need) => need.kind === kind));
}

/** The latest live run on each token and account, if it still waits. A review waits only while its position is held. */
async function readDecisions(session: Session, positions: readonly PositionView[]): Promise<Need[]> {
  const { db, ownerId, now } = session;
  const since = before(now(), DECISION_MS);
  const waiting = await listRuns(session, { limit: MAX_DECISIONS, waiting: true, since });
  if (waiting.length === 0) return [];
  // With `LIMIT 1`, PostgreSQL reads only the newer runs, and stops at the first that matches.
  const latest = await db.$queryRaw<{ id: string; accountId: string }[]>`
    SELECT id, account_id AS "accountId" FROM runs
    WHERE id = ANY(${waiting.map(({ id }) => id)}) AND mode = 'live' AND status = 'done' AND (
        SELECT newer.id FROM runs newer
        WHERE newer.owner_id = ${ownerId} AND newer.created_at > runs.created_at AND newer.account_id = runs.account_id
          AND newer.mode = 'live' AND newer.status = 'done'
          AND newer.token->'chain' = runs.token->'chain' AND newer.token->'address' = runs.token->'address'
        ORDER BY newer.created_at LIMIT 1) IS NULL`;
  return waiting.flatMap(({ id, token, proposal, trade }): Need[] => {
    const run = latest.find((run) => run.id === id);
    if (!proposal || token.chain === "file" || !run) return [];
    const isHeld = positions.some(
      (held) =>
        held.account.id === run.accountId &&
        held.token.chain === token.chain &&
        held.token.address === token.address,
    );
    if (proposal.review && !isHeld) return [];
    // The account that buys, or the user's edit, can make the order another size than was proposed.
    const sizeUsd = trade?.order?.side === "BUY" && trade.order.sizeUsd;
    const what = sizeUsd ? `BUY ${formatUsd(sizeUsd)}` : headline(proposal);
    const unsigned = trade?.status === "approved" ? ", approved and not signed" : "";
    return [{ kind: "decision", text: `${tokenName(token)}: ${what}${unsigned}.`, path: `/runs/${id}` }];
  });
}

async function readReachedEntries(session: Session): Promise<Need[]> {
  const reached = (await listWaitingEntries(session)).filter(({ status }) => status === "alerted");
  return reached.map(({ token, levelUsd, sizeUsd, runId }) => ({
    kind: "decision",
    text: `${tokenName(token)}: it reached its entry of ${formatUsd(levelUsd)}, and ${formatUsd(sizeUsd)} waits to be bought.`,
    path: `/runs/${runId}`,
  }));
}

async function readTotals(
  session: Session,
  portfolio: Portfolio,
  kind: AccountView["kind"],
): Promise<BriefTotals> {
  const { equityUsd, unvalued } = portfolio.totals[kind];
  const own = portfolio.positions.filter(({ account }) => account.kind === kind);
  return {
    kind,
    equityUsd: unvalued > 0 ? null : equityUsd,
    ...(await readDayGain(session, portfolio, kind)),
    unrealisedUsd: sumKnown(own.map(({ unrealisedUsd }) => unrealisedUsd)),
  };
}
