import { contextOf } from "./context";
import { answerAt, impliedAt } from "./flags";
import { findQuotations, locateQuotation } from "./match-source";
import { mismatch } from "./notes";
import { type Finding, homesOf, type Sentence } from "./sentence";
import type { Span } from "./spans";

/** A finding about a stretch of the sentence, whose digits are then not read again as figures. */
export type Settled = Finding & Span;

const OTHER_SPEAKER = /\b(?:bull|bear|you|your|opponent|colleague|analyst|trader|manager)\b/;

/** A quotation beside a cited source must be in it. Another speaker's words are not the source's. */
export function checkQuotations({ text, plain, citations, ...cited }: Sentence): Settled[] {
  if (cited.texts.length === 0) return [];
  const quotations = findQuotations(text);
  const homes = homesOf(quotations, citations);
  return quotations.flatMap(({ text: words, ...span }, index): Settled[] => {
    const texts = homes[index]?.texts.length ? homes[index].texts : cited.texts;
    if (texts.some(({ excerpt }) => locateQuotation(words, excerpt()).length > 0)) {
      return [{ status: "verified", ...span }];
    }
    const { clauseBefore, clauseAfter } = contextOf(plain, span);
    if (OTHER_SPEAKER.test(clauseBefore) && !/^[ .]*§/.test(clauseAfter)) return [];
    return [{ ...mismatch(`“${words}”`, [], texts), ...span }];
  });
}

/** A text fact is verified by being repeated. Code cannot tell that other words contradict it. */
export function checkTextFacts({ text, facts }: Sentence): Settled[] {
  return facts.flatMap(({ value }) => {
    const start = typeof value === "string" && value !== "" ? text.indexOf(value) : -1;
    return start < 0 ? [] : { status: "verified", start, end: start + String(value).length };
  });
}

/** Only an outright yes or no verifies a flag. Other wording can only be caught out. */
export function checkFlags({ plain, citations }: Sentence): Finding[] {
  return citations.flatMap((citation) => {
    const flags = citation.facts.filter((fact) => typeof fact.value === "boolean");
    return flags.flatMap((fact): Finding[] => {
      const context = contextOf(plain, citation);
      const answer = flags.length === 1 ? answerAt(context) : null;
      if ((answer ?? impliedAt(context, fact)) === !fact.value)
        return [mismatch(fact.value ? "no" : "yes", [fact])];
      return answer === null ? [] : [{ status: "verified" }];
    });
  });
}
