import { findFigures } from "./figures";
import type { Sentence } from "./sentence";
import { blankSpans, type Span } from "./spans";
import { readStatement, type Statement } from "./wording";

/** The figures of a sentence that claim a value, outside the `settled` spans. */
export function statementsOf(sentence: Sentence, settled: readonly Span[]): Statement[] {
  return findFigures(blankSpans(sentence.plain, settled, " "))
    .map((figure) => readStatement(sentence.plain, figure))
    .filter((statement) => {
      if (statement.unit === "days") return !isPeriod(statement, sentence);
      return (
        !statement.isBareWord || isCitedCount(statement, sentence) || isCountedBySource(statement, sentence)
      );
    });
}

/** A length of time is a figure only as an age, or where a cited source gives one of its own. */
function isPeriod(statement: Statement, sentence: Sentence): boolean {
  const { text, before, after } = statement;
  if (/^[ -](?:old|of (?:history|trading))\b/.test(after)) return false;
  if (/\b(?:last|past|next|prior|previous|first) $/.test(before)) return true;

  const citesAge = sentence.facts.some(({ unit }) => unit === "days");
  if (/\w-[a-z]+$|\d[hdwy]$/i.test(text)) {
    return (
      !(citesAge && /^ (?:history|track|record|life)/.test(after)) && !isCountedBySource(statement, sentence)
    );
  }
  if (citesAge) return /(?:\b(?:in|over|within)|,) $/.test(before) && !after.startsWith(" §");
  const isTimed = sentence.texts.some(({ excerpt }) =>
    excerpt().statements.some(({ unit }) => unit === "days"),
  );
  // "Two days ago" may be worked out from the source's date.
  return sentence.facts.length > 0 || !isTimed || after.startsWith(" ago");
}

/** "Three sells [sells_24h]", "zero tax [buy_tax]". */
function isCitedCount({ size, before, after }: Statement, { facts }: Sentence): boolean {
  const isCounted = facts.some(({ unit }) => unit === "count" || (unit === "pct" && size === 0));
  return (
    isCounted && size !== 1 && /^(?: \w+)? §/.test(after) && !/\b(?:top|above|below|near) $/.test(before)
  );
}

/** "Five exchanges" is a figure where a cited source also counts exchanges. */
function isCountedBySource(statement: Statement, { texts }: Sentence): boolean {
  const nounOf = ({ after }: Statement): string | undefined => /^ ([a-z]{4,}?)s?\b/.exec(after)?.[1];
  const noun = nounOf(statement);
  return (
    noun !== undefined &&
    texts.some(({ excerpt }) => excerpt().statements.some((found) => nounOf(found) === noun))
  );
}
