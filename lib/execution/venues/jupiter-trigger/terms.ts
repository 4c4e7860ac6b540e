import { plainLine } from "@/lib/core/text";
import { triggerSlippage } from "@/lib/core/trading/trigger";
import type { ApprovedOrder } from "../../standing/venue";
import type { ListedOrder } from "./api";

const MIN_TRAIL_BPS = 50;
const MAX_TRAIL_BPS = 9000;

/** A price read back may have been through a decimal column, and a time may have lost its milliseconds. */
const PRICE_TOLERANCE = 1e-6;
const EXPIRY_TOLERANCE_MS = 1000;

/** One condition on the token's price, as Jupiter writes it. */
interface Leg {
  name: "entry" | "stop" | "target";
  triggerCondition: "above" | "below";
  triggerPriceUsd?: number;
  trailingBps?: number;
  slippageBps: number;
}

/** An order has one, or a stop and then a target. */
function legsOf({ terms }: ApprovedOrder): Leg[] {
  const { entryUsd, stopUsd, trailPct, targetUsd } = terms;
  const { stopBps, limitBps } = triggerSlippage(terms);
  const stop = { name: "stop", triggerCondition: "below", slippageBps: stopBps } as const;
  const legs: (Leg | false)[] = [
    entryUsd !== null && {
      name: "entry",
      triggerCondition: "below",
      triggerPriceUsd: entryUsd,
      slippageBps: limitBps,
    },
    stopUsd !== null && { ...stop, triggerPriceUsd: stopUsd },
    trailPct !== null && { ...stop, trailingBps: Math.round(trailPct * 100) },
    targetUsd !== null && {
      name: "target",
      triggerCondition: "above",
      triggerPriceUsd: targetUsd,
      slippageBps: limitBps,
    },
  ];
  return legs.filter((leg) => leg !== false);
}

const typeOf = (order: ApprovedOrder): "single" | "oco" => (legsOf(order).length > 1 ? "oco" : "single");

const triggerMintOf = ({ side, input, output }: ApprovedOrder): string =>
  (side === "BUY" ? output : input).address;

export function triggerRefusal(order: ApprovedOrder): string | null {
  const { entryUsd, stopUsd, trailPct, targetUsd, slippageBps } = order.terms;
  const legs = legsOf(order);
  if (legs.length === 0) return "An order needs a price to wait for.";
  if (slippageBps === null) return "Set a slippage limit. Without one, Jupiter lets a stop lose 20%.";
  if ((order.side === "BUY") !== (entryUsd !== null) || (entryUsd !== null && legs.length > 1))
    return "A buy has an entry price only. Place its stop and target once it has filled.";
  if (trailPct !== null && legs.length > 1)
    return "Jupiter cannot pair a trailing stop with a target or a fixed stop. Use one or the other.";
  if (
    legs.some(({ trailingBps = MIN_TRAIL_BPS }) => trailingBps < MIN_TRAIL_BPS || trailingBps > MAX_TRAIL_BPS)
  )
    return `Jupiter trails a stop by ${MIN_TRAIL_BPS / 100}% to ${MAX_TRAIL_BPS / 100}%.`;
  if (stopUsd !== null && targetUsd !== null && targetUsd <= stopUsd)
    return "The target must be above the stop.";
  return null;
}

export function depositRequest(order: ApprovedOrder): object {
  return {
    inputMint: order.input.address,
    outputMint: order.output.address,
    userAddress: order.owner,
    amount: String(order.amountIn),
    orderType: "price",
    orderSubType: typeOf(order),
  };
}

/** Every leg names its slippage. Left out, a stop's would be 20%. */
export function orderRequest(
  order: ApprovedOrder,
  depositRequestId: string,
  depositSignedTx: string,
): object {
  const [first, target] = legsOf(order).map(({ name: _, ...leg }) => leg);
  const pair = target && {
    slPriceUsd: first?.triggerPriceUsd,
    slSlippageBps: first?.slippageBps,
    tpPriceUsd: target.triggerPriceUsd,
    tpSlippageBps: target.slippageBps,
  };
  return {
    orderType: typeOf(order),
    depositRequestId,
    depositSignedTx,
    userPubkey: order.owner,
    inputMint: order.input.address,
    inputAmount: String(order.amountIn),
    outputMint: order.output.address,
    triggerMint: triggerMintOf(order),
    expiresAt: order.expiresAt.getTime(),
    ...(pair ?? first),
  };
}

