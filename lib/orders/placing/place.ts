import { isParleyError, ParleyError } from "@/lib/core/errors";
import type { CashKind } from "@/lib/core/market/cash";
import type { Fact } from "@/lib/core/market/evidence";
import { numberFact, toFacts } from "@/lib/core/market/facts";
import type { Token } from "@/lib/core/market/tokens";
import { MARKET_ENTRY, type TradePlan } from "@/lib/core/trading/trade-plan";
import { type AccountView, DEFAULT_SLIPPAGE_BPS, type OrderPlan } from "@/lib/core/trading/trades";
import { coinFormat } from "@/lib/execution/stored";
import { type FreshPrice, lookUpPrice } from "@/lib/market/prices/prices";
import { readSafety } from "@/lib/market/safety";
import { type Tx, toJson } from "@/lib/platform/db";
import type { Order } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";
import { accountState, committedBuys, freeCash } from "@/lib/portfolio/account-state";
import { lockAccount } from "@/lib/portfolio/accounts";
import { type Holdings, readHoldings } from "@/lib/portfolio/holdings";
import { isSafetyFact, type SafetyReport, safetyChanges, withSafety } from "@/lib/risk/safety";
import type { SizingRequest } from "@/lib/risk/size-order";
import { type NewWaitingEntry, startWaitingEntry } from "../entries/start-entry";
import { checkLimits } from "../proposals/stored";
import type { OrderRow } from "../rows";
import { needsAcknowledgement } from "../signing/consent";
import { planFormat } from "../stored";
import type { KnownPrices } from "../swap-prices";
import { fillPaperOrder } from "./paper-fill";
import { leftoverSellWarnings } from "./placed-sells";
import { type SizedOrder, sizeBuyOrder, sizeSellOrder } from "./size";

export interface OrderDraft extends Omit<SizingRequest, "account" | "mode" | "analysedUsd"> {
  /** Chosen by the caller, so that a repeated request can be recognised. */
  orderId: string;
  runId: string | null;
  account: AccountView;
  token: Pick<Token, "chain" | "address" | "symbol">;
  cash?: CashKind;
  /** The price that the desk analysed. Null with no debate. */
  analysedAtUsd: number | null;
  /** A proposed buy's plan, as approved. */
  tradePlan?: TradePlan;
  /** The waiting entry, the targets or the review that the order carries out. */
  fills?: Pick<OrderPlan, "entryId" | "targetsUsd" | "trim">;
  /** The facts that the user decided on, if `facts` are newer. What has become less safe since must be accepted. */
  decidedOn?: readonly Fact[];
  /** A reading that the caller has just made. Without one, a buy makes its own. */
  safety?: SafetyReport;
  /** To be acknowledged beside those that sizing the order raises. */
  warnings?: string[];
  acknowledged: string[];
  /** Told at once of a new order that waits for a wallet, so that its quote can begin. */
  onUnsigned?(order: NewOrder): void;
  /** Runs with the account locked. False means that this trade was already made, and nothing is ordered. */
  claim(tx: Tx, price: FreshPrice | null): Promise<boolean>;
}

/** What was read from vendors for this order. A sell reads no safety. */
interface MarketData {
  price: FreshPrice | null;
  safety: SafetyReport | null;
}

/** An order as it was just stored, with the USD prices that it was sized at, by address. */
export interface NewOrder {
  row: OrderRow;
  prices: KnownPrices;
}

/**
 * Sizes an order from the account as it is now, and on paper fills it. A part that waits for a level is stored. With `warnings`, the user has yet to accept
 * them and nothing was ordered. `unsigned` is null unless this call made an order that waits for a wallet.
 */
export async function placeOrder(
  session: Session,
  draft: OrderDraft,
): Promise<{ warnings: string[] } | { unsigned: OrderRow | null }> {
  const { account, token, idea } = draft;
  const selling = idea.action === "SELL";
  if (!selling) assertBuyable(draft);
  // A wallet's sell is a share of a balance, so it waits for no vendor.
  const priced =
    selling && account.kind === "wallet" ? null : lookUpPrice(session, token, { urgent: selling });
  const scanned = selling ? null : (draft.safety ?? readSafety(session, token));

  // Balances come over the network, which no transaction may wait for. If a fill lands meanwhile, read again.
  for (;;) {
    const [reading, safety, { entries, held }, accountRow] = await Promise.all([
      priced,
      scanned,
      readAccount(session, draft),
      session.db.account.findUniqueOrThrow({ where: { id: account.id } }),
    ]);
    const price = reading?.priceUsd === null ? null : reading;
    const holdings = { ...held, token: { ...held.token, priceUsd: price?.priceUsd ?? null } };
    try {
      const placed = await session.db.$transaction(async (tx) => {
        await lockAccount(tx, account.id);
        if ((await countEntries(tx, account.id)) !== entries) return null;
        if (!(await draft.claim(tx, price))) return { unsigned: null };
        if (reading?.priceUsd === null && reading.unconfirmed)
          throw new ParleyError("no_price", `${reading.problem} Nothing was ordered. Try again shortly.`);
        const order = await createOrder(tx, draft, holdings, { price, safety }, session.now());
        return { unsigned: order && { ...order, account: accountRow, attempts: [] } };
      });
      if (placed?.unsigned) draft.onUnsigned?.({ row: placed.unsigned, prices: pricesOf(holdings) });
      if (placed) return placed;
    } catch (error) {
      if (isParleyError(error, "needs_acknowledgement")) return error.details as { warnings: string[] };
      throw error;
    }
  }
}

