import { MARK } from "./context";
import { type Figure, findFigures } from "./figures";
import { findDecades, findFractions } from "./loose-figures";
import { sharesUnit } from "./match-fact";
import type { Sentence } from "./sentence";
import { blankSpans, type Span } from "./spans";
import { isIndex, subjectOf } from "./subjects";
import { readStatement, type Statement, withoutRange } from "./wording";

const SHARE = /^(?:top10_share|creator_share|votes_up|posts_bullish|locked_liquidity)$/;
const HAS_AN_AGE = /\b(?:pool|pair|token|coin|meme|project|protocol|contract|it)\b/;

/** The figures of a sentence that claim a value, outside the `settled` spans. */
export function statementsOf(sentence: Sentence, settled: readonly Span[]): Statement[] {
  const text = blankSpans(sentence.plain, settled, " ");
  const read = (figure: Figure): Statement => readStatement(sentence.plain, figure);
  const exact = findFigures(text)
    .map(read)
    .map((statement) => (isTwoFacts(statement, sentence) ? withoutRange(statement) : statement))
    .filter((statement) => {
      if (statement.unit === "days") return !isPeriod(statement, sentence);
      if (countsTheEvidence(statement, sentence)) return false;
      return (
        !statement.isBareWord || isCitedCount(statement, sentence) || isCountedBySource(statement, sentence)
      );
    });
  const loose = [
    ...findFractions(text)
      .map(read)
      .filter((fraction) => givesShare(fraction, sentence)),
    ...findDecades(text)
      .map(read)
      .filter((decade) => givesIndex(decade, sentence)),
  ];
  return [...exact, ...loose].sort((a, b) => a.start - b.start);
}

/** A fraction is a figure where it alone stands for a cited share, or where a cited source has one too. */
function givesShare(fraction: Statement, { citations }: Sentence): boolean {
  const { start, direction, clauseBefore, clauseAfter } = fraction;
  const home = citations.find((citation) => citation.start > start);
  const isAlone = /^[^%]*§/.test(`${clauseBefore.split(MARK).at(-1)}${clauseAfter}`);
  if (!home || !isAlone || /^ (?:of )?(?:that|those|these|them)\b/.test(clauseAfter)) return false;
  if (home.facts.some(({ key }) => SHARE.test(key) || (key.startsWith("drawdown") && direction < 0)))
    return true;
  const isFraction = ({ unit, isBareWord }: Statement): boolean => unit === "pct" && isBareWord;
  return (
    clauseAfter.startsWith(" of ") && home.texts.some(({ excerpt }) => excerpt().statements.some(isFraction))
  );
}

/** "RSI is in the mid-60s [rsi14]". */
function givesIndex({ clauseAfter }: Statement, { facts }: Sentence): boolean {
  return clauseAfter.startsWith(` ${MARK}`) && facts.some(isIndex);
}

/** "1,120 to 3,940 [buys_24h, sells_24h]" gives two facts, and not a range that holds one. */
function isTwoFacts(statement: Statement, { facts }: Sentence): boolean {
  return statement.pairing !== undefined && facts.filter((fact) => sharesUnit(statement, fact)).length > 1;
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
  if (citesAge) return /(?:\b(?:in|over|within)|,) $/.test(before) && !after.startsWith(" §");
  const isTimed = sentence.texts.some(({ excerpt }) =>
    excerpt().statements.some(({ unit }) => unit === "days"),
  );
  return sentence.facts.length > 0 || !isTimed;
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

/** "Five exchanges" is a figure where a cited source also counts exchanges. */
function isCountedBySource(statement: Statement, { texts }: Sentence): boolean {
  const nounsOf = ({ clauseAfter }: Statement): string[] =>
    (/^(?: [a-z]{4,}){0,2}/.exec(clauseAfter)?.[0] ?? "")
      .split(" ")
      .slice(1)
      .map((word) => word.replace(/s$/, ""));
  const nouns = nounsOf(statement);
  const countsThem = (found: Statement): boolean =>
    (found.unit === "times" && statement.unit === "times") ||
    nounsOf(found).some((noun) => nouns.includes(noun));
  return (
    !(statement.isBareWord && statement.size === 1) &&
    texts.some(({ excerpt }) => excerpt().statements.some(countsThem))
  );
}
