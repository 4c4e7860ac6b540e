// What the sell orders that wait at a venue mean for a new order of their token.
import { ParleyError } from "@/lib/core/errors";
import type { ChainId } from "@/lib/core/market/chains";
import type { TokenRef } from "@/lib/core/market/tokens";
import { sumUnits } from "@/lib/core/sum";
import { standingVenue } from "@/lib/execution/standing/registry";
import { termsOrNone, WAITING } from "@/lib/execution/standing/stored";
import type { Tx } from "@/lib/platform/db";
import { committedBy } from "@/lib/portfolio/committed";
import type { Holding } from "@/lib/portfolio/holdings";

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

/** For a wallet's buy. An order that outlived its tokens, as after a stop, would sell the new ones at its old price. */
export async function leftoverSellWarnings(
  tx: Tx,
  accountId: string,
  chain: ChainId,
  { coin, amount }: Holding,
): Promise<string[]> {
  const sells = await tx.standingOrder.findMany({
    where: { accountId, chain, token: coin.address, side: "SELL", ...WAITING },
  });
  if (sumUnits(sells.map(committedBy)) <= amount) return [];
  return [
    "Open orders sell more of this token than the wallet holds, so they can sell what you buy now. You can cancel them on the Portfolio page.",
  ];
}
