import { z } from "zod";
import type { Plan } from "@/lib/core/runs/decisions";
import { type Briefing, findDecision } from "../briefing";
import type { Prompt } from "../engine";
import { listOf, paragraphs } from "../markdown";
import { splitDetails } from "../prompt/details";
import { promptFor } from "../prompt/prompt";
import { debateSections, failedClaimsSection } from "../prompt/transcript";
import type { Role } from "../role";
import { planByRules } from "../rules/plan";
import { listField, textField } from "./fields";

const READS = ["reports", "debate"] as const;

const BRIEF = `Judge the debate and rule for one side. Weigh evidence, not eloquence or who spoke last: check each side's points against the facts and the sources' own words, give nothing for a claim that failed the audit, and notice which points went unanswered. Evidence always conflicts, so a close call still gets a ruling; say that it was close and what tipped it. If the token is worth owning but not at this price, rule so and name the level to wait for among your reasons. The trader will act on your plan without reading the debate. Cite in every field that states a figure.`;

const IN_A_REVIEW = `The token is held: bullish means keep it and perhaps add, a poor entry means keep it and add nothing yet, and bearish means sell some or all.`;

const REVISION = `The second look has brought sources on your open questions. Rule once more. Change your ruling if they cut against it, keep it if they do not, and cite them in saying which. Leave openQuestions empty.`;

const schema = z.object({
  stance: z
    .enum(["bullish", "good_token_poor_entry", "bearish"])
    .describe(
      "The side that won. The middle one is a win for the bull, at a price that is not worth paying yet.",
    ),
  reasons: listField("Two to four cited sentences, the decisive one first.", 1, 5),
  bestFor: textField("The strongest point in the token's favour, as one cited sentence."),
  bestAgainst: textField("The strongest point against the token, as one cited sentence."),
  wrongIf: listField(
    "One to three things to watch for that would prove you wrong. Start each with If.",
    1,
    4,
  ),
  openQuestions: listField(
    "Up to three questions that a web search could answer and that could change the ruling. May be empty.",
    0,
    3,
  ),
});

export const researchManager: Role = {
  name: "research_manager",
  title: "Research manager",
  stage: "plan",
  call: { tier: "deep", reads: READS, promptTokens: 2700, replyTokens: 400 },
  awaitsChecksOf: "reports",
  async perform(briefing, { decide }) {
    const task = { schema, prompt: () => prompt(briefing), byRules: () => planByRules(briefing) };
    const { value, by } = await decide(task);
    const plan: Plan =
      value.stance === "good_token_poor_entry"
        ? { ...value, stance: "bullish", poorEntry: true }
        : { ...value, stance: value.stance };
    return { text: render(plan), decision: { kind: "plan", plan }, by };
  },
};

function prompt(briefing: Briefing): Prompt {
  const { earlier } = briefing;
  const { argued, rest } = splitDetails(briefing);
  // What the debaters did not read comes last, so that this prompt starts as theirs do.
  const context = [...argued, ...debateSections(briefing, [...READS, "plan"]), rest];
  const task = paragraphs(
    BRIEF,
    briefing.settings.review && IN_A_REVIEW,
    findDecision(earlier, "plan") && REVISION,
  );
  return promptFor(briefing, [...context, failedClaimsSection(earlier)], task);
}

function render(plan: Plan): string {
  return paragraphs(
    `**The ruling is ${plan.poorEntry ? "good token, poor entry" : plan.stance}.**`,
    listOf("Why", plan.reasons),
    `**Best point for:** ${plan.bestFor}`,
    `**Best point against:** ${plan.bestAgainst}`,
    listOf("What would prove this wrong", plan.wrongIf),
    listOf("Open questions", plan.openQuestions),
  );
}
