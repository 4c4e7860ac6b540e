import { usdToUnits } from "@/lib/core/amounts";
import { ParleyError } from "@/lib/core/errors";
import { formatUsd } from "@/lib/core/format";
import type { RealChainId } from "@/lib/core/market/chains";
import { numberFact } from "@/lib/core/market/facts";
import type { TokenRef } from "@/lib/core/market/tokens";
import { before, MINUTE_MS } from "@/lib/core/time";
import {
  type DraftChoices,
  type DraftResult,
  type LimitBuy,
  NO_TERMS,
} from "@/lib/core/trading/standing-orders";
import type { AccountView, OrderPlan } from "@/lib/core/trading/trades";
import { isOpenEntry } from "@/lib/core/trading/waiting-entries";
import type { Session } from "@/lib/platform/session";
import { walletAccount } from "@/lib/portfolio/accounts";
import { isSafetyFact, withSafety } from "@/lib/risk/safety";
import type { SizingRequest } from "@/lib/risk/size-order";
import { entryTermsFormat, entryToken, findWaitingEntry } from "../entries/rows";
import { assertStopLoss, readBuyFacts } from "../placing/manual";
import { leftoverSellWarnings } from "../placing/placed-sells";
import { sizeBuyOrder } from "../placing/size";
import { readLimitSizing } from "./buy-limits";
import { createDrafts, requireStandingVenue } from "./drafts";
import { expiryAfter, slippageAt } from "./terms";

/** An entry with less time left than this could expire before it is signed. */
const MIN_LIFETIME_MS = 10 * MINUTE_MS;

interface Buy extends DraftChoices, Pick<SizingRequest, "sizedByUser"> {
  account: AccountView;
  token: TokenRef;
  runId: string | null;
  sizeUsd: number;
  entryUsd: number;
  expiresAt: Date;
  plan: Pick<OrderPlan, "stopLossPct" | "tradePlan" | "entryId">;
}

/** A limit buy with no debate. It meets the main desk's limits on facts read now. */
export async function draftLimitBuy(session: Session, request: LimitBuy): Promise<DraftResult> {
  const { sizeUsd, entryUsd, stopLossPct = null } = request;
  if (![sizeUsd, entryUsd].every((usd) => Number.isFinite(usd) && usd > 0))
    throw new ParleyError("bad_input", "The size and the limit must be numbers of dollars above zero.");
  assertStopLoss(stopLossPct);
  return draftBuy(session, {
    ...request,
    expiresAt: expiryAfter(session.now(), request.days),
    account: await walletAccount(session, request.wallet),
    sizedByUser: true,
    runId: null,
    plan: { stopLossPct },
  });
}

/** A plan's waiting entry as an order, which lasts as long as the entry. Its desk's limits are run again. */
export async function draftWaitingEntry(
  session: Session,
  entryId: string,
  choices: DraftChoices,
): Promise<DraftResult> {
  const entry = await findWaitingEntry(session, entryId);
  const { account, runId, sizeUsd, levelUsd, expiresAt } = entry;
  const refuse = (why: string): ParleyError => new ParleyError("wrong_state", why);
  if (account.kind === "paper") throw refuse("A paper entry needs no order: Parley buys it at its level.");
  if (entry.kind !== "limit")
    throw refuse("A breakout stays an alert: a limit order above the price would fill at once.");
  if (entry.venue) throw refuse(`This entry is already an order at ${entry.venue}.`);
  if (entry.status === "alerted")
    throw refuse("This entry has reached its level. Buy it from the portfolio.");
  if (!isOpenEntry(entry) || expiresAt.getTime() - session.now().getTime() < MIN_LIFETIME_MS)
    throw refuse("This entry has ended, or is about to.");

  const { plan: tradePlan, sizedByUser, acknowledged } = entryTermsFormat.read(entry.terms);
  // A second apart from any that was cancelled, since an order with the very same terms would be that order.
  const earlier = await session.db.standingOrder.count({ where: { entryId, status: { not: "draft" } } });
  return draftBuy(session, {
    account,
    token: entryToken(entry),
    runId,
    sizeUsd,
    entryUsd: levelUsd,
    expiresAt: before(expiresAt, earlier * 1000),
    slippageBps: choices.slippageBps,
    acknowledged: [...acknowledged, ...(choices.acknowledged ?? [])],
    sizedByUser,
    plan: { stopLossPct: tradePlan.stopLossPct, tradePlan, entryId },
  });
}

async function draftBuy(session: Session, buy: Buy): Promise<DraftResult> {
  const { account, entryUsd, sizedByUser } = buy;
  const { chain } = buy.token;
  const venue = requireStandingVenue(chain);
  const terms = { ...NO_TERMS, entryUsd, slippageBps: slippageAt(venue, buy.slippageBps) };
  const { token, facts: checked, safety } = await readBuyFacts(session, buy.token);
  const facts = withSafety(checked, safety);
  const priceUsd = numberFact(facts, "price");

  const sizing = await readLimitSizing(session, { ...buy, ...buy.plan, token, facts });
  const request = { ...sizing.request, amountUsd: buy.sizeUsd, sizedByUser };
  const { input, output, warnings, position, ...sized } = sizeBuyOrder(request, sizing.token, sizing.cash);
  // To the limits, an order under the price is a buy of which all waits.
  const sizeUsd = (sized.sizeUsd ?? 0) + (sized.waitingUsd ?? 0);
  if (sizeUsd < venue.minOrderUsd)
    throw new ParleyError("bad_input", `${venue.name} takes no order under ${formatUsd(venue.minOrderUsd)}.`);

  const order = {
    owner: account.address ?? "",
    chain: chain as RealChainId,
    side: "BUY",
    amountIn: usdToUnits(sizeUsd, input.priceUsd ?? 1, input.coin.decimals),
    terms,
  } as const;
  return createDrafts(session, {
    accountId: account.id,
    runId: buy.runId,
    venue,
    priceUsd,
    orders: [{ ...order, input: input.coin, output: output.coin, expiresAt: buy.expiresAt }],
    plan: {
      ...buy.plan,
      ...position,
      analysedAtUsd: entryUsd,
      sizedOn: { sizeUsd, facts },
      sellTaxPct: numberFact(facts, "sell_tax"),
      safety: facts.filter(isSafetyFact),
      safetyReadAt: safety.time.toISOString(),
    },
    warnings: [...warnings, ...(await leftoverSellWarnings(session.db, account.id, chain, sizing.token))],
    acknowledged: buy.acknowledged,
  });
}
