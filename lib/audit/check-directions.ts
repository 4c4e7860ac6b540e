import { contextOf, MARK, pattern } from "./context";
import { isNumeric, type NumericFact } from "./match-fact";
import { mismatch } from "./notes";
import type { Finding, Sentence } from "./sentence";
import { spanOf } from "./spans";
import { citedOnce } from "./subjects";
import { isAsserted, movesIn, NEGATION } from "./wording";

const NEGATED = pattern`\b${NEGATION}\b`;

/** Without a figure to anchor them, only the plainest words of movement are read. */
const PLAIN_MOVE =
  /^(?:up|down|rose|risen|rising|fell|fallen|falling|dropped|declin|gained|growing|shrinking|climbed|positive|negative)/;

/** "Volume is falling [volume_trend]" gives no figure, and must still point the right way. */
export function checkTrends({ plain, citations }: Sentence): Finding[] {
  return citations.flatMap((citation) => {
    const [fact, ...others] = citation.facts;
    if (!fact || others.length > 0 || !isNumeric(fact)) return [];
    const context = contextOf(plain, citation);
    const clause = context.clauseBefore.split(MARK).at(-1) ?? "";
    const isSigned = /change|trend|funding/.test(fact.key) || /macd is \w+tive $/.test(clause);
    if (!isSigned || !isAsserted(context) || /[%$]|percent/.test(clause + context.clauseAfter)) return [];
    return checkMove(clause, fact.value, [fact], PLAIN_MOVE);
  });
}

/** "Fear & Greed fell from 47 [fear_greed_week_ago] to 61 [fear_greed]" has both figures right. */
export function checkMood(sentence: Sentence): Finding[] {
  const [now, earlier] = [citedOnce(sentence, "fear_greed"), citedOnce(sentence, "fear_greed_week_ago")];
  const from = /\bfrom\b/.exec(sentence.plain);
  if (!now || !earlier || !from) return [];
  return checkMove(contextOf(sentence.plain, spanOf(from)).clauseBefore, now.value - earlier.value, [
    now,
    earlier,
  ]);
}

/** "Liquidity is locked [locked_liquidity]" is false of none of it, and "not locked" of nearly all. */
export function checkLock(sentence: Sentence): Finding[] {
  const fact = citedOnce(sentence, "locked_liquidity");
  const word = /\b(un)?locked\b/i.exec(sentence.plain);
  if (!fact || !word || /%|percent|\bzero\b/i.test(sentence.plain)) return [];
  const { clauseBefore } = contextOf(sentence.plain, spanOf(word));
  if (/\b(?:if|unless|until|whether|not all|little|some|rest|fully|barely|hardly)\b/.test(clauseBefore))
    return [];
  const saysLocked = Boolean(word[1]) === NEGATED.test(clauseBefore);
  return (saysLocked ? fact.value < 10 : fact.value > 90)
    ? [mismatch(saysLocked ? "locked" : "not locked", [fact])]
    : [];
}

function checkMove(clause: string, change: number, facts: readonly NumericFact[], only = /./): Finding[] {
  const [move, ...more] = movesIn(clause);
  return move && more.length === 0 && only.test(move.word) && move.direction * change < 0
    ? [mismatch(move.word, facts)]
    : [];
}
