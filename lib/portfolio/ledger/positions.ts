import { unitsToUsd } from "@/lib/core/amounts";
import { utcDay } from "@/lib/core/time";
import { isDollar } from "../assets";
import { type EntryOrigin, type PostedEntry, positionKey } from "./entries";
import {
  costBasis,
  insertByDate,
  type Lot,
  least,
  partOf,
  shareOf,
  sumIgnoringUnknown,
  sumKnown,
  takeOldest,
  unknownLot,
} from "./lots";
import { isExternalFee, matchTransfers, type TransferEnds } from "./transfers";

/** What the ledger says of one asset in one account. A null figure is unknown. */
export interface Position extends Pick<PostedEntry, "accountId" | "chain" | "asset" | "symbol" | "decimals"> {
  amount: bigint;
  /** Base units that it spent before the ledger saw them come. The next read of the chain posts them. */
  overdrawn: bigint;
  /** What `amount` cost, first in, first out. */
  costUsd: number | null;
  /** The part of `amount` whose cost is known. */
  known: { amount: bigint; costUsd: number };
  sales: Sale[];
  /** Network fees and rent paid in this asset, and what transfers lost on the way, at their worth then. */
  feesUsd: number;
  /** How many more fees had no price then. */
  unknownFees: number;
  /** The known cost of what left as a fee or a withdrawal, or made good an overdraft. */
  disposedCostUsd: number;
}

export interface Sale {
  entry: PostedEntry;
  /** What it used up, oldest first. */
  lots: Lot[];
  gainUsd: number | null;
  /** The gain and the cost of those lots whose cost is known. Both are 0 if what it fetched is unknown. */
  knownGainUsd: number;
  knownCostUsd: number;
  /** Its transaction's network fee. */
  feeUsd: number | null;
  /** It was the last before the position was emptied. */
  closes: boolean;
}

type FeeLookup = (entry: PostedEntry) => number | null;

type Open = Position & { lots: Lot[]; largest: bigint };

/** A position is emptied when it is down to one part in this many of its largest size. */
const DUST_PARTS = 1000n;

/**
 * Replays `entries`, which are oldest first. Cost follows a transfer only if both accounts' entries are given.
 * Positions that were sold out are kept, with an amount of 0.
 */
export function toPositions(entries: readonly PostedEntry[], ends = matchTransfers(entries)): Position[] {
  return replay(entries, ends, assignFees(entries));
}

/**
 * The same, given the positions of `earlier` entries. An asset's positions follow from its own transactions, so if
 * the earlier ones are unchanged, only the assets that have moved since are replayed.
 */
export function toPositionsSince(
  earlier: { entries: readonly PostedEntry[]; positions: readonly Position[] },
  entries: readonly PostedEntry[],
  ends: TransferEnds,
): Position[] {
  if (earlier.entries.some((entry, index) => entry !== entries[index])) return toPositions(entries, ends);
  const moved = new Set(entries.slice(earlier.entries.length).map(({ asset }) => asset));
  const replayed = replay(
    entries.filter(({ asset }) => moved.has(asset)),
    ends,
    assignFees(entries),
  );
  const byKey = new Map(
    [...earlier.positions, ...replayed].map((position) => [positionKey(position), position]),
  );
  return [...byKey.values()];
}

function replay(entries: readonly PostedEntry[], ends: TransferEnds, feeOf: FeeLookup): Position[] {
  const open = new Map<string, Open>();
  function positionOf(entry: PostedEntry): Open {
    const key = positionKey(entry);
    const position = open.get(key) ?? opened(entry);
    open.set(key, position);
    return position;
  }

  const done = new Set<PostedEntry>();
  for (const entry of entries) {
    const other = ends.get(entry);
    if (!other) apply(positionOf(entry), entry, feeOf(entry));
    // A transfer had happened by the time that either end was seen.
    else if (!done.has(entry)) {
      const [sent, got] = entry.amount < 0n ? [entry, other] : [other, entry];
      transfer(positionOf(sent), positionOf(got), sent, got);
      done.add(other);
    }
  }
  return [...open.values()].map(({ lots, largest: _, ...position }) => ({
    ...position,
    costUsd: costBasis(lots),
    known: knownPart(lots),
  }));
}

/** A trade's network fee belongs to what it sold or, where it paid dollars, to what it bought. */
function assignFees(entries: readonly PostedEntry[]): FeeLookup {
  const fees = new Map<EntryOrigin, number | null>();
  const bearers = new Map<EntryOrigin, PostedEntry>();
  for (const entry of entries) {
    const { origin, kind, amount, valueUsd } = entry;
    if (!origin) continue;
    if (kind === "fee")
      fees.set(origin, sumKnown([fees.has(origin) ? (fees.get(origin) ?? null) : 0, valueUsd]));
    else if (kind === "trade" && !isDollar(entry) && (amount < 0n || !bearers.has(origin)))
      bearers.set(origin, entry);
  }
  return (entry) => {
    const fee = entry.origin && bearers.get(entry.origin) === entry ? fees.get(entry.origin) : 0;
    return fee === undefined ? 0 : fee;
  };
}

