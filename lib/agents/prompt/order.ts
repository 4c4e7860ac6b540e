import { type Briefing, decided } from "../briefing";
import type { Section } from "../engine";
import { bullets } from "../markdown";
import { recordSections } from "./record";
import { accountSection, cached, dossierSections } from "./sections";

/** What those who review an order read: the facts, the plan, the idea, the limits and any voices so far. */
export function orderSections(briefing: Briefing): (Section | null)[] {
  const findings = decided(briefing.earlier, "limits")
    .sizing.results.filter(({ status }) => status !== "passed" && status !== "not_applied")
    .map(({ label, status, detail }) => `${label} (${status}): ${detail}`);
  const facts = dossierSections(briefing.dossier);
  return [
    // The voices read the facts from the cache that the debate wrote. Nothing else shares a model and a schema.
    ...(briefing.step.stage === "risk" ? cached(facts) : facts),
    ...recordSections(briefing.earlier, ["plan", "idea", "risk"]),
    accountSection(briefing.evidence),
    findings.length > 0
      ? {
          text: `# What the limits found\nThese lines have no keys, so refer to them without their figures.\n${bullets(findings)}`,
        }
      : null,
  ];
}
