import { isFlagged } from "@/lib/core/market/evidence";
import { stepName } from "@/lib/core/runs/audit";
import type { Stage, Step } from "@/lib/core/runs/steps";
import type { Briefing } from "../briefing";
import type { Cuttable, PromptSection } from "../engine";
import { bullets } from "../markdown";
import { cuttable, shorten } from "./cut";
import { fence } from "./fence";
import { promptLine, sourcesSection } from "./sections";

/** The most failed claims that a prompt lists, so that a reply full of faults cannot fill the context. */
const MAX_LISTED = 24;

const UNCONFIRMED =
  " This flag is a guess that the fact checker has yet to read, so weigh the claim yourself.";

/** The earlier steps of `stages` in full. Of any other step, only the sources that it found. */
export function transcriptSections(earlier: readonly Step[], stages: readonly Stage[]): PromptSection[] {
  const earlyTurns = earlier.filter((step) => step.stage === "debate").slice(0, -2);
  const kindOf = (step: Step): Cuttable =>
    step.stage === "reports" ? "reports" : earlyTurns.includes(step) ? "earlyTurns" : "steps";

  return earlier.flatMap((step) =>
    [
      stages.includes(step.stage) ? cuttable(kindOf(step), (length) => stepText(step, length)) : null,
      sourcesSection(step.evidence?.sources ?? [], `Sources that the ${step.title.toLowerCase()} found`),
    ].flatMap((section) => section ?? []),
  );
}

/** The keys of facts and of sources. */
export function citedByReports(earlier: readonly Step[]): Set<string> {
  const claims = earlier.flatMap(({ stage, claims }) => (stage === "reports" ? claims : []));
  return new Set(claims.flatMap(({ cites }) => cites));
}

/** The excerpts behind the reports, so that a later role can catch an analyst's misreading. */
export function citedSourcesSection({
  dossier,
  earlier,
}: Pick<Briefing, "dossier" | "earlier">): PromptSection | null {
  const keys = citedByReports(earlier);
  const cited = dossier.sources.filter(({ key }) => keys.has(key));
  const cut = sourcesSection(cited, "Sources that the reports cite")?.cut;
  return cut ? cuttable("citedSources", (length) => (length > 0 ? cut.to(length) : "")) : null;
}

/** The reports, the sources that they cite, and then the later steps of `stages`. */
export function debateSections(
  briefing: Pick<Briefing, "dossier" | "earlier">,
  stages: readonly Stage[],
): PromptSection[] {
  const { reports = [], later = [] } = Object.groupBy(briefing.earlier, ({ stage }) =>
    stage === "reports" ? "reports" : "later",
  );
  return [
    transcriptSections(reports, stages),
    citedSourcesSection(briefing) ?? [],
    transcriptSections(later, stages),
  ].flat();
}

function stepText(step: Step, length: number): string {
  return length === 0 ? "" : `# ${stepName(step)}\n${fence(step.key, shorten(step.text, length))}`;
}

/**
 * It stands apart from the steps, and after them, because verdicts arrive at any time and must not change a cached
 * prefix. Every step gets its first failure listed before any gets a second.
 */
export function failedClaimsSection(earlier: readonly Step[]): PromptSection | null {
  const failed = earlier.toReversed().flatMap(({ key, claims }) =>
    claims.filter(isFlagged).map(({ text, note, status, uncertain, check }, rank) => ({
      rank,
      line: `${key}: ${promptLine(text)} (${promptLine(note ?? status)}${uncertain && check?.pending ? UNCONFIRMED : ""})`,
    })),
  );
  if (failed.length === 0) return null;
  const lines = failed
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MAX_LISTED)
    .map(({ line }) => line);
  const rest =
    failed.length > lines.length ? `\n${failed.length - lines.length} more failed and are not listed.` : "";
  return cuttable(
    "flagged",
    (length) =>
      `# These claims failed the audit\n${fence("flagged", shorten(bullets(lines), length))}${rest}`,
  );
}
