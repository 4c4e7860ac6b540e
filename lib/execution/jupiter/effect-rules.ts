import { lessBps } from "@/lib/core/amounts";
import { SOL } from "@/lib/core/chains";
import type { RuleResult } from "@/lib/core/swaps";
import { MAX_QUOTE_SHORTFALL_BPS } from "../bounds";
import { applyRules, type Rule } from "../rules";
import { formatSol, MAX_RENT } from "./caps";
import type { Effects } from "./effects";
import type { Route } from "./route";

/** `route` has passed the message rules, so its tokens and amounts are the order's. */
type Trial = Effects & { route: Route };

const RULES: Rule<Trial>[] = [
  {
    id: "outflow",
    label: "In simulation, only the input, the network fee and deposits leave your wallet",
    faults: ({ byMint, debited, route }) => [
      ...[...byMint].map(([mint, change]) => {
        const extra = -change - (mint === route.inputMint ? route.amountIn : 0n);
        const amount = mint === SOL.address ? formatSol(extra) : `${extra} base units of ${mint}`;
        return extra > 0n && `A further ${amount} would leave.`;
      }),
      ...debited.map((account) => account !== route.source && `It would draw on your account ${account}.`),
    ],
  },
  {
    id: "received",
    label: "In simulation, you receive at least the minimum",
    faults: (trial) => [
      received(trial) < trial.route.minOut &&
        `You would receive ${received(trial)} base units, not ${trial.route.minOut}.`,
    ],
  },
  {
    id: "quote",
    label: "The quote is not far below what the simulation pays",
    faults: (trial) => [
      trial.route.quotedOut < lessBps(received(trial), MAX_QUOTE_SHORTFALL_BPS) &&
        `The route pays ${received(trial)} base units but quotes ${trial.route.quotedOut}, so its minimum protects too little. If the price just moved, try again.`,
    ],
  },
  {
    id: "rent",
    label: `Deposits for your new accounts are at most ${formatSol(MAX_RENT)}`,
    faults: ({ rent }) => [rent > MAX_RENT && `They come to ${formatSol(rent)}.`],
  },
  {
    id: "control",
    label: "In simulation, no delegate or authority changes",
    faults: ({ compromised }) => compromised.map((address) => `Control of ${address} would change.`),
  },
];

export function checkEffects(effects: Effects, route: Route): RuleResult[] {
  return applyRules(RULES, { ...effects, route });
}

function received({ byMint, route }: Trial): bigint {
  return byMint.get(route.outputMint) ?? 0n;
}
