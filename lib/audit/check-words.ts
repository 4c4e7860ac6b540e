import type { Fact } from "@/lib/core/evidence";
import { contextOf, pattern } from "./context";
import { answerAt, impliedAt } from "./flags";
import { isNumeric, type NumericFact } from "./match-fact";
import { findQuotations, locateQuotation } from "./match-source";
import { mismatch } from "./notes";
import { type Finding, homesOf, type Sentence } from "./sentence";
import { type Span, spanOf } from "./spans";
import { baseKey, namedIn } from "./subjects";
import { NEGATION } from "./wording";

/** A finding about a stretch of the sentence, whose digits are then not read again as figures. */
export type Settled = Finding & Span;

const OTHER_SPEAKER = /\b(?:bull|bear|you|your|opponent|colleague|analyst|trader|manager)\b/;

/** A quotation beside a cited source must be in it. Another speaker's words are not the source's. */
export function checkQuotations({ text, plain, citations, ...cited }: Sentence): Settled[] {
  if (cited.sources.length === 0) return [];
  const quotations = findQuotations(text);
  const homes = homesOf(quotations, citations);
  return quotations.flatMap(({ text: words, ...span }, index): Settled[] => {
    const sources = homes[index]?.sources.length ? homes[index].sources : cited.sources;
    if (sources.some((source) => locateQuotation(words, source.excerpt()).length > 0)) {
      return [{ status: "verified", ...span }];
    }
    const { clauseBefore, clauseAfter } = contextOf(plain, span);
    if (OTHER_SPEAKER.test(clauseBefore) && !/^[ .]*§/.test(clauseAfter)) return [];
    return [{ ...mismatch(`“${words}”`, [], sources), ...span }];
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

const SIDE = /\b(?:above|below|beneath|under)\b/gi;
const UNASSERTED = pattern`\b(?:${NEGATION}|if|unless|until|once|would|could|should|needs?|was|were|from|stops?|targets?|an? (?:\w+ )?(?:close|break|move|drop))\b`;

/** "The price is above its 50-day average [price, sma50]" must be so, with or without figures. */
export function checkComparisons({ plain, facts }: Sentence): Finding[] {
  const cited = (key: string | undefined): Fact[] => facts.filter((fact) => baseKey(fact) === key);
  const only = (key: string | undefined): NumericFact | undefined =>
    cited(key).length === 1 ? cited(key).find(isNumeric) : undefined;
  if (facts.length === 0) return [];

  return [...plain.matchAll(SIDE)].flatMap((match) => {
    const { before, clauseBefore, clauseAfter } = contextOf(plain, spanOf(match));
    if (UNASSERTED.test(before) || /\b(?:would|could)\b/.test(clauseAfter)) return [];
    const word = match[0].toLowerCase();
    const side = word === "above" ? 1 : -1;
    const subjectKey = namedIn(clauseBefore).at(-1);
    const objectKey = namedIn(clauseAfter.slice(0, 40))[0];

    const [subject, object] = [only(subjectKey), only(objectKey)];
    if (subject && object && subject.unit === object.unit) {
      return (subject.value - object.value) * side < 0 ? mismatch(word, [subject, object]) : [];
    }
    const gap = (subjectKey ?? "price") === "price" ? only(`close_vs_${objectKey}`) : undefined;
    return gap && gap.value * side < 0 ? mismatch(word, [gap]) : [];
  });
}
