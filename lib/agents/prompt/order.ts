import { type Briefing, getDecision } from "../briefing";
import type { PromptSection } from "../engine";
import { bullets } from "../markdown";
import { splitDetails } from "./details";
import { accountSection, cached, dossierSections } from "./sections";
import { citedSourcesSection, failedClaimsSection, transcriptSections } from "./transcript";

export const ORDER_STAGES = ["plan", "idea", "risk"] as const;

/** What those who review an order read: the facts, the plan, the idea, the limits and any voices so far. */
export function orderSections(briefing: Briefing): (PromptSection | null)[] {
  const results = getDecision(briefing.earlier, "limits")
    .sizing.results.filter(({ status }) => status !== "passed" && status !== "not_applied")
    .map(({ label, status, detail }) => `${label} (${status}): ${detail}`);
  return [
    // The risk voices reuse the debate's cached prefix. The portfolio manager's model and schema differ, so it
    // cannot.
    ...(briefing.step.stage === "risk"
      ? cached(splitDetails(briefing).argued)
      : dossierSections(briefing.dossier)),
    briefing.step.stage === "proposal" ? citedSourcesSection(briefing) : null,
    ...transcriptSections(briefing.earlier, ORDER_STAGES),
    failedClaimsSection(briefing.earlier),
    accountSection(briefing.evidence),
    results.length > 0
      ? {
          text: `# What the limits found\nThese lines have no keys, so refer to them without their figures.\n${bullets(results)}`,
        }
      : null,
  ];
}
