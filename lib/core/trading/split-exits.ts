import { percentOf, unitsToUsd } from "../amounts";
import { formatUsd } from "../format";
import { trailLevel, type WatchView } from "../monitoring/watch";
import { minUnits, sumUnits } from "../sum";
import { SHARE_TOLERANCE, totalSellPct } from "./exits";
import {
  hasStop,
  NO_TERMS,
  type StandingOrderView,
  type StandingTerms,
  type StandingVenueView,
} from "./standing-orders";

/** A trailing stop that would start this little below the plan's fixed stop takes its place. 0.01 is 1%. */
const TRAIL_TOLERANCE = 0.01;

export type ExitLevels = Pick<WatchView, "stopUsd" | "trailPct" | "trailUsd" | "targets" | "soldPct">;

/** One order's part of a position. */
export interface ExitSlice {
  /** Base units. */
  amountIn: bigint;
  terms: StandingTerms;
}

interface Holding {
  /** Base units. */
  amount: bigint;
  decimals: number;
  priceUsd: number | null;
}

/**
 * A plan's exits as the fewest orders: one for each target, and one for the rest. Where the venue has stops, each order
 * carries the stop too, since the same tokens cannot be in two orders. `notes` say what stays an alert, and why.
 */
export function splitExits(
  plan: ExitLevels,
  { amount, decimals, priceUsd }: Holding,
  venue: StandingVenueView,
): { slices: ExitSlice[]; notes: string[] } {
  const stopUsd = venue.stops ? Math.max(plan.stopUsd ?? 0, plan.trailUsd ?? 0) || null : null;
  const isTooSmall = (units: bigint): boolean =>
    units <= 0n || (priceUsd !== null && unitsToUsd(units, priceUsd, decimals) < venue.minOrderUsd);
  const tooSmall = `is under ${venue.name}'s smallest order, ${formatUsd(venue.minOrderUsd)}`;
  // Counted from the first target on, so that targets which sell everything leave no dust.
  function soldBy(count: number): bigint {
    const [sellPct, restPct] = [totalSellPct(plan.targets.slice(0, count)), 100 - plan.soldPct];
    return sellPct > restPct - SHARE_TOLERANCE ? amount : percentOf(amount, (100 * sellPct) / restPct);
  }

  const slices: ExitSlice[] = [];
  const notes: string[] = [];
  for (const [index, { priceUsd: targetUsd }] of plan.targets.entries()) {
    const amountIn = soldBy(index + 1) - soldBy(index);
    const target = `The target of ${formatUsd(targetUsd)} stays an alert`;
    if (isTooSmall(amountIn)) notes.push(`${target}: its share ${tooSmall}.`);
    else if (venue.stops && priceUsd !== null && priceUsd >= targetUsd)
      notes.push(`${target}: the price is already there.`);
    else slices.push({ amountIn, terms: { ...NO_TERMS, targetUsd, stopUsd } });
  }
  if (stopUsd === null) return { slices, notes };

  const rest = amount - sumUnits(slices.map(({ amountIn }) => amountIn));
  const { trailPct } = plan;
  // One that is to start at a target has no level yet, and would sell sooner than the plan does.
  const trails =
    trailPct !== null &&
    plan.trailUsd !== null &&
    priceUsd !== null &&
    priceUsd * (1 - trailPct / 100) >= stopUsd * (1 - TRAIL_TOLERANCE);
  if (!isTooSmall(rest))
    slices.push({ amountIn: rest, terms: { ...NO_TERMS, ...(trails ? { trailPct } : { stopUsd }) } });
  else if (rest > 0n)
    notes.push(
      `${slices.length > 0 ? "What the targets leave" : "The position"} ${tooSmall}, so its stop stays an alert.`,
    );
  if (trailPct !== null && slices.some(({ terms }) => terms.stopUsd !== null))
    notes.push("A fixed stop stays where it is placed. Above it, the plan's trailing stop is an alert.");
  return { slices, notes };
}

/** What is left to place of each slice, out of the `free` base units that no order has yet. */
export function unplacedSlices(wanted: ExitSlice[], placed: ExitSlice[], free: bigint): ExitSlice[] {
  let left = free;
  return wanted.flatMap(({ amountIn, terms }) => {
    const same = placed.filter((order) => order.terms.targetUsd === terms.targetUsd);
    const missing = amountIn - sumUnits(same.map((order) => order.amountIn));
    if (missing <= 0n || left <= 0n) return [];
    const taken = minUnits(missing, left);
    left -= taken;
    return { amountIn: taken, terms };
  });
}

/** Whether a placed sell still says what the plan does. A plan can move, and an order cannot. */
export function followsPlan(terms: StandingTerms, plan: ExitLevels, venue: StandingVenueView): boolean {
  const { targetUsd, stopUsd, trailPct } = terms;
  if (targetUsd !== null && !plan.targets.some(({ priceUsd }) => priceUsd === targetUsd)) return false;
  if (!hasStop(terms)) return !venue.stops || (plan.stopUsd === null && plan.trailPct === null);
  if (stopUsd === null) return trailPct === plan.trailPct && !isStopAboveTrail(plan);
  return plan.trailPct === null ? stopUsd === plan.stopUsd : stopLeftBehind(stopUsd, plan) === null;
}

/**
 * The plan's level, if a stop placed at `placedUsd` no longer stands for it. A trailing stop rises with every high, so
 * it has left the order behind only once it is its own width above it.
 */
export function stopLeftBehind(
  placedUsd: number,
  { stopUsd, trailPct, trailUsd }: Pick<ExitLevels, "stopUsd" | "trailPct" | "trailUsd">,
): number | null {
  const floorUsd = Math.max(stopUsd ?? 0, trailLevel(trailPct, trailUsd) ?? 0);
  return placedUsd < floorUsd ? Math.max(stopUsd ?? 0, trailUsd ?? 0) : null;
}

/** Whether the plan's fixed stop was raised past its trailing stop, so that a trailing order no longer stands for it. */
export function isStopAboveTrail({ stopUsd, trailUsd }: Pick<ExitLevels, "stopUsd" | "trailUsd">): boolean {
  return (stopUsd ?? 0) * (1 - TRAIL_TOLERANCE) > (trailUsd ?? 0);
}

/** The sells that `balance` base units could not all fund. The nearest targets would fill first, so they are funded first. */
export function unfundedBy<Sell extends Pick<StandingOrderView, "remaining" | "terms">>(
  sells: Sell[],
  balance: bigint,
): Sell[] {
  let left = balance;
  return sells
    .toSorted((a, b) => (a.terms.targetUsd ?? 0) - (b.terms.targetUsd ?? 0))
    .filter(({ remaining }) => {
      left -= BigInt(remaining);
      return left < 0n;
    });
}
