import { z } from "zod";
import { floorToCents } from "@/lib/core/amounts";
import { formatNumber, formatPct } from "@/lib/core/format";
import { numberFact } from "@/lib/core/market/facts";
import { isTradable, type Proposal, type TradeIdea, tradePlanOf } from "@/lib/core/runs/decisions";
import { toReview } from "@/lib/core/runs/review";
import { plainLine } from "@/lib/core/text";
import { isBlocked, type Sizing } from "@/lib/core/trading/limits";
import { MAX_CONDITION_LENGTH, planFaults } from "@/lib/core/trading/plan-faults";
import type { Condition } from "@/lib/core/trading/trade-plan";
import { type Briefing, getDecision } from "../briefing";
import type { Prompt } from "../engine";
import { paragraphs, sentences } from "../markdown";
import { ORDER_STAGES, orderSections } from "../prompt/order";
import { promptFor } from "../prompt/prompt";
import type { Role, RoleOutput } from "../role";
import { rulingByRules } from "../rules/ruling";
import { confidenceField, textField } from "./fields";
import { reviewOrder } from "./idea-text";

/** Keeping less of the order than this is really a rejection, or a fraction written in place of a percentage. */
const MIN_KEPT_SHARE = 0.1;

const BRIEF = `You have the desk's last word before its owner sees the proposal. Check that the case rests on claims that passed the audit, then weigh the three risk voices by their evidence, not by counting them. Approve an order whose edge pays for its risk. Cut it when the idea is sound and the size is not. Reject it when the case fails, and name the flaw. You may tighten a stop that is wider than the case needs. You cannot grow the order, widen its stop or change anything else.`;

const REVIEW = `This is a review. APPROVE also accepts the trader's move of the stop, if any, and its new conditions. REJECT keeps the position and its stop as they are. Tell the owner whether the thesis still stands.`;

const fields = z.object({
  verdict: z.enum(["APPROVE", "REJECT"]),
  sizePct: z
    .number()
    .nullable()
    .describe(
      "Null to leave the order's size alone. To cut it, the smaller size, in percent of what the order is a share of: 3 means 3%.",
    ),
  stopLossPct: z
    .number()
    .nullable()
    .describe(
      "Null to leave the stop alone. To tighten it, the smaller distance below the fill: 6 means 6%.",
    ),
  confidence: confidenceField("The chance that the trader's call proves right within its horizon."),
  rationale: textField(
    "Two to four cited sentences for the owner: why this verdict, and the main risk that remains.",
  ),
});

type Ruling = z.infer<typeof fields>;

export const portfolioManager: Role = {
  name: "portfolio_manager",
  title: "Portfolio manager",
  stage: "proposal",
  call: { tier: "deep", reads: ORDER_STAGES, promptTokens: 1700, replyTokens: 400 },
  async perform(briefing, { decide }) {
    const { idea } = getDecision(briefing.earlier, "idea");
    const { sizing } = getDecision(briefing.earlier, "limits");
    const { value, by } = await decide({
      schema: fields,
      faults: (ruling) => faultsOf(ruling, idea, sizing),
      prompt: () => prompt(briefing),
      byRules: () => rulingByRules(briefing),
    });
    return { ...outputOf(withReview(propose(briefing, value), briefing), idea), by };
  },
  withoutPrice: ({ account }) => outputOf(noTrade(account.holdsToken)),
};

function prompt(briefing: Briefing): Prompt {
  const { action, review } = getDecision(briefing.earlier, "idea").idea;
  const { sizing } = getDecision(briefing.earlier, "limits");
  const base = action === "BUY" ? "equity" : "the position";
  const order = isBlocked(sizing)
    ? "The limits have blocked this buy, so your verdict is REJECT. Tell the owner why."
    : sizing.sizePct > 0
      ? `The order before you is a ${action} of ${formatNumber(sizing.sizePct)}% of ${base}.`
      : "There is no order to place. APPROVE if doing nothing is right, REJECT if the trader's reasoning fails.";
  return promptFor(briefing, orderSections(briefing), paragraphs(BRIEF, order, review && REVIEW));
}

function faultsOf(ruling: Ruling, idea: TradeIdea, sizing: Sizing): string[] {
  const { verdict, sizePct, confidence } = ruling;
  if (verdict === "REJECT" || sizing.sizePct === 0) return [];
  const least = sizing.sizePct * MIN_KEPT_SHARE;
  const plan = tradePlanOf({ ...idea, stopLossPct: tighterStop(idea, ruling) });
  return [
    (plan ? planFaults(plan) : []).map(
      ({ message }) => `stopLossPct must be null or wider, since only the stop is yours to move (${message})`,
    ),
    confidence === 0 ? "an approved order needs a confidence above 0" : [],
    sizePct !== null && sizePct < least
      ? `an approved order needs sizePct null, or from ${formatNumber(least)} to ${formatNumber(sizing.sizePct)} percent (5 means 5%), not ${sizePct}`
      : [],
  ].flat();
}

