import { unitsToDecimal } from "@/lib/core/amounts";
import type { EvmChainId } from "@/lib/core/chains";

interface Network {
  /** The native coin, which has 18 decimals on every chain. */
  symbol: string;
  /** Blocks, counting its own, before a transaction's outcome is taken as final. */
  confirmations: number;
  /** It charges for posting data to Ethereum on top of gas. Arbitrum counts that cost as gas. */
  opStack?: true;
}

export const NETWORKS: Record<EvmChainId, Network> = {
  ethereum: { symbol: "ETH", confirmations: 3 },
  base: { symbol: "ETH", confirmations: 5, opStack: true },
  arbitrum: { symbol: "ETH", confirmations: 20 },
  optimism: { symbol: "ETH", confirmations: 5, opStack: true },
  polygon: { symbol: "POL", confirmations: 16 },
  bsc: { symbol: "BNB", confirmations: 10 },
  avalanche: { symbol: "AVAX", confirmations: 1 },
};

export function formatCoin(chain: EvmChainId, wei: bigint): string {
  return `${unitsToDecimal(wei, 18)} ${NETWORKS[chain].symbol}`;
}
