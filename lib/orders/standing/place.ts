import { ParleyError } from "@/lib/core/errors";
import { formatUsd } from "@/lib/core/format";
import { unsoldTargets } from "@/lib/core/trading/exits";
import { PRICE_TTL_MS } from "@/lib/core/trading/trades";
import { assertNotHalted } from "@/lib/desks/halt";
import { standingVenue } from "@/lib/execution/standing/registry";
import { remainingOf, type StandingRow, toTrackedOrder, WAITING } from "@/lib/execution/standing/stored";
import { walletExecutor } from "@/lib/execution/venues/registry";
import { tryPrice } from "@/lib/market/prices/prices";
import type { Tx } from "@/lib/platform/db";
import type { Prisma } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";
import { lockAccount } from "@/lib/portfolio/accounts";
import { committedUnits } from "@/lib/portfolio/committed";
import { toLevelState } from "@/lib/portfolio/exit-plans/watches";
import { cancelOpenOrders } from "../cancel";
import { needsAcknowledgement } from "../signing/consent";
import { assertStillSafe } from "../signing/recheck-safety";
import { recheckLimits } from "./buy-limits";
import { changeStandingOrder, findStandingOrder, type StandingChange } from "./rows";
import { checkAgainstMarket } from "./terms";

/** Before each wallet prompt: throws unless the draft can still be placed, at the price, balance and limits as they are now. */
export async function assertPlaceable(session: Session, id: string): Promise<StandingRow> {
  const row = await findStandingOrder(session, id);
  await assertOpenDraft(session, session.db, row);
  const { chain, side, terms } = toTrackedOrder(row);
  const [price, balance] = await Promise.all([
    tryPrice(session, { chain, address: row.token }, side === "SELL"),
    readInputBalance(session, row),
    assertStillSafe(session, row),
  ]);
  await assertFunded(session.db, row, balance);
  // A price that has gone missing since the review is no reason to hold up an exit.
  const found = price ? checkAgainstMarket(standingVenue(row.venue), terms, price.priceUsd) : [];
  const warnings = [...found, ...(await recheckLimits(session, row, price))].filter(
    (warning) => !row.acknowledged.includes(warning),
  );
  if (warnings.length > 0)
    throw needsAcknowledgement(warnings, "That is new since you reviewed it. Review it again.");
  return row;
}

/** Marks a signed draft as handed over. Call it before the venue, so that a lost reply loses no order. */
export async function beginPlacing(
  session: Session,
  id: string,
  change: Pick<StandingChange, "venueOrderId" | "venueState">,
): Promise<void> {
  const row = await findStandingOrder(session, id);
  const balance = await readInputBalance(session, row);
  await session.db.$transaction(async (tx) => {
    await lockAccount(tx, row.accountId);
    await assertOpenDraft(session, tx, row);
    await assertFunded(tx, row, balance);
    // To a venue that derives its ids from an order's terms, two equal drafts are one order.
    const { venueOrderId } = change;
    const twins = { accountId: row.accountId, venueOrderId, status: { not: "draft" } } as const;
    if (venueOrderId && (await tx.standingOrder.count({ where: twins })) > 0) throw alreadyPlaced();
    const placing = { ...change, status: "placing", problem: null } as const;
    if (!(await changeStandingOrder(session, id, ["draft"], placing, tx))) throw alreadyPlaced();
    const { targetUsd } = toTrackedOrder(row).terms;
    if (targetUsd !== null) await cancelOpenOrders(tx, swapsOfTarget(row, targetUsd));
  });
}

const alreadyPlaced = (): ParleyError => new ParleyError("wrong_state", "This order was already placed.");

async function assertOpenDraft({ now }: Session, tx: Tx, row: StandingRow): Promise<void> {
  if (row.status !== "draft") throw alreadyPlaced();
  if (now().getTime() - row.createdAt.getTime() > PRICE_TTL_MS)
    throw new ParleyError(
      "proposal_expired",
      "This order was reviewed over 30 minutes ago. Review it again.",
    );
  if (
    row.entryId &&
    !(await tx.waitingEntry.count({ where: { id: row.entryId, status: "waiting", venue: null } }))
  )
    throw new ParleyError(
      "wrong_state",
      "This entry has ended, reached its level or been placed since you reviewed it.",
    );
  await assertNotHalted(tx, row);
  await (row.side === "BUY" ? assertNoBuySince : assertTargetUnsold)(tx, row);
}

/** Matches the swaps that a target's alert opened. Beside a placed order, one would sell that share a second time. */
function swapsOfTarget({ accountId, chain, token }: StandingRow, targetUsd: number): Prisma.OrderWhereInput {
  return {
    accountId,
    chain,
    token,
    side: "SELL",
    plan: { path: ["targetsUsd"], array_contains: [targetUsd] },
  };
}

async function assertTargetUnsold(tx: Tx, row: StandingRow): Promise<void> {
  const { accountId, chain, token } = row;
  const { targetUsd } = toTrackedOrder(row).terms;
  if (targetUsd === null) return;
  const target = `The target of ${formatUsd(targetUsd)}`;
  if (await tx.order.count({ where: { ...swapsOfTarget(row, targetUsd), status: "pending" } }))
    throw new ParleyError("wrong_state", `${target} is already being sold by a swap. Wait for its outcome.`);
  const watch = await tx.watch.findFirst({ where: { accountId, chain, token } });
  if (watch && !unsoldTargets(toLevelState(watch).targets).some(({ priceUsd }) => priceUsd === targetUsd))
    throw new ParleyError(
      "wrong_state",
      `${target} has been sold or moved since you reviewed this order. Review it again.`,
    );
}

/** A draft commits nothing, so neither its limits nor those of a buy that was made since have counted the other. */
async function assertNoBuySince(tx: Tx, row: StandingRow): Promise<void> {
  const { accountId, chain, token } = row;
  const [buys, since] = [{ accountId, chain, token, side: "BUY" }, { gte: row.createdAt }];
  const swaps = await tx.order.count({ where: { ...buys, createdAt: since, status: { not: "cancelled" } } });
  const placed = await tx.standingOrder.count({
    where: { ...buys, actedAt: since, OR: [WAITING, { filledIn: { gt: 0 } }] },
  });
  if (swaps + placed === 0) return;
  throw new ParleyError(
    "wrong_state",
    `Another buy of ${toTrackedOrder(row).output.symbol} was made since you reviewed this one, and your limits must count both. Review it again.`,
  );
}

async function readInputBalance(session: Session, row: StandingRow): Promise<bigint> {
  const { chain, owner, input, side } = toTrackedOrder(row);
  const balances = await walletExecutor(session, chain).readBalances(owner, [input.address], {
    urgent: side === "SELL",
  });
  return balances[input.address] ?? 0n;
}

async function assertFunded(tx: Tx, row: StandingRow, balance: bigint): Promise<void> {
  const { input } = toTrackedOrder(row);
  const committed = await committedUnits(tx, {
    accountId: row.accountId,
    chain: row.chain,
    asset: input.address,
  });
  if (balance - committed >= remainingOf(row)) return;
  const beside = committed > 0n ? ", beside what its other orders need" : "";
  throw new ParleyError(
    "insufficient_funds",
    `The wallet holds too little ${input.symbol} for this order${beside}.`,
  );
}
