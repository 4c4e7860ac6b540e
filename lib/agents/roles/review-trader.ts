import { toReview } from "@/lib/core/runs/review";
import { findDecision } from "../briefing";
import type { Role } from "../role";
import { reviewByRules } from "../rules/review";
import { ideaFaults, toIdea } from "./idea-reply";
import { renderIdea } from "./idea-text";
import { newStop, reviewFaults, reviewFields } from "./review-reply";
import { trader, traderPrompt } from "./trader";

const BRIEF = `Decide what to do with the position, as if it were offered to you at today's price: what it cost is no reason to keep it or to sell it. If it has a thesis, say whether that still stands, and judge each of its conditions that code has not tested. Then make one call:
- Keep it: HOLD.
- Move the stop: HOLD, with newStopPct or stopToBreakEven. A position with no stop should get one. Lowering a stop needs a cited reason, and the owner's consent.
- Trim it: SELL a share. You may move the stop of the rest too.
- Exit: SELL 100.
- Add to it: BUY, with a whole plan. Its stop and targets become the whole position's. Never add only because the price has fallen.

Unless you exit, give the conditions that would prove you wrong from here, which replace the old ones, and set horizonDays to the next review. Only the fields are carried out, so promise nothing in words that they do not hold.`;

/** Takes the trader's place in a review of a held position. */
export const reviewTrader: Role = {
  ...trader,
  async perform(briefing, tools) {
    const { account, dossier, earlier } = briefing;
    // The position was sold before the run read it, so only the token is left to judge.
    if (!account.holdsToken) return trader.perform(briefing, tools);
    const { facts } = dossier;
    const poorEntry = findDecision(earlier, "plan")?.plan.poorEntry;
    const { value, by } = await tools.decide({
      schema: reviewFields,
      faults: (reply) => [
        ...ideaFaults(reply, { facts, account, poorEntry }),
        ...reviewFaults(reply, briefing),
      ],
      prompt: () => traderPrompt(briefing, BRIEF),
      byRules: () => reviewByRules(briefing),
    });
    const order = toIdea(value, facts);
    const idea = { ...order, review: toReview(order, newStop(value, facts)) };
    return { text: renderIdea(idea, true), decision: { kind: "idea", idea }, by };
  },
};
