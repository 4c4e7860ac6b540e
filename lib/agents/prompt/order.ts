import { type Briefing, decided } from "../briefing";
import { bullets } from "../markdown";
import { accountSection, dossierSections, recordSections } from "./sections";

/** What those who review an order read: the facts, the plan, the idea, the limits and any voices so far. */
export function orderSections(briefing: Briefing): (string | null)[] {
  const findings = decided(briefing.earlier, "limits")
    .sizing.results.filter(({ status }) => status !== "passed" && status !== "not_applied")
    .map(({ label, status, detail }) => `${label} (${status}): ${detail}`);
  return [
    ...dossierSections(briefing.dossier),
    ...recordSections(briefing, ["plan", "idea", "risk"]),
    accountSection(briefing),
    findings.length > 0
      ? `# What the limits found\nThese lines have no keys, so refer to them without their figures.\n${bullets(findings)}`
      : null,
  ];
}
