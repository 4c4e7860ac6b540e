import type { TokenRef } from "@/lib/core/tokens";

/** A token's quick-check page. */
export function tokenHref({ chain, address }: TokenRef): string {
  return `/token/${chain}/${encodeURIComponent(address)}`;
}
