import { ParleyError } from "@/lib/core/errors";
import type { TokenRef } from "@/lib/core/market/tokens";
import { standingVenue } from "@/lib/execution/standing/registry";
import { termsOrNone, WAITING } from "@/lib/execution/standing/stored";
import type { Tx } from "@/lib/platform/db";

/** For a swap that is to sell these targets. A placed order would go on to sell its target's share a second time. */
export async function assertTargetsNotPlaced(
  tx: Tx,
  accountId: string,
  { chain, address: token }: TokenRef,
  targetsUsd: number[] = [],
): Promise<void> {
  if (targetsUsd.length === 0) return;
  const sells = await tx.standingOrder.findMany({
    where: { accountId, chain, token, side: "SELL", ...WAITING },
  });
  const placed = sells.find((order) => targetsUsd.includes(termsOrNone(order).targetUsd ?? 0));
  if (placed)
    throw new ParleyError(
      "wrong_state",
      `This target is an order at ${standingVenue(placed.venue).name}, which sells its share. To sell it yourself, cancel that order on the Portfolio page first.`,
    );
}
