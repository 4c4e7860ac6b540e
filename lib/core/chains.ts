/** A coin that trades are paid in or sold to. */
export interface Coin {
  address: string;
  symbol: string;
  decimals: number;
}

export const SOL: Coin = {
  address: "So11111111111111111111111111111111111111112",
  symbol: "SOL",
  decimals: 9,
};

export const SOLANA_USDC: Coin = {
  address: "EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v",
  symbol: "USDC",
  decimals: 6,
};

interface Chain {
  name: string;
  /** Decides how addresses are spelled and which wallets can sign. */
  family: "solana" | "practice";
  explorer: string | null;
}

export const CHAINS = {
  solana: { name: "Solana", family: "solana", explorer: "https://solscan.io" },
  practice: { name: "Practice", family: "practice", explorer: null },
} as const satisfies Record<string, Chain>;

export type ChainId = keyof typeof CHAINS;

export const CHAIN_IDS = Object.keys(CHAINS) as ChainId[];

export function isChainId(value: string): value is ChainId {
  return Object.hasOwn(CHAINS, value);
}

export function transactionUrl(chain: ChainId, id: string): string | null {
  const { explorer } = CHAINS[chain];
  return explorer && `${explorer}/tx/${encodeURIComponent(id)}`;
}
