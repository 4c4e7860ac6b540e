import { sum } from "@/lib/core/sum";

const BURN_ADDRESSES = [
  "0x0000000000000000000000000000000000000000",
  "0x000000000000000000000000000000000000dead",
  "1nc1nerator11111111111111111111111111111111",
];

/** Raydium's authorities, which hold the tokens of all its pools, and so appear in no pool list. */
const POOL_AUTHORITIES = [
  "5Q544fKrFoe6tsEbD7S8EmxGTJYAKtTVhAW5Q5pge4j1",
  "GpMZbSM2GgvTKHJirzeGfMFoaZ8UR2X7F4v8vHTvxFbL",
];

export interface Holder {
  /** EVM addresses in lower case. */
  address: string;
  pct: number | null;
}

export function isBurnAddress(address: string): boolean {
  return BURN_ADDRESSES.includes(address);
}

/** The share of the ten largest holders that are neither pools nor burn addresses, in percent. */
export function topTenShare(holders: readonly Holder[], pools: readonly string[]): number | null {
  if (holders.length === 0 || holders.some(({ pct }) => pct === null)) return null;
  const skipped = new Set([...BURN_ADDRESSES, ...POOL_AUTHORITIES, ...pools]);
  const shares = holders.filter(({ address }) => !skipped.has(address)).map(({ pct }) => Number(pct));
  return sum(shares.sort((a, b) => b - a).slice(0, 10));
}
