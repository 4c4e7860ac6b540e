import type { ReactNode } from "react";
import { formatPct } from "@/lib/core/format";
import type { Quote, Side } from "@/lib/core/trades";
import { Checkbox, Field } from "../ui/field";
import { Notice } from "../ui/notice";

const WARN_PCT = 1;
const ASK_PCT = 5;
const TYPE_PCT = 10;

/** The worse of the venue's own figure and the loss against an independent price. Without that price it is unknown. */
export function impactOf({ review, costs: { valueLossPct } }: Quote): number | null {
  const venuePct = review.priceImpactPct ?? 0;
  if (valueLossPct === null) return venuePct >= ASK_PCT ? venuePct : null;
  return Math.max(venuePct, valueLossPct, 0);
}

/** A missing price never holds up a sell, so there it only warns. */
export function needsConsent(impactPct: number | null, side: Side): boolean {
  return impactPct === null ? side === "BUY" : impactPct >= ASK_PCT;
}

export function ImpactCheck({
  impactPct,
  side,
  onConsent,
}: {
  side: Side;
  impactPct: number | null;
  onConsent(given: boolean): void;
}): ReactNode {
  if (impactPct !== null && impactPct < WARN_PCT) return null;
  const loss =
    impactPct === null
      ? "There is no independent price to compare this quote with."
      : `This swap loses about ${formatPct(impactPct)} of its value to price impact and pool fees.`;

  if (!needsConsent(impactPct, side)) return <Notice tone="warn">{loss}</Notice>;
  if (impactPct === null || impactPct < TYPE_PCT) {
    return <Checkbox onChange={({ target }) => onConsent(target.checked)}>{loss} I accept that.</Checkbox>;
  }
  return (
    <>
      <Notice tone="down">{loss}</Notice>
      <Field label="Type “accept” to go on">
        <input
          className="control"
          autoComplete="off"
          onChange={({ target }) => onConsent(target.value.trim().toLowerCase() === "accept")}
        />
      </Field>
    </>
  );
}
