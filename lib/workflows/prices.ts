import { ParleyError } from "@/lib/core/errors";
import { shortAddress, type TokenRef } from "@/lib/core/tokens";
import { isAnswered, withCauses } from "@/lib/market/router";
import type { Platform } from "@/lib/platform/platform";
import { inquire } from "./market";
import { onChainTime } from "./practice-clock";

export interface FreshPrice {
  priceUsd: number;
  /** Of the deepest pool. */
  liquidityUsd: number | null;
  /** When the vendor was asked: a few seconds ago at most. */
  time: Date;
}

/** A price to fill at. Set `urgent` for a sell, which goes first in every rate limiter. Throws `no_price`. */
export async function readPrice(
  platform: Platform,
  ref: TokenRef,
  options: { urgent?: boolean; signal?: AbortSignal } = {},
): Promise<FreshPrice> {
  const { router, token } = inquire(await onChainTime(platform, ref.chain), ref, null, options);
  const outcomes = await router.first("price", token).finally(router.close);
  options.signal?.throwIfAborted();
  const found = outcomes.find(isAnswered);
  if (found) return { ...found.answer, time: found.time };
  throw new ParleyError(
    "no_price",
    withCauses(`No vendor has a price for ${shortAddress(token.address)}.`, outcomes),
  );
}
