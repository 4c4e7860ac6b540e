import type { ReactNode } from "react";
import { unitsToDecimal } from "@/lib/core/amounts";
import type { Coin } from "@/lib/core/chains";
import { formatDecimal } from "@/lib/core/format";

/** Further digits are cut, never rounded up. The title has them all. */
const MAX_DECIMALS = 9;

/** Base units as the exact amount of a coin. */
export function Amount({
  units,
  coin,
}: {
  units: string;
  coin: Pick<Coin, "symbol" | "decimals">;
}): ReactNode {
  const exact = formatDecimal(unitsToDecimal(BigInt(units), coin.decimals));
  const cut = exact.replace(/\.\d+/, (fraction) => fraction.slice(0, 1 + MAX_DECIMALS).replace(/\.?0*$/, ""));
  return (
    <span title={exact}>
      {/[1-9]/.test(cut) ? cut : exact} {coin.symbol}
    </span>
  );
}
