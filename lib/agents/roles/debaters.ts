import { type Briefing, lastTurnOf } from "../briefing";
import type { Prompt } from "../engine";
import { paragraphs } from "../markdown";
import { splitDetails } from "../prompt/details";
import { promptFor } from "../prompt/prompt";
import { cached } from "../prompt/sections";
import { debateSections, failedClaimsSection } from "../prompt/transcript";
import type { Role } from "../role";
import { turnByRules } from "../rules/debate";
import { type DebateSide, opponentOf } from "../rules/signal";

/**
 * Cache marks go on the last three steps: this turn's prefix ends at the last, and in fast mode the previous turn's
 * ends two earlier.
 */
const CACHED_STEPS = 3;
const READS = ["reports", "debate"] as const;

export const bull = debater(
  "bull",
  "Bull researcher",
  "Make the strongest honest case for owning this token from today's price: what drives it higher, why now, and why the risks are worth being paid for.",
);

export const bear = debater(
  "bear",
  "Bear researcher",
  "Make the strongest honest case against owning this token at today's price: how a buyer loses money, what the price already assumes, and what nobody has been able to check.",
);

function debater(side: DebateSide, title: string, brief: string): Role {
  return {
    name: side,
    title,
    stage: "debate",
    call: { tier: "quick", reads: READS, promptTokens: 1700, replyTokens: 250 },
    perform: (briefing, { write }) =>
      write({ prompt: () => prompt(briefing, side, brief), byRules: () => turnByRules(briefing, side) }),
  };
}

function prompt(briefing: Briefing, side: DebateSide, brief: string): Prompt {
  const transcript = debateSections(briefing, READS);
  const context = [
    ...cached(splitDetails(briefing).argued),
    ...cached(transcript, CACHED_STEPS),
    failedClaimsSection(briefing.earlier),
  ];
  const task = paragraphs(brief, turnBrief(briefing, side), "Speak in plain paragraphs. At most 150 words.");
  return promptFor(briefing, context, task);
}

function turnBrief(briefing: Briefing, side: DebateSide): string {
  const opponent = opponentOf(side);
  const lastTurn = lastTurnOf(briefing, opponent);
  if (!lastTurn) {
    return `This is your opening statement. The ${opponent} has not spoken, so rebut nothing. Give your two or three best points, the strongest first.`;
  }
  const fresh = lastTurnOf(briefing, side) ? "Do not repeat yourself. " : "";
  const ending =
    briefing.step.round === briefing.settings.rounds
      ? "This is your last turn: end on the one point that should decide the matter."
      : "Then add one point that you have not made yet.";
  return `Answer the ${opponent}'s last turn (${lastTurn.key}). Name its strongest point, in your own words, and meet it with evidence, or concede it and say why your case survives. If one of its claims failed the audit, say so. ${fresh}${ending}`;
}
