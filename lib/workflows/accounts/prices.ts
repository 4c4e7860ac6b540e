import { CHAINS, type Coin, type RealChainId } from "@/lib/core/chains";
import { isParleyError } from "@/lib/core/errors";
import type { TokenRef } from "@/lib/core/tokens";
import type { Platform } from "@/lib/platform/platform";
import { type FreshPrice, readPrice } from "../prices";

/** Null when no vendor has a price. */
export function tryPrice(platform: Platform, token: TokenRef, urgent = false): Promise<FreshPrice | null> {
  return readPrice(platform, token, { urgent }).catch((error: unknown) => {
    if (isParleyError(error)) return null;
    throw error;
  });
}

/** USDC counts as a dollar. */
export async function coinPrice(
  platform: Platform,
  chain: RealChainId,
  coin: Coin,
  urgent = false,
): Promise<number | null> {
  if (coin.address === CHAINS[chain].usdc.address) return 1;
  return (await tryPrice(platform, { chain, address: coin.address }, urgent))?.priceUsd ?? null;
}
