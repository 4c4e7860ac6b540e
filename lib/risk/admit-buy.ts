import { ParleyError } from "@/lib/core/errors";
import { formatUsd } from "@/lib/core/format";
import { resultsWith, type Sizing } from "@/lib/core/limits";

export interface Admission {
  sizeUsd: number;
  /** What the user must accept first. They quote no live figure, so they read the same when asked again. */
  warnings: string[];
}

/** Rules on a buy at approval. Limits cut the desk's size, but only warn about one that the user chose. */
export function admitBuy(sizing: Sizing, sizedByUser: boolean): Admission {
  const blocks = resultsWith(sizing, "blocked");
  const { sizeUsd, requestedUsd } = sizing;
  if (blocks.length > 0 || !sizeUsd || !requestedUsd) {
    throw new ParleyError(
      "blocked",
      ["This buy is blocked.", ...blocks.map(({ detail }) => detail)].join(" "),
    );
  }

  const unknowns = resultsWith(sizing, "unknown").map(({ detail }) => detail);
  if (!sizedByUser) return { sizeUsd, warnings: unknowns };

  const exceeded = resultsWith(sizing, "clamped");
  if (exceeded.some(({ id }) => id === "cash")) {
    throw new ParleyError(
      "insufficient_funds",
      `The account does not have ${formatUsd(requestedUsd)} of cash to spend.`,
    );
  }
  const overrides = exceeded.map(({ label }) => `${formatUsd(requestedUsd)} is past the limit "${label}".`);
  return { sizeUsd: requestedUsd, warnings: [...unknowns, ...overrides] };
}
