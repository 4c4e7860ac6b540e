import { type Level, toLevels } from "@/lib/core/chart";
import { isTradable, type Proposal } from "@/lib/core/decisions";
import { exitPrices } from "@/lib/core/headline";

/** The lines that a buy draws on the chart. */
export function exitLevels(proposal: Proposal | null, entryUsd: number | null): Level[] {
  const exits = proposal && isTradable(proposal) && exitPrices(proposal, entryUsd);
  return exits ? toLevels({ ...exits, entryUsd }) : [];
}
