import type { TokenCheck } from "@/lib/core/checks";
import type { TokenRef } from "@/lib/core/tokens";
import { quickCheck } from "@/lib/market/check/quick-check";
import type { Platform } from "@/lib/platform/platform";
import { inquire } from "./market";
import { onChainTime } from "./practice-clock";

/** A token's safety and market facts, with no model: a fuller snapshot as each answer arrives. Throws `unknown_token`. */
export async function* checkToken(
  platform: Platform,
  token: TokenRef,
  signal?: AbortSignal,
): AsyncIterable<TokenCheck> {
  const inquiry = inquire(await onChainTime(platform, token.chain), token, null, { signal });
  try {
    for await (const snapshot of quickCheck(inquiry)) {
      signal?.throwIfAborted();
      yield snapshot;
    }
  } finally {
    inquiry.router.close();
  }
}
