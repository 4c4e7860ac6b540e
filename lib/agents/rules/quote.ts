import type { Source } from "@/lib/core/evidence";
import { passesAudit } from "../relay";

const MAX_WORDS = 32;
const MIN_WORDS = 4;

/** The opening words of a text, up to its first full stop or to anything that Markdown could act on. */
const OPENING = /^(?:[\p{L}\p{N} ,;'’%$&()+–-]|\.(?=\d)|:(?= ))+/u;

/** A source's opening words, verbatim and cited, as a sentence. The rules quote prose and never score it. */
export function quote(source: Source): string {
  const site = URL.parse(source.url)?.hostname.replace(/^www\./, "");
  const words = OPENING.exec(source.excerpt.trim())?.[0].trim().split(" ") ?? [];
  const opening = words
    .slice(0, MAX_WORDS)
    .join(" ")
    .replace(/[ ,;(–-]+$/, "");
  const speakers = words.length >= MIN_WORDS ? [site && `From ${site}`, "From a source"] : [];
  const evidence = { facts: [], sources: [source], gaps: [] };
  return (
    speakers
      .flatMap((speaker) => (speaker ? `${speaker}: “${opening}” [${source.key}].` : []))
      .find((sentence) => passesAudit(sentence, evidence)) ?? `A source is on file to read [${source.key}].`
  );
}
