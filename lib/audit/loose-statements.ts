import type { Fact } from "@/lib/core/evidence";
import { MARK } from "./context";
import type { Figure } from "./figures";
import { findDecades, findFractions, findMultiples, findOrdinals } from "./loose-figures";
import type { Sentence } from "./sentence";
import { isIndex } from "./subjects";
import { readStatement, type Statement } from "./wording";

const SHARE = /^(?:top10_share|creator_share|votes_up|posts_bullish|locked_liquidity)$/;
const STREAK = /^[^,;§]{0,24}\b(?:straight|consecutive|successive|in a row|running)/;

/** Words such as "half" are mostly turns of phrase. These are the ones in `text` that stand for cited evidence. */
export function looseStatementsOf(text: string, sentence: Sentence): Statement[] {
  if (sentence.citations.length === 0) return [];
  const read = (figure: Figure): Statement => readStatement(sentence.plain, figure);
  const readMultiple = (figure: Figure): Statement => ({
    ...read(figure),
    direction: figure.size < 100 ? -1 : 1,
  });
  const shares = [...findFractions(text).map(read), ...findMultiples(text).map(readMultiple)];
  return [
    ...shares.filter((share) => givesShare(share, sentence)),
    ...findOrdinals(text)
      .map(read)
      .filter((ordinal) => givesStreak(ordinal, sentence)),
    ...findDecades(text)
      .map(read)
      .filter((decade) => givesIndex(decade, sentence)),
  ];
}

/** A fraction is a figure where it alone stands for a cited share, or where a cited source has one too. */
function givesShare(fraction: Statement, { citations }: Sentence): boolean {
  const { start, direction, after, clauseBefore, clauseAfter } = fraction;
  const home = citations.find((citation) => citation.start > start);
  const isAlone = /^[^%]*§/.test(`${clauseBefore.split(MARK).at(-1)}${after.split(/[,;]| and /, 1)[0]}`);
  if (!home || !isAlone) return false;
  if (home.facts.length > 0 && /^ (?:of )?(?:that|those|these|them)\b/.test(clauseAfter)) return false;
  const isOfMove = /^ of [\w' -]{0,20}\b(?:gain|rise|rally|loss|drop|fall|move|drawdown)/.test(clauseAfter);
  const isMove = ({ key }: Fact): boolean =>
    !isOfMove && (key.startsWith("drawdown") || (direction !== 0 && /change|trend|_vs_/.test(key)));
  if (home.facts.some((fact) => SHARE.test(fact.key) || isMove(fact))) return true;
  const [part, whole, ...others] = home.facts;
  if (part && part.unit === whole?.unit && part.unit !== "pct" && others.length === 0) return true;
  const isFraction = ({ unit, isBareWord }: Statement): boolean => unit === "pct" && isBareWord;
  return (
    (fraction.isHedged || clauseAfter.startsWith(" of ")) &&
    home.texts.some(({ excerpt }) => excerpt().statements.some(isFraction))
  );
}

/** "RSI is in the mid-60s [rsi14]". */
function givesIndex({ clauseAfter }: Statement, { facts }: Sentence): boolean {
  return clauseAfter.startsWith(` ${MARK}`) && facts.some(isIndex);
}

/** "A sixth straight month [S2]". */
function givesStreak({ unit, text, after }: Statement, { texts }: Sentence): boolean {
  return unit === "days" && texts.length > 0 && STREAK.test(text + after);
}
