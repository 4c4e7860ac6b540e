import type { ReactNode } from "react";
import { formatPct, formatSignedPct, formatUsd } from "@/lib/core/format";
import type { RealChainId } from "@/lib/core/market/chains";
import type { OrderView, Quote } from "@/lib/core/trading/trades";
import { FullAddress } from "../ui/address";
import { StatRow } from "../ui/stat";
import { AlertReach } from "./alert-reach";
import { Amount } from "./amount";
import { GasRows } from "./gas-rows";
import { RuleList } from "./rule-list";
import { SwapAmount, SwapAmounts } from "./swap-amounts";

/** Everything that the user is about to sign for. */
export function QuoteRows({
  order,
  quote,
  age,
}: {
  order: OrderView;
  quote: Quote;
  age: ReactNode;
}): ReactNode {
  const { step, review, costs } = quote;
  const { side, input, output, plan, account } = order;
  const { venueFee } = review;
  const impactPct = quote.impact.pct;
  const hasStop = Boolean(plan.stopLossPct || plan.held?.stopUsd);
  const token = side === "BUY" ? output : input;
  // The swap's gas can be measured only once the allowance is there.
  const beforeGas = step === "swap" ? "" : ", plus gas";
  // In an estimate, a fraction of a cent is noise.
  const about = (usd: number | null): string =>
    usd === null ? "unknown" : `about ${formatUsd(Math.ceil(usd * 100) / 100)}${beforeGas}`;
  return (
    <>
      <SwapAmounts>
        <SwapAmount label="You pay">
          <Amount exact units={review.amountIn} coin={input} />
        </SwapAmount>
        <SwapAmount label="You get at least">
          <Amount exact units={review.minOut} coin={output} />
        </SwapAmount>
        <SwapAmount label="Expected" minor>
          <Amount exact units={review.quotedOut} coin={output} />
        </SwapAmount>
      </SwapAmounts>
      <dl className="text-xs">
        <StatRow label="Price impact and fees">
          {impactPct === null ? "unknown" : formatPct(impactPct)}
        </StatRow>
        {venueFee && (
          <StatRow label={`Of which ${venueFee.venue}'s fee`}>
            {venueFee.measured ? "" : "up to "}
            {formatPct(venueFee.pct)}
          </StatRow>
        )}
        <GasRows chain={order.chain as RealChainId} feeUsd={costs.networkFeeUsd} {...review} />
        {side === "BUY" && <StatRow label="Cost of a round trip">{about(costs.roundTripUsd)}</StatRow>}
        {side === "BUY" && (
          <StatRow label={plan.held ? "Loss at the stop, whole position" : "Loss at the stop"}>
            {hasStop ? about(costs.lossAtStopUsd) : "no stop is set"}
          </StatRow>
        )}
        {side === "BUY" && hasStop && (
          <div>
            <dt className="sr-only">The stop</dt>
            <dd className="pb-1 text-warn">
              The stop is only an alert: nothing is sold until you sign, so you can lose more.{" "}
              {order.chain === "solana"
                ? "After the fill you can place it as an order."
                : "Stops on EVM chains cannot be placed as orders yet."}
              <AlertReach />
            </dd>
          </div>
        )}
        {plan.analysedAtUsd !== null && (
          <StatRow label="Price since the analysis">
            {costs.driftPct === null ? "unknown" : formatSignedPct(costs.driftPct)}
          </StatRow>
        )}
        {review.venue && <StatRow label="Swap built by">{review.venue}</StatRow>}
        {review.otherQuotes?.map(({ venue, quotedOut, reason }) => (
          <StatRow key={venue} label={`${venue}'s quote`}>
            {quotedOut === null ? "none" : <Amount exact units={quotedOut} coin={output} />}
            <span className="block text-muted wrap-anywhere">{reason}</span>
          </StatRow>
        ))}
        <StatRow label="Route">{review.route.join(" → ") || "unknown"}</StatRow>
        <StatRow label="Quote age">{age}</StatRow>
      </dl>
      <dl className="border-t pt-2 text-xs">
        <dt className="text-muted">Address of {token.symbol}</dt>
        <dd>
          <FullAddress value={token.address} />
        </dd>
        <dt className="text-muted">Your wallet</dt>
        <dd>
          <FullAddress value={account.address ?? ""} />
        </dd>
      </dl>
      <RuleList rules={review.rules} />
    </>
  );
}
