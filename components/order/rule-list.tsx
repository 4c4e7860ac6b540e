import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/lib/core/format";
import type { RuleResult } from "@/lib/core/trading/swaps";
import { LazyDisclosure } from "../ui/lazy-disclosure";

/** The check before signing, rule by rule. */
export function RuleList({
  rules,
  how = "Decoded and simulated",
}: {
  rules: RuleResult[];
  how?: string;
}): ReactNode {
  const failed = rules.filter(({ passed }) => !passed).length;
  const summary =
    failed === 0
      ? `${how}: ${plural(rules.length, "check")} passed`
      : `${failed} of ${plural(rules.length, "check")} failed`;
  return (
    <div className="-mx-4 -my-2 text-xs">
      <LazyDisclosure summary={summary} open={failed > 0}>
        <ul className="space-y-1">
          {rules.map(({ id, label, passed }) => (
            <li key={`${id} ${label}`} className="flex gap-1.5">
              {passed ? <Check className="size-4 text-up" /> : <X className="size-4 text-down" />}
              <span className="sr-only">{passed ? "Passed: " : "Failed: "}</span>
              {label}
            </li>
          ))}
        </ul>
      </LazyDisclosure>
    </div>
  );
}