/** Code has the last word: whatever the ruling says, the order never risks more than the limits allowed. */
function propose({ earlier, dossier }: Briefing, ruling: Ruling): Proposal {
  const { bestFor, bestAgainst, stance, wrongIf } = getDecision(earlier, "plan").plan;
  const { idea } = getDecision(earlier, "idea");
  const { sizing } = getDecision(earlier, "limits");
  const overruled = isBlocked(sizing) && ruling.verdict === "APPROVE";
  const verdict = overruled ? "REJECT" : ruling.verdict;
  return {
    ...idea,
    ...(verdict === "APPROVE" ? cut(sizing, ruling.sizePct) : { sizePct: 0, sizeUsd: 0 }),
    ...(verdict === "APPROVE" && sizing.sizePct > 0 && { stopLossPct: tighterStop(idea, ruling) }),
    // A buy whose trader named no conditions is still held on the research manager's.
    ...(idea.action === "BUY" &&
      stance === "bullish" &&
      !idea.invalidation?.length && { invalidation: wrongIf.map(toCondition) }),
    verdict,
    confidence: ruling.confidence,
    rationale: sentences(
      overruled &&
        "The limits block this buy, which overrules the manager's approval. The manager had written:",
      ruling.rationale,
    ),
    priceUsd: numberFact(dossier.facts, "price"),
    ...(dossier.quote && dossier.quote !== "USD" && { quote: dossier.quote }),
    bestFor,
    bestAgainst,
    sizing,
  };
}

/** A review's call follows from what is left of the trader's idea. If nothing is, the position is kept as it is. */
function withReview(proposal: Proposal, { dossier }: Briefing): Proposal {
  const { review, verdict } = proposal;
  if (!review) return proposal;
  if (verdict === "REJECT") return { ...proposal, invalidation: [], review: toReview(proposal, null) };
  // A lower stop met the loss limit for what the whole trim would have left, and a smaller trim leaves more.
  const isLower = (review.newStopUsd ?? 0) < (numberFact(dossier.facts, "current_stop") ?? 0);
  const isCut = proposal.sizePct < proposal.sizing.sizePct;
  return { ...proposal, review: toReview(proposal, isLower && isCut ? null : review.newStopUsd) };
}

function tighterStop({ stopLossPct }: TradeIdea, ruling: Ruling): number | null {
  return stopLossPct && Math.min(stopLossPct, ruling.stopLossPct ?? stopLossPct);
}

function toCondition(text: string): Condition {
  return { text: plainLine(text, MAX_CONDITION_LENGTH), test: null };
}

function cut({ sizePct, sizeUsd }: Sizing, toPct: number | null): Pick<Proposal, "sizePct" | "sizeUsd"> {
  if (toPct === null || toPct >= sizePct || sizePct === 0) return { sizePct, sizeUsd };
  if (sizeUsd === null) return { sizePct: toPct, sizeUsd };
  return { sizePct: toPct, sizeUsd: Math.min(sizeUsd, floorToCents((sizeUsd * toPct) / sizePct)) };
}

function noTrade(holdsToken: boolean): Proposal {
  const detail = "No vendor gave a price.";
  return {
    action: "HOLD",
    verdict: "REJECT",
    sizePct: 0,
    sizeUsd: 0,
    confidence: 0,
    entry: null,
    stopLossPct: null,
    stopRule: null,
    takeProfitPct: null,
    targets: [],
    invalidation: [],
    horizonDays: 1,
    rationale: sentences(
      detail,
      "The desk could not judge this token and proposes no trade. That is not advice to hold it.",
      holdsToken && "You can still sell what you hold: selling needs no price and no debate.",
    ),
    priceUsd: null,
    bestFor: "No case was heard for it.",
    bestAgainst: detail,
    sizing: {
      requestedUsd: 0,
      sizeUsd: 0,
      sizePct: 0,
      results: [{ id: "price", label: "Price is known", status: "blocked", detail }],
    },
  };
}

function outputOf(proposal: Proposal, idea: TradeIdea = proposal): RoleOutput {
  const { stopLossPct } = proposal;
  const tightened =
    stopLossPct !== null &&
    stopLossPct !== idea.stopLossPct &&
    `I would tighten the stop to ${formatPct(stopLossPct)} below the fill.`;
  return {
    text: paragraphs(`**${headline(proposal)}**`, tightened, proposal.rationale),
    decision: { kind: "proposal", proposal },
  };
}

function headline(proposal: Proposal): string {
  const { action, verdict, sizePct, sizing, review } = proposal;
  if (review && review.call !== "add")
    return `${verdict === "REJECT" ? "Rejected" : "Approved"}: ${reviewOrder(review, sizePct)}`;
  if (verdict === "REJECT") return "Rejected: no trade.";
  if (!isTradable(proposal)) return "Agreed: no trade.";
  const order =
    action === "BUY"
      ? `buy with ${formatPct(sizePct)} of equity`
      : `sell ${formatPct(sizePct)} of the position`;
  return `Approved${sizePct < sizing.sizePct ? " at a smaller size" : ""}: I would ${order}.`;
}
