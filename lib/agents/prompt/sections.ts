import { type Dossier, type Fact, type Gap, isFlagged, type RunMode, type Source } from "@/lib/core/evidence";
import { formatFact } from "@/lib/core/format";
import type { Stage, Step } from "@/lib/core/steps";
import { plainLine } from "@/lib/core/text";
import type { Briefing } from "../briefing";
import { bullets, paragraphs, sentences } from "../markdown";
import { fence } from "./fence";

const MAX_NAME_LENGTH = 80;
const MAX_LINE_LENGTH = 300;
const MAX_EXCERPT_LENGTH = 1200;

const MODES: Record<RunMode, string> = {
  live: "This is a live run.",
  past: "This run is set in the past. Reason as of that moment and use nothing you know of what came after. Liquidity and safety cannot be known for it, so judge the trade without them.",
  file: "This run reads a price file. Liquidity, safety and news cannot be known for it, so judge the trade on price and volume.",
};

const PRACTICE = "The token and its evidence are simulated, for practice. Judge them as if they were real.";

const line = (text: string): string => plainLine(text, MAX_LINE_LENGTH);

function section(heading: string, name: string, lines: readonly string[]): string | null {
  return lines.length > 0 ? `# ${heading}\n${fence(name, lines.join("\n"))}` : null;
}

export function tokenSection({ token, mode, asOf }: Dossier): string {
  const { symbol, name, chain, address } = token;
  const identity = Object.entries({ symbol, name, chain, address }).map(
    ([field, value]) => `${field}: ${plainLine(value, MAX_NAME_LENGTH)}`,
  );
  const setting = sentences(`The evidence is as of ${asOf}.`, MODES[mode], chain === "practice" && PRACTICE);
  return `${section("Token", "token", identity)}\n${setting}`;
}

export function factsSection(facts: readonly Fact[], heading = "Facts"): string | null {
  const lines = facts.map((fact) => `[${fact.key}] ${line(`${fact.label}: ${formatFact(fact)}`)}`);
  return section(heading, "facts", lines);
}

export function gapsSection(gaps: readonly Gap[]): string | null {
  const lines = gaps.map((gap) => `- ${line(gap.reason)}`);
  return section("Gaps", "gaps", lines);
}

export function sourcesSection(sources: readonly Source[], heading = "Sources"): string | null {
  const lines = sources.map(
    (source) => `${byline(source)}\n${plainLine(source.excerpt, MAX_EXCERPT_LENGTH)}`,
  );
  return section(heading, "sources", lines);
}

/** What every role after the analysts starts from. The reports stand in for the sources' text. */
export function dossierSections({ facts, sources, gaps }: Dossier): (string | null)[] {
  return [
    factsSection(facts.filter((fact) => fact.topic !== "account")),
    section("Sources that the analysts read", "sources", sources.map(byline)),
    gapsSection(gaps),
  ];
}

export function accountSection({ evidence }: Briefing): string | null {
  const facts = evidence.facts.filter((fact) => fact.topic === "account");
  return factsSection(facts, "Account");
}

/** The earlier steps of `stages` in full. Of any other step, only the claims that failed the audit. */
export function recordSections({ earlier }: Briefing, stages: readonly Stage[]): string[] {
  return earlier.flatMap((step) => {
    const body = paragraphs(
      stages.includes(step.stage) && fence(step.key, step.text),
      sourcesSection(step.evidence?.sources ?? [], "Sources that it found"),
      auditNote(step),
    );
    return body ? `# ${step.title}${step.round ? `, round ${step.round}` : ""}\n${body}` : [];
  });
}

function auditNote({ claims }: Step): string | null {
  const failed = claims
    .filter(isFlagged)
    .map((claim) => `${line(claim.text)} (${claim.note ?? claim.status})`);
  return failed.length > 0 ? `These claims failed the audit:\n${fence("flagged", bullets(failed))}` : null;
}

function byline({ key, title, url, time }: Source): string {
  const origin = [URL.parse(url)?.hostname, time?.slice(0, 10) ?? "undated"].filter(Boolean).join(", ");
  return `[${key}] ${line(title)} (${origin})`;
}
