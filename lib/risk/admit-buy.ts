import { ParleyError } from "@/lib/core/errors";
import { formatUsd } from "@/lib/core/format";
import { resultsWith, type Sizing } from "@/lib/core/limits";

export interface Admission {
  sizeUsd: number;
  /** What the user must accept first. They quote no live figure, so they read the same when asked again. */
  warnings: string[];
}

/** Rules on a buy at approval. The user can accept what is unknown or exceeded, but never a block or a lack of cash. */
export function admitBuy(sizing: Sizing): Admission {
  const blocks = resultsWith(sizing, "blocked");
  const { sizeUsd } = sizing;
  if (blocks.length > 0 || !sizeUsd) {
    throw new ParleyError(
      "blocked",
      ["This buy is blocked.", ...blocks.map(({ detail }) => detail)].join(" "),
    );
  }

  const unknowns = resultsWith(sizing, "unknown").map(({ detail }) => detail);
  const exceeded = resultsWith(sizing, "exceeded");
  if (exceeded.some(({ id }) => id === "cash")) {
    throw new ParleyError(
      "insufficient_funds",
      `The account does not have ${formatUsd(sizeUsd)} of cash to spend.`,
    );
  }
  const overrides = exceeded.map(({ label }) => `${formatUsd(sizeUsd)} is past the limit "${label}".`);
  return { sizeUsd, warnings: [...unknowns, ...overrides] };
}
