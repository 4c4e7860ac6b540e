import { type Context, contextOf, pattern } from "./context";
import { isNumeric, type NumericFact } from "./match-fact";
import { mismatch } from "./notes";
import { factsOf } from "./readings";
import type { Finding, Sentence } from "./sentence";
import { type Span, spanOf } from "./spans";
import { citedOnce, isPriceLevel, namedIn } from "./subjects";
import { isAsserted } from "./wording";

const SIDE =
  /\b(?:(below|beneath|under(?:neath)?|behind|trails?|lags?|outnumbered by|(?<=(?:is|are) )(?:lower|less|smaller) than)|above|over(?= (?:the|its) )|ahead of|outnumber(?:s|ed)?|exceeds?|leads?|(?<=(?:is|are) )(?:higher|greater|larger) than)\b|(?<= )(?:(<)|>)(?= )/gi;
/** What comes before "above" when it says where a thing may go, or what lies there, and not where it is. */
const NOT_A_STATE =
  /\b(?:(?:clos|mov|slid|ris|plung)(?:es?|ing)|(?:break|fall|drop|dip|slip|push|go|get|cross|sink|climb|buy|sell|wait)(?:e?s|\w?ing)?|(?:to|an?) (?!little|bit|touch|hair|whisker|mere|long|good|full|\d)\w+|from|anything|room)(?: \w+){0,2} $/;
const OTHER_LINE = /\b(?:support|resistance|level|entry|floor|ceiling)\b/;

const DEGREE = "still|now|well|far|just|already|also|back|\\w+ly";
/** A marker and then only a verb of state: "$5 [ema10] is still above". */
const MARKER_IS_SUBJECT = pattern`§[), ]*(?:is|are|remains?|sits?|stands?|stays?|lies|holds?) (?:${DEGREE} )*$`;
/** The next marker, a short phrase away: "above the long one at $6 [sma50]". */
const MARKER_IS_OBJECT = /^(?: [^ §%]+){0,7} ?§/;

/** "The price is above its 50-day average [sma50]" must be so, with or without figures. */
export function checkComparisons(sentence: Sentence): Finding[] {
  if (sentence.facts.length === 0) return [];
  return [...sentence.plain.matchAll(SIDE)].flatMap((match) => {
    const context = contextOf(sentence.plain, spanOf(match));
    const word = match[0].toLowerCase();
    const isStated =
      !/^(?:above|over|be|under)/.test(word) ||
      !NOT_A_STATE.test(context.clauseBefore.replace(/\b(?:last|the) close\b/, "price"));
    if (!isStated || !/\w/.test(context.before) || !isAsserted(context)) return [];
    const facts = byMarkers(spanOf(match), context, sentence) ?? byNames(context, sentence);
    const [subject, object] = facts;
    const lead = (subject?.value ?? 0) - (object?.value ?? 0);
    return ((match[1] ?? match[2]) ? lead > 0 : lead < 0) ? mismatch(word, facts) : [];
  });
}

/** The two facts that are cited on either side of "above", whatever the words call them. */
function byMarkers(word: Span, context: Context, { citations }: Sentence): NumericFact[] | undefined {
  if (!MARKER_IS_SUBJECT.test(context.before) || !MARKER_IS_OBJECT.test(context.clauseAfter))
    return undefined;
  const next = citations.findIndex(({ start }) => start >= word.end);
  const facts = [citations[next - 1], citations[next]].map(factsOf);
  const [subject, object] = facts.map((cited) => (cited.length === 1 ? cited[0] : undefined));
  // Percentages are compared by size as often as by value.
  return subject && object && subject.unit === object.unit && subject.unit !== "pct"
    ? [subject, object]
    : undefined;
}

/** The two facts named on either side of "above", or the one fact that is their distance. Empty when unclear. */
function byNames({ before, clauseBefore, clauseAfter }: Context, sentence: Sentence): NumericFact[] {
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
