import { formatPct } from "@/lib/core/format";
import { type Briefing, findDecision } from "../briefing";
import type { Prompt } from "../engine";
import { paragraphs } from "../markdown";
import { promptFor } from "../prompt/prompt";
import { accountSection, dossierSections } from "../prompt/sections";
import { failedClaimsSection, transcriptSections } from "../prompt/transcript";
import type { Role } from "../role";
import { ideaByRules } from "../rules/idea";
import { ideaFaults, ideaFields, toIdea } from "./idea-reply";
import { renderIdea } from "./idea-text";

const READS = ["plan", "idea"] as const;

const BRIEF = `Turn the research manager's ruling into one trade plan. A bullish ruling calls for a BUY, a poor entry for a BUY that waits for a level, and a bearish one for a SELL, which with nothing held means stay out. Depart from the ruling only for a fact that you can cite. Doubt belongs in a smaller size and a lower confidence.

For a BUY, place the stop first: outside the token's usual daily range, where the plan would be proved wrong. Size so that the stop costs a loss that the account can shrug off, counting what is already held, and allowing for a worse exit if the stop is only an alert. Set targets that pay for the risk and the round trip, and that the token could reach within your horizon. With a starter, the level that you add at must lie between the stop and the first target. Only the fields are carried out, so promise nothing in words that they do not hold. Code applies the desk's limits after you.`;

const REVISION = `The second look has brought new sources since your first idea, and the research manager has ruled again. Revise your idea once: change what they change, keep what they do not, and cite them in saying which.`;

export const trader: Role = {
  name: "trader",
  title: "Trader",
  stage: "idea",
  call: { tier: "quick", reads: READS, promptTokens: 2100, replyTokens: 400 },
  async perform(briefing, { decide }) {
    const { account, dossier, earlier } = briefing;
    const { facts } = dossier;
    const poorEntry = findDecision(earlier, "plan")?.plan.poorEntry;
    const { value, by } = await decide({
      schema: ideaFields,
      faults: (reply) => ideaFaults(reply, { facts, account, poorEntry }),
      prompt: () => traderPrompt(briefing, BRIEF),
      byRules: () => ideaByRules(briefing),
    });
    const idea = toIdea(value, facts);
    return { text: renderIdea(idea, account.holdsToken), decision: { kind: "idea", idea }, by };
  },
};

export function traderPrompt(briefing: Briefing, brief: string): Prompt {
  const { dossier, earlier, account, settings } = briefing;
  const { maxPositionPct, maxLossAtStopPct } = settings.limits;
  const context = [...dossierSections(dossier), ...transcriptSections(earlier, READS)];
  return promptFor(
    briefing,
    [...context, failedClaimsSection(earlier), accountSection(briefing.evidence)],
    paragraphs(
      brief,
      `The account holds ${account.holdsToken ? "some" : "none"} of this token. The desk allows ${formatPct(maxPositionPct)} of equity in one token, and a loss of ${formatPct(maxLossAtStopPct)} of equity at the stop.`,
      findDecision(earlier, "idea") && REVISION,
    ),
  );
}