export interface TermsComparison {
  /** One phrase for each term that Jupiter has otherwise than it was approved. */
  different: string[];
  /** The terms that Jupiter's reply leaves out. */
  unreported: string[];
}

/** What to tell the user. Null if Jupiter listed every term as it was approved. */
export function readBackProblem(comparison: TermsComparison | undefined): string | null {
  if (!comparison) return "Parley could not read the order's terms back. Check them on Jupiter.";
  const { different, unreported } = comparison;
  if (different.length > 0) return `Jupiter recorded other terms than you approved: ${different.join("; ")}.`;
  if (unreported.length === 0) return null;
  return `Jupiter's copy of the order leaves out the ${unreported.join(", ")}. Check the order on Jupiter.`;
}

/** Whether Jupiter lists this leg as one that will never fill. */
export function hasEnded({ orderState }: ListedOrder): boolean {
  return ["failed", "cancelled", "expired", "pending_withdraw"].includes(orderState);
}

type Value = string | number;
type Term = [name: string, approved: Value, listed: Value | null | undefined, tolerance?: number];

/** Compares what Jupiter lists for an order, a row for each leg, with what was approved. */
export function compareTerms(order: ApprovedOrder, vault: string, rows: ListedOrder[]): TermsComparison {
  const legs = legsOf(order);
  // When one leg of a pair sells, Jupiter cancels the other.
  const isSelling = rows.some(({ orderState }) => orderState === "executing" || orderState === "filled");
  const terms = rows.flatMap((row): Term[] => {
    const isDead = !isSelling && hasEnded(row);
    const leg = legs.find(({ triggerCondition }) => triggerCondition === row.triggerCondition);
    return [
      ["order's state", "open", isDead ? row.orderState : "open"],
      ["kind of order", typeOf(order), row.orderType],
      ["wallet", order.owner, row.userPubkey],
      ["vault", vault, row.privyWalletPubkey],
      ["token sold", order.input.address, row.inputMint],
      ["token bought", order.output.address, row.outputMint],
      ["amount", String(order.amountIn), row.initialInputAmount],
      ["token watched", triggerMintOf(order), row.triggerMint],
      ["expiry", order.expiresAt.getTime(), row.expiresAt, EXPIRY_TOLERANCE_MS],
      ...(leg
        ? legTerms(leg, row)
        : [["direction", legs[0]?.triggerCondition ?? "", row.triggerCondition] as Term]),
    ];
  });
  const unlisted = legs.filter((leg) => !rows.some((row) => row.triggerCondition === leg.triggerCondition));
  const different = terms.filter(differs).map(describeDifference);
  const unreported = [
    ...unlisted.map(({ name }) => name),
    ...terms.filter((term) => term[2] == null).map(([name]) => name),
  ];
  return { different: [...new Set(different)], unreported: [...new Set(unreported)] };
}

function legTerms({ name, triggerPriceUsd, trailingBps = 0, slippageBps }: Leg, row: ListedOrder): Term[] {
  const terms: Term[] = [
    [`${name}'s slippage in basis points`, slippageBps, row.slippageBps],
    [`${name}'s trail in basis points`, trailingBps, row.trailingBps ?? 0],
  ];
  // A trailing stop's price is wherever the trail has got to.
  if (triggerPriceUsd === undefined) return terms;
  return [
    [`${name}'s price`, triggerPriceUsd, row.triggerPriceUsd, triggerPriceUsd * PRICE_TOLERANCE],
    ...terms,
  ];
}

function differs([, approved, listed, tolerance = 0]: Term): boolean {
  if (listed == null) return false;
  return typeof approved === "number" ? Math.abs(approved - Number(listed)) > tolerance : approved !== listed;
}

function describeDifference([name, approved, listed]: Term): string {
  const show = (value: unknown): string =>
    plainLine(String(name === "expiry" ? new Date(Number(value)).toJSON() : value), 60);
  return `the ${name} is ${show(listed)}, not ${show(approved)}`;
}
