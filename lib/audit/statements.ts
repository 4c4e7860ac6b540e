import { MARK } from "./context";
import { findFigures } from "./figures";
import { looseStatementsOf } from "./loose-statements";
import { sharesUnit } from "./match-fact";
import type { Sentence } from "./sentence";
import { blankSpans, type Span } from "./spans";
import { subjectOf } from "./subjects";
import { readStatement, type Statement, withoutRange } from "./wording";

const OWN_POINTS =
  /^(?: [\w-]+){0,2} (?:things|reasons|points|risks|concerns|catalysts|positives|negatives|problems|flags|signs|facts|sources|stories|reports|headlines|articles|items|posts|posters|pages|ways|sides)\b|^ of\b/;
const MARK_NOUN =
  /^[ -](?:\w+ )?(?:mark|level|line|threshold|barrier|handle|area|zone|support|resistance|floor)\b/;
const HAS_AN_AGE = /\b(?:pool|pair|token|coin|meme|project|protocol|contract|it)\b/;

/** The figures of a sentence that claim a value, outside the `settled` spans. */
export function statementsOf(sentence: Sentence, settled: readonly Span[]): Statement[] {
  const text = blankSpans(sentence.plain, settled, " ");
  const exact = findFigures(text)
    .map((figure) => readStatement(sentence.plain, figure))
    .map((statement) => (isTwoFacts(statement, sentence) ? withoutRange(statement) : statement))
    .map((statement): Statement => (namesFact(statement) ? { ...statement, bound: 0 } : statement))
    .filter((statement) => {
      if (statement.unit === "days") return !isPeriod(statement, sentence);
      if (countsTheEvidence(statement, sentence)) return false;
      return (
        !statement.isBareWord || isCitedCount(statement, sentence) || isCountedBySource(statement, sentence)
      );
    });
  return [...exact, ...looseStatementsOf(text, sentence)].sort((a, b) => a.start - b.start);
}

/** "1,120 to 3,940 [buys_24h, sells_24h]" gives two facts, and not a range that holds one. */
function isTwoFacts(statement: Statement, { facts }: Sentence): boolean {
  return statement.pairing !== undefined && facts.filter((fact) => sharesUnit(statement, fact)).length > 1;
}

/** "Exceeds the 8% stop" gives the stop itself, where "above the $100 mark" gives a bound. */
function namesFact(statement: Statement): boolean {
  if (statement.bound === 0 || !/\b(?:the|its|our|an?) $/.test(statement.before)) return false;
  const isMark = statement.significant.length < 2 || MARK_NOUN.test(statement.clauseAfter);
  return !isMark || subjectOf(statement) !== undefined;
}

/** A length of time is a figure only as an age, or where a cited source gives one of its own. */
function isPeriod(statement: Statement, sentence: Sentence): boolean {
  const { text, before, after } = statement;
  // A story's age is worked out from its date.
  if (sentence.facts.length === 0 && sentence.texts.length > 0 && /^[ -](?:old|ago)\b/.test(after))
    return true;
  const citesAge = sentence.facts.some(({ unit }) => unit === "days");
  if (/^[ -](?:old|of (?:history|trading))\b/.test(after))
    return !citesAge && !HAS_AN_AGE.test(`${before} ${after}`);
  if (/\b(?:last|past|next|prior|previous|first) $/.test(before)) return true;

  if (/\w-[a-z]+$|\d[hdwy]$/i.test(text)) {
    return (
      !(citesAge && /^ (?:history|track|record|life)/.test(after)) && !isCountedBySource(statement, sentence)
    );
  }
  if (citesAge) return /(?:\b(?:in|over|within)|,) $/.test(before) && !/^ (?:§|ago)/.test(after);
  const isTimed = sentence.texts.some(({ excerpt }) =>
    excerpt().statements.some(({ unit }) => unit === "days"),
  );
  const isAtMarker = /^\d/.test(text) && after.startsWith(" §");
  return sentence.facts.length > 0 || !(isTimed || isAtMarker);
}

/** "Only 4 posts out of 6" counts what the speaker was given to read. */
function countsTheEvidence({ size, unit, before, after }: Statement, { facts }: Sentence): boolean {
  const isOfItems =
    /^ (?:\w+ ){0,3}(?:posts|stories|pages)\b/.test(after) || /(?:posts|stories) (?:out )?of $/.test(before);
  return isOfItems && unit === "plain" && size <= 20 && !facts.some(({ key }) => key.startsWith("news_"));
}

/** "Three sells [sells_24h]", "zero tax [buy_tax]". */
function isCitedCount(statement: Statement, { facts }: Sentence): boolean {
  const { size, before, after } = statement;
  const isCounted = facts.some(({ unit }) => unit === "count" || (unit === "pct" && size === 0));
  const isNamed = facts.some(({ key }) => /^(?:buys|sells)_/.test(key) && key === subjectOf(statement));
  return (
    isCounted &&
    size !== 1 &&
    (isNamed || /^(?: \w+)? §/.test(after)) &&
    !/\b(?:top|above|below|near|every) $/.test(before)
  );
}

/** "Five exchanges [S1]" must be in the source, unless it counts the speaker's own points. */
function isCountedBySource(statement: Statement, { citations }: Sentence): boolean {
  const { start, size, unit, isBareWord, before, clauseAfter } = statement;
  const home = citations.find((citation) => citation.start > start) ?? citations.at(-1);
  if (!home?.texts.length || (isBareWord && size < 2) || OWN_POINTS.test(clauseAfter)) return false;
  const isCounted = home.texts.some(({ excerpt }) =>
    excerpt().statements.some((found) => found.unit === unit),
  );
  const countsThings =
    /^(?: [a-z-]+){1,3}s\b/.test(clauseAfter) && !/\b(?:the|these|those|top) $/.test(before);
  return isCounted || (unit !== "days" && countsThings && clauseAfter.includes(MARK));
}
