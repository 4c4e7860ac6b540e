import { usdToUnits } from "@/lib/core/amounts";
import { ParleyError } from "@/lib/core/errors";
import { gasCoin } from "@/lib/core/market/cash";
import { CHAINS, type RealChainId } from "@/lib/core/market/chains";
import type { SwapSettings } from "@/lib/core/trading/swap-settings";
import type { OrderView, Quote } from "@/lib/core/trading/trades";
import { assertNotHalted } from "@/lib/desks/halt";
import { requireSlippage } from "@/lib/execution/bounds";
import { walletExecutor } from "@/lib/execution/venues/registry";
import { toJson } from "@/lib/platform/db";
import type { Attempt } from "@/lib/platform/generated/client";
import type { Session } from "@/lib/platform/session";
import { swapSettingsWith } from "@/lib/portfolio/wallets/swap-settings";
import { priceImpact } from "@/lib/risk/price-impact";
import { quoteCosts } from "@/lib/risk/quote-costs";
import { holdsOrder } from "../attempts";
import type { NewOrder } from "../placing/place";
import { findOrder, type OrderRow, toOrderView } from "../rows";
import { pricesFormat, reviewFormat } from "../stored";
import { fetchSwapPrices, type KnownPrices } from "../swap-prices";
import { recheckSafety } from "./recheck-safety";
import { assertSignable, findCompeting, toCompeting } from "./signable";

/** How long a checked swap waits for prices that have not arrived yet. A sell goes on without them. */
const PRICE_PATIENCE_MS = { BUY: 3000, SELL: 100 };

/**
 * Builds an order's next transaction, and returns its figures only if it passes every rule. A new slippage is kept for
 * the order. Settings that differ from the wallet's hold for this quote only.
 */
export async function quoteOrder(
  session: Session,
  orderId: string,
  { slippageBps, ...overrides }: Partial<SwapSettings> & { slippageBps?: number } = {},
): Promise<Quote> {
  const { db } = session;
  const order = await findOrder(session, orderId);
  assertSignable(order, session.now(), { retry: true });
  await assertNotHalted(db, order);
  if (slippageBps !== undefined && slippageBps !== order.slippageBps) {
    requireSlippage(slippageBps);
    await db.order.update({ where: { id: orderId }, data: { slippageBps } });
    order.slippageBps = slippageBps;
  }
  const settings = swapSettingsWith(session.config, order.account, order.chain as RealChainId, overrides);
  return buildQuote(session, order, { settings });
}

/** The first quote of an order that was placed a moment ago, which need not be read or priced again. */
export function quoteNewOrder(session: Session, { row, prices }: NewOrder): Promise<Quote> {
  return buildQuote(session, row, { known: prices });
}

async function buildQuote(
  session: Session,
  order: OrderRow,
  { known, settings }: { known?: KnownPrices; settings?: SwapSettings },
): Promise<Quote> {
  const { db } = session;
  const now = session.now();
  const { id: orderId, accountId, account } = order;
  if (account.address === null) throw new ParleyError("wrong_state", "A paper order is not signed.");
  const chain = order.chain as RealChainId;
  const view = toOrderView(order);
  const { input, output, slippageBps } = view;
  const amountIn = BigInt(view.amountIn);
  const executor = walletExecutor(session, chain);
  const pricesWithin = fetchSwapPrices(session, chain, order, known);
  const competing = (await findCompeting(db, order, now)).map((attempt) => toCompeting(order, attempt));
  const routing = {
    settings: settings ?? view.swapSettings,
    startedWith: startedWith(order),
    coinPriceUsd: async () => (await pricesWithin(PRICE_PATIENCE_MS.SELL)).gas,
  };
  const [prepared] = await Promise.all([
    executor.prepare({ owner: account.address, input, output, amountIn, slippageBps }, competing, routing),
    recheckSafety(session, order),
  ]);
  const { venue, step, review, payload, soldBackFor, gasBalance, cautions } = prepared;
  const prices = await pricesWithin(PRICE_PATIENCE_MS[view.side]);

  const { id: attemptId } = await db.attempt.create({
    data: {
      accountId,
      orderId,
      chain,
      step,
      venue,
      status: "prepared",
      review: reviewFormat.write(review),
      prices: pricesFormat.write(prices),
      payload: toJson(payload),
      createdAt: now,
    },
    select: { id: true },
  });
  const costs = quoteCosts({ ...view, gas: gasCoin(chain), review, soldBackFor, prices });
  return {
    attemptId,
    step,
    slippageBps,
    review,
    costs,
    impact: priceImpact(view.side, review.priceImpactPct, costs.valueLossPct),
    cautions: [...cautions, ...lowGasCautions(view, gasBalance)],
  };
}

/** The venue of the order's latest approval, or of a swap that may be on its way. */
function startedWith({ attempts }: OrderRow): string | undefined {
  const counts = (attempt: Attempt): boolean =>
    attempt.step === "swap"
      ? holdsOrder(attempt)
      : !["declined", "replaced", "cancelled"].includes(attempt.status);
  return attempts.find(counts)?.venue;
}

/** A buy in the coin is sized to keep gas back. One in USDC leaves the coin as it is, so it can only warn. */
function lowGasCautions(order: OrderView, gasBalance: bigint): string[] {
  const chain = order.chain as RealChainId;
  const { address, symbol, decimals } = gasCoin(chain);
  if (order.side === "SELL" || [order.input.address, order.output.address].includes(address)) return [];
  if (gasBalance >= usdToUnits(CHAINS[chain].gasReserve, 1, decimals)) return [];
  return [
    `The wallet has less than ${CHAINS[chain].gasReserve} ${symbol}, so after this buy it may be unable to pay a sell's network fee.`,
  ];
}