function pricesOf({ token, cash }: Holdings): KnownPrices {
  return Object.fromEntries([token, ...cash].map(({ coin, priceUsd }) => [coin.address, priceUsd]));
}

function assertBuyable({ amountUsd, limits }: OrderDraft): void {
  checkLimits(limits);
  if (amountUsd !== undefined && !(Number.isFinite(amountUsd) && amountUsd > 0)) {
    throw new ParleyError("bad_input", "The size must be a number of dollars above zero.");
  }
}

/** The ledger is counted first, so that a fill that lands during the read shows as a change. */
async function readAccount(
  session: Session,
  { account, token, idea, cash }: OrderDraft,
): Promise<{ entries: number; held: Holdings }> {
  const entries = await countEntries(session.db, account.id);
  const unpriced = idea.action === "SELL";
  return { entries, held: await readHoldings(session, { account, token, priceUsd: null, cash, unpriced }) };
}

const countEntries = (tx: Tx, accountId: string): Promise<number> =>
  tx.ledgerEntry.count({ where: { accountId } });

async function createOrder(
  tx: Tx,
  draft: OrderDraft,
  holdings: Holdings,
  { price, safety }: MarketData,
  now: Date,
): Promise<Order | null> {
  const { account, token, idea, tradePlan } = draft;
  const facts = atPrice(safety ? withSafety(draft.facts, safety) : draft.facts, price);
  const sized = await sizeDraft(tx, { ...draft, facts }, holdings, now);
  const isWalletBuy = account.kind === "wallet" && idea.action === "BUY";
  const warnings = [
    ...(draft.warnings ?? []),
    ...sized.warnings,
    ...(isWalletBuy ? await leftoverSellWarnings(tx, account.id, token.chain, holdings.token) : []),
    ...(safety ? safetyChanges(draft.decidedOn ?? draft.facts, facts) : []),
  ];
  if (!warnings.every((warning) => draft.acknowledged.includes(warning))) {
    // Thrown, so that the claim is rolled back.
    throw needsAcknowledgement(warnings, "Accept that to go on.");
  }

  if (sized.waitingUsd)
    await waitForLevel(tx, draft, { sizeUsd: sized.waitingUsd, limits: sized.limits }, warnings, now);
  if (sized.waitingUsd && !sized.sizeUsd) return null;

  const plan: OrderPlan = {
    analysedAtUsd: draft.analysedAtUsd,
    stopLossPct: idea.stopLossPct,
    tradePlan: sized.waitingUsd ? tradePlan : tradePlan && { ...tradePlan, entry: MARKET_ENTRY },
    ...draft.fills,
    sellTaxPct: numberFact(facts, "sell_tax"),
    ...sized.position,
    ...(safety && { safety: facts.filter(isSafetyFact), safetyReadAt: safety.time.toISOString() }),
  };
  const order = await tx.order.create({
    data: {
      id: draft.orderId,
      accountId: account.id,
      runId: draft.runId,
      status: "open",
      side: idea.action,
      chain: token.chain,
      token: token.address,
      input: coinFormat.write(sized.input.coin),
      output: coinFormat.write(sized.output.coin),
      amountIn: sized.amountIn.toString(),
      slippageBps: DEFAULT_SLIPPAGE_BPS,
      sizeUsd: sized.sizeUsd,
      plan: planFormat.write(plan),
      limits: toJson(sized.limits),
      acknowledged: warnings,
      createdAt: now,
    },
  });
  if (account.kind === "wallet") return order;

  if (!price) {
    throw new ParleyError(
      "no_price",
      `No vendor has a price for ${token.symbol} now, so a paper fill would be made up. Try again shortly.`,
    );
  }
  const taxPct = numberFact(facts, idea.action === "BUY" ? "buy_tax" : "sell_tax") ?? 0;
  await fillPaperOrder(tx, order, { ...price, taxPct }, now);
  return null;
}

async function waitForLevel(
  tx: Tx,
  draft: OrderDraft,
  { sizeUsd, limits }: Pick<NewWaitingEntry, "sizeUsd" | "limits">,
  acknowledged: string[],
  now: Date,
): Promise<void> {
  const { runId, tradePlan: plan, analysedAtUsd: analysedUsd, account, token, cash, sizedByUser } = draft;
  if (!runId || !plan || !analysedUsd)
    throw new ParleyError("internal", "Only a proposal's plan can wait for a level.");
  const terms = { plan, analysedUsd, cash, sizedByUser, acknowledged, limits };
  await startWaitingEntry(tx, { ...terms, runId, accountId: account.id, token, sizeUsd, now });
}

async function sizeDraft(tx: Tx, draft: OrderDraft, holdings: Holdings, now: Date): Promise<SizedOrder> {
  if (draft.idea.action === "SELL") return sizeSellOrder(draft.idea.sizePct, holdings);
  const { token } = draft;
  const buys = await committedBuys(tx, draft.account, token.chain, now);
  const account = await accountState(tx, draft.account.id, token, holdings, now, buys);
  const request = { ...draft, analysedUsd: draft.analysedAtUsd, account, mode: "live" } as const;
  return sizeBuyOrder(request, holdings.token, freeCash(holdings, buys));
}

/** An older price never stands in for one that cannot be read. An older liquidity does, within the proposal's life. */
export function atPrice(facts: readonly Fact[], price: FreshPrice | null): Fact[] {
  const fresh = price
    ? toFacts({ price: price.priceUsd, liquidity: price.liquidityUsd }, "approval", price.time)
    : [];
  return [
    ...fresh,
    ...facts.filter((fact) => fact.key !== "price" && !fresh.some(({ key }) => key === fact.key)),
  ];
}
