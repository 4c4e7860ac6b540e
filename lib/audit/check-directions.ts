import { type Context, contextOf, MARK, pattern } from "./context";
import { isNumeric, type NumericFact } from "./match-fact";
import { mismatch } from "./notes";
import type { Finding, Sentence } from "./sentence";
import { spanOf } from "./spans";
import { baseKey, isPriceLevel, namedIn } from "./subjects";
import { movesIn, NEGATION } from "./wording";

const UNASSERTED = pattern`\b(?:${NEGATION}|if|unless|until|once|when (?:it|the price)|as long as|would|could|should|can|may|might|will|needs?|must|(?:was|were)(?! $)|stops?|targets?)\b`;

const NEGATED = pattern`\b${NEGATION}\b`;

const SIDE =
  /\b(?:(below|beneath|under|trails?|outnumbered by)|above|outnumber(?:s|ed)?|exceeds?|leads?)\b/gi;
/** What comes before "above" when it says where a thing may go, or what lies there, and not where it is. */
const NOT_A_STATE =
  /\b(?:(?:clos|mov|slid|ris|plung)(?:es?|ing)|(?:break|fall|drop|dip|slip|push|go|get|cross|sink|climb|buy|sell|wait)(?:e?s|\w?ing)?|(?:to|an?) (?!little|bit|touch|hair|whisker|mere|long|good|full|\d)\w+|from|anything|room)(?: \w+){0,2} $/;
const OTHER_LINE = /\b(?:support|resistance|level|entry|floor|ceiling)\b/;

/** Without a figure to anchor them, only the plainest words of movement are read. */
const PLAIN_MOVE =
  /^(?:up|down|rose|risen|rising|fell|fallen|falling|dropped|declin|gained|growing|shrinking|climbed|positive|negative)/;

/** "The price is above its 50-day average [sma50]" must be so, with or without figures. */
export function checkComparisons(sentence: Sentence): Finding[] {
  if (sentence.facts.length === 0) return [];
  return [...sentence.plain.matchAll(SIDE)].flatMap((match) => {
    const context = contextOf(sentence.plain, spanOf(match));
    const word = match[0].toLowerCase();
    const isStated =
      !/^(?:above|be|under)/.test(word) ||
      !NOT_A_STATE.test(context.clauseBefore.replace(/\b(?:last|the) close\b/, "price"));
    if (!isStated || !/\w/.test(context.before) || UNASSERTED.test(context.before)) return [];
    const facts = compared(context, sentence);
    const [subject, object] = facts;
    const lead = (subject?.value ?? 0) - (object?.value ?? 0);
    return (match[1] ? lead > 0 : lead < 0) ? mismatch(word, facts) : [];
  });
}

/** The two facts on either side of "above", or the one fact that is their distance. Empty when unclear. */
function compared({ before, clauseBefore, clauseAfter }: Context, sentence: Sentence): NumericFact[] {
  const objectKey = namedIn(clauseAfter.slice(0, 40))[0];
  const object = citedOnce(sentence, objectKey);
  const named = namedIn(clauseBefore).at(-1);
  const subjectKey = named ?? (objectKey === "macd_signal" ? "macd" : "price");
  if (subjectKey !== "price") {
    const subject = citedOnce(sentence, subjectKey);
    if (subject && /^ zero\b/.test(clauseAfter)) return [subject];
    return subject && subject.unit === object?.unit ? [subject, object] : [];
  }

  // With no subject of its own, the clause may be about a line that was named earlier.
  const first = citedOnce(sentence, namedIn(before)[0]);
  if (
    !named &&
    (OTHER_LINE.test(before) || (first && isPriceLevel(first) && !/\b(?:above|below)\b/.test(before)))
  )
    return [];
  const distance = citedOnce(sentence, `close_vs_${objectKey}`);
  if (distance) return [distance];
  // A level means something only beside the price, so that need not be cited too.
  const price = sentence.catalogue.facts.get("price");
  return price && isNumeric(price) && object && isPriceLevel(object) ? [price, object] : [];
}

/** "Volume is falling [volume_trend]" gives no figure, and must still point the right way. */
export function checkTrends({ plain, citations }: Sentence): Finding[] {
  return citations.flatMap((citation) => {
    const [fact, ...others] = citation.facts;
    if (!fact || others.length > 0 || !isNumeric(fact)) return [];
    const { before, clauseBefore, clauseAfter } = contextOf(plain, citation);
    const clause = clauseBefore.split(MARK).at(-1) ?? "";
    const isSigned = /change|trend|funding/.test(fact.key) || /macd is \w+tive $/.test(clause);
    if (!isSigned || UNASSERTED.test(before) || /[%$]|percent/.test(clause + clauseAfter)) return [];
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

function citedOnce({ facts }: Sentence, key: string | undefined): NumericFact | undefined {
  const found = facts.filter((fact) => baseKey(fact) === key);
  return found.length === 1 ? found.find(isNumeric) : undefined;
}
