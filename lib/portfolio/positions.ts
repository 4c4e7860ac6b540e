import type { Entry } from "./ledger";

/** What the ledger says of one asset. A null figure is unknown. */
export interface Position extends Pick<Entry, "chain" | "asset" | "symbol" | "decimals"> {
  amount: bigint;
  /** What `amount` cost, first in, first out. */
  costUsd: number | null;
  sales: Sale[];
}

export interface Sale {
  time: Date;
  gainUsd: number | null;
}

interface Lot {
  amount: bigint;
  costUsd: number | null;
}

/** `entries` are oldest first. Positions that were sold out are kept, with an amount of 0. */
export function toPositions(entries: readonly Entry[]): Position[] {
  const byAsset = Map.groupBy(entries, ({ chain, asset }) => `${chain} ${asset}`);
  return [...byAsset.values()].flatMap((moves) => (moves[0] ? toPosition(moves[0], moves) : []));
}

function toPosition({ chain, asset, symbol, decimals }: Entry, entries: Entry[]): Position {
  const lots: Lot[] = [];
  const sales: Sale[] = [];
  for (const { kind, amount, valueUsd, time } of entries) {
    if (amount > 0n) {
      lots.push({ amount, costUsd: valueUsd });
      continue;
    }
    const costUsd = totalCost(takeOldest(lots, -amount));
    if (kind === "trade")
      sales.push({ time, gainUsd: valueUsd === null || costUsd === null ? null : valueUsd - costUsd });
  }
  const amount = lots.reduce((sum, lot) => sum + lot.amount, 0n);
  return { chain, asset, symbol, decimals, amount, costUsd: totalCost(lots), sales };
}

/** Removes `amount` from the front of `lots`. Any more than they hold came from elsewhere, at an unknown cost. */
function takeOldest(lots: Lot[], amount: bigint): Lot[] {
  const taken: Lot[] = [];
  for (let left = amount; left > 0n; ) {
    const lot = lots.shift() ?? { amount: left, costUsd: null };
    if (lot.amount > left) {
      lots.unshift(partOf(lot, lot.amount - left));
      return [...taken, partOf(lot, left)];
    }
    taken.push(lot);
    left -= lot.amount;
  }
  return taken;
}

function partOf(lot: Lot, amount: bigint): Lot {
  return {
    amount,
    costUsd: lot.costUsd === null ? null : (lot.costUsd * Number(amount)) / Number(lot.amount),
  };
}

function totalCost(lots: Lot[]): number | null {
  return lots.reduce<number | null>(
    (sum, { costUsd }) => (sum === null || costUsd === null ? null : sum + costUsd),
    0,
  );
}

/** The net loss on sales from `since` on whose cost is known. 0 after a net gain. */
export function lossSince(positions: readonly Position[], since: Date): number {
  const sales = positions.flatMap((position) => position.sales).filter((sale) => sale.time >= since);
  return Math.max(0, -sales.reduce((sum, sale) => sum + (sale.gainUsd ?? 0), 0));
}
