import { costOf, type Prices } from "./model-prices";
import type { ModelChoice } from "./settings";

/** Tokens for a full dossier, with replies as long as the prompts ask for. */
const SIZES = { briefing: 1700, slice: 1000, report: 350, turn: 250, decision: 400, voice: 170 };

/** An allowance for each call's reasoning, which is billed as output. */
const REASONING = { quick: 300, deep: 1200 };

export interface Estimate {
  calls: number;
  tokens: number;
  /** Null when either model's price is unknown. */
  costUsd: number | null;
}

/** What a run is likely to use, counting no cache hit, no second attempt and no research. */
export function estimateRun(
  { rounds, analysts }: { rounds: number; analysts: number },
  models: ModelChoice,
  prices: Prices,
): Estimate {
  const { briefing, slice, report, turn, decision, voice } = SIZES;
  const debate = (turns: number): number => briefing + analysts * report + turns * turn;
  const order = briefing + 2 * decision;
  const calls = [
    ...Array.from({ length: analysts }, () => call("quick", briefing / 2 + slice, report)),
    ...Array.from({ length: 2 * rounds }, (_, turns) => call("quick", debate(turns), turn)),
    call("deep", debate(2 * rounds) + slice, decision),
    call("quick", order, decision),
    ...Array.from({ length: 3 }, () => call("quick", order, voice)),
    call("deep", order + 3 * voice, decision),
  ];
  const costs = calls.map(({ tier, ...tokens }) => costOf(prices[models[tier]], tokens));
  return {
    calls: calls.length,
    tokens: calls.reduce((sum, { input, output }) => sum + input + output, 0),
    costUsd: costs.includes(null) ? null : costs.reduce<number>((sum, cost) => sum + (cost ?? 0), 0),
  };
}

interface Call {
  tier: keyof ModelChoice;
  input: number;
  output: number;
}

function call(tier: Call["tier"], input: number, reply: number): Call {
  return { tier, input, output: reply + REASONING[tier] };
}