function opened({ accountId, chain, asset, symbol, decimals }: PostedEntry): Open {
  const amounts = { amount: 0n, overdrawn: 0n, largest: 0n };
  const costs = { costUsd: 0, known: knownPart([]), feesUsd: 0, unknownFees: 0, disposedCostUsd: 0 };
  return { accountId, chain, asset, symbol, decimals, ...amounts, ...costs, sales: [], lots: [] };
}

function apply(position: Open, entry: PostedEntry, feeUsd: number | null): void {
  const { kind, amount, valueUsd } = entry;
  if (kind === "trade") position.symbol = entry.symbol;
  // Rent comes back when a token account is closed.
  if (kind === "fee" || kind === "rent" || isExternalFee(entry)) {
    position.feesUsd += (amount < 0n ? 1 : -1) * (valueUsd ?? 0);
    if (valueUsd === null && kind !== "rent") position.unknownFees += 1;
  }
  if (amount > 0n) add(position, withStatedCost([toLot(entry, feeUsd)], entry), entry);
  else if (kind !== "trade") discard(position, -amount);
  else sell(position, entry, feeUsd);
}

/** A deposit's worth on arrival says nothing of what was paid for it, or when. */
function toLot(entry: PostedEntry, feeUsd: number | null): Lot {
  const { kind, amount, decimals, valueUsd, time, origin } = entry;
  if (kind !== "deposit")
    return { amount, costUsd: valueUsd, feeUsd, acquiredAt: time, runId: origin?.runId ?? null };
  return { ...unknownLot(amount), costUsd: isDollar(entry) ? unitsToUsd(amount, 1, decimals) : null };
}

/** Gives the user's cost to the last of the units that `got` brought, or to all of them. */
function withStatedCost(lots: Lot[], got: PostedEntry): Lot[] {
  if (got.statedCostUsd === null) return lots;
  const { amount = got.amount, acquiredAt = null } = got.correction?.cost ?? {};
  const others = takeOldest(lots, got.amount - amount);
  const stated = lots.map((lot) => ({
    ...lot,
    costUsd: shareOf(got.statedCostUsd, lot.amount, amount),
    ...(acquiredAt && {
      acquiredAt: new Date(Math.min(acquiredAt.getTime(), got.time.getTime())),
      statedDay: utcDay(acquiredAt),
    }),
  }));
  return [...others, ...stated];
}

function sell(position: Open, entry: PostedEntry, feeUsd: number | null): void {
  const lots = take(position, -entry.amount);
  if (!isDollar(entry)) {
    const known = entry.valueUsd === null ? knownPart([]) : knownPart(lots);
    const knownGainUsd = (shareOf(entry.valueUsd, known.amount, -entry.amount) ?? 0) - known.costUsd;
    const gainUsd = known.amount === -entry.amount ? knownGainUsd : null;
    position.sales.push({
      entry,
      lots,
      gainUsd,
      knownGainUsd,
      knownCostUsd: known.costUsd,
      feeUsd,
      closes: false,
    });
  }
  closeIfEmptied(position);
}

function transfer(from: Open, to: Open, sent: PostedEntry, got: PostedEntry): void {
  const lots = take(from, got.amount);
  const lost = -sent.amount - got.amount;
  discard(from, lost);
  from.feesUsd += shareOf(sent.valueUsd, lost, -sent.amount) ?? 0;
  add(to, isDollar(got) ? [toLot(got, 0)] : withStatedCost(lots, got), got);
}

function add(position: Open, lots: Lot[], got: PostedEntry): void {
  for (const lot of lots) {
    const repaid = least(lot.amount, position.overdrawn);
    if (repaid < lot.amount) {
      const kept = repaid === 0n ? lot : partOf(lot, lot.amount - repaid);
      // Only what came from elsewhere can be older than what is held.
      if (got.kind === "deposit") insertByDate(position.lots, kept);
      else position.lots.push(kept);
    }
    if (repaid > 0n) position.disposedCostUsd += shareOf(lot.costUsd, repaid, lot.amount) ?? 0;
    position.overdrawn -= repaid;
    position.amount += lot.amount - repaid;
  }
  if (position.amount > position.largest) position.largest = position.amount;
}

function take(position: Open, amount: bigint): Lot[] {
  const held = least(amount, position.amount);
  position.amount -= held;
  position.overdrawn += amount - held;
  return takeOldest(position.lots, amount);
}

function discard(position: Open, amount: bigint): void {
  position.disposedCostUsd += sumIgnoringUnknown(take(position, amount).map(({ costUsd }) => costUsd));
  closeIfEmptied(position);
}

function closeIfEmptied(position: Open): void {
  if (position.amount * DUST_PARTS > position.largest) return;
  const last = position.sales.at(-1);
  if (last) last.closes = true;
  position.largest = position.amount;
}

function knownPart(lots: readonly Lot[]): Position["known"] {
  const known = { amount: 0n, costUsd: 0 };
  for (const { amount, costUsd } of lots) {
    if (costUsd === null) continue;
    known.amount += amount;
    known.costUsd += costUsd;
  }
  return known;
}
