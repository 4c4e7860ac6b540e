// A figure that matches no cited evidence is flagged, unless one of these accounts for it.
import type { FactKey } from "@/lib/core/facts";
import { isNumeric, matchesFact, type NumericFact, sharesUnit } from "./match-fact";
import { isAdjustment, isFirstPerson, isLineToCross, isThreshold } from "./own-figures";
import { factsOf, type Reading } from "./readings";
import { roundsTo } from "./rounding";
import type { Sentence } from "./sentence";
import { baseKey, isIndex, isPriceLevel, subjectOf } from "./subjects";
import type { Statement } from "./wording";

/** The lines that traders draw on an index from 0 to 100. */
const INDEX_LINES = new Set([20, 25, 30, 40, 50, 60, 70, 75, 80]);
/** The words from a figure to the next marker of its clause, when no other figure comes between. */
const TO_MARKER = /^((?:[^§$%\d]|\d+(?:-?[a-z]| (?:hour|day|week|month)))*)§/;
const PLACES_IT = /\b(?:above|below|under|beneath|near|past|beyond|outside) \w/;
const SETS_TRIGGER = /\b(?:above|below|under|beneath|through|to|towards?|if|unless|until|stop|target)\b/;
/** What the desk works out from an order. The speaker chooses the order's terms, and only reports these. */
const OUTCOMES = new Map(
  Object.entries({
    loss_at_stop: /\b(?:lose|costs?(?: us)?|are out|loss (?:is|of)) $/,
    gain_at_target: /\b(?:make|gain|earn|win|(?:gain|profit) (?:is|of)) $/,
  } satisfies Partial<Record<FactKey, RegExp>>),
);
const AT_MARKER = /^(?: \w+)?[ ()]*§/;

/** Whether the figure is put forward as this fact of its citation. "A stop at $5 under the band [bb_lower]" is not. */
export function isBeside({ statement, home, open, ownership }: Reading, fact: NumericFact): boolean {
  const { clauseBefore, clauseAfter } = statement;
  // A marker that lists the facts of several figures reaches back over clauses.
  if (ownership !== "plan" && open.length < factsOf(home).length && sharesUnit(statement, fact)) return true;
  if (/§(?: \w+)? $/.test(clauseBefore)) return true;
  const gap = TO_MARKER.exec(clauseAfter)?.[1];
  return gap !== undefined && (fact.unit === "pct" || !PLACES_IT.test(gap));
}

/** Nobody picks a cited fact's digits by chance, so such a figure is that fact with the wrong sign or unit. */
export function hasDigitsOf(statement: Statement, facts: readonly NumericFact[]): boolean {
  const isTelling = isPrecise(statement) || /^(?: [\w-]+){0,2} §/.test(statement.clauseAfter);
  return (
    isTelling && statement.bound === 0 && facts.some(({ value }) => roundsTo(Math.abs(value), statement))
  );
}

/** Whether the figure is the speaker's own. The closer it stands to evidence, the plainer that has to be. */
export function isOwn(reading: Reading, beside: readonly NumericFact[], sentence: Sentence): boolean {
  const { statement, ownership, open, isAnswered } = reading;
  if (ownership === null) return false;
  // "Not the $40 on the ticket [loss_at_stop]" takes the figure as given, where "61, not 71 [rsi14]" corrects it.
  if (ownership === "disputed") return isAnswered || !/^(?: \w+){0,3} §/.test(statement.clauseAfter);
  if (ownership !== "plan" && (hasDigitsOf(statement, open) || isFromSource(reading))) return false;
  if (beside.length > 0) return isOwnBeside(reading, beside);
  return ownership === "plan" || !isFromFacts(reading, sentence);
}

function isOwnBeside({ statement, ownership }: Reading, beside: readonly NumericFact[]): boolean {
  const isAtMarker = AT_MARKER.test(statement.clauseAfter);
  const rivals = beside.filter((fact) => sharesUnit(statement, fact));
  if (beside.some(({ topic }) => topic === "account")) return isAdjustment(statement);
  // The lines that a speaker draws are round numbers.
  if (
    ownership === "likely" ||
    rivals.some(isPriceLevel) ||
    (isAtMarker && isPrecise(statement) && !statement.significant.endsWith("5"))
  )
    return false;
  if (ownership === "plan") return !isAtMarker || rivals.length === 0 || isThreshold(statement);
  return rivals.length === 0 ? !isAtMarker : isLineToCross(statement);
}

/** Sources report plans and forecasts too, so "would" or "could" does not make a figure the speaker's. */
function isFromSource({ statement, ownership, home }: Reading): boolean {
  const texts = home?.texts ?? [];
  if (texts.length === 0) return false;
  if (/^(?: [\w-]+){0,3} §/.test(statement.clauseAfter) && !isThreshold(statement)) return true;
  if (ownership === "scenario" && isFirstPerson(statement)) return false;
  return (
    TO_MARKER.test(statement.clauseAfter) ||
    texts.some(({ excerpt }) => excerpt().statements.some(({ unit }) => unit === statement.unit))
  );
}

/** A figure away from any marker that still repeats a fact. A plan may borrow a line on the chart, uncited. */
function isFromFacts({ statement, ownership, open }: Reading, { catalogue }: Sentence): boolean {
  if (statement.bound !== 0) return false;
  const isReport = ownership === "likely" && !isThreshold(statement);
  const isBeforeRival =
    statement.clauseAfter.includes("§") && open.some((fact) => sharesUnit(statement, fact));
  if (isReport && isBeforeRival) return true;
  const isTelling = (fact: NumericFact): boolean => {
    if (isReport && OUTCOMES.get(fact.key)?.test(statement.clauseBefore)) return true;
    if (!isPrecise(statement)) return false;
    return isReport || !isPriceLevel(fact) || isGivenAs(statement, fact);
  };
  return [...catalogue.facts.values()].some(
    (fact) => isNumeric(fact) && matchesFact(statement, fact) && isTelling(fact),
  );
}

/** "It would meet the average at $5" says where the line is. "A close below the average at $5" sets a trigger. */
function isGivenAs(statement: Statement, fact: NumericFact): boolean {
  return subjectOf(statement) === baseKey(fact) && !SETS_TRIGGER.test(statement.clauseBefore);
}

function isPrecise({ significant, isHedged }: Statement): boolean {
  return significant.length >= 3 && !isHedged;
}

/** A number that describes a fact and is not its value: the 10 of "10 wallets hold", the 70 that RSI nears. */
export function isLandmark(
  statement: Statement,
  facts: readonly NumericFact[],
  rivals: readonly NumericFact[],
): boolean {
  const { unit, size, bound, clauseBefore, clauseAfter } = statement;
  if (unit !== "plain") return false;
  const isUnrivalled = rivals.every((fact) => fact.unit === "pct");
  if (isUnrivalled && facts.some(({ key, label }) => `${key} ${label}`.match(/\d+/g)?.includes(String(size))))
    return true;
  if (!INDEX_LINES.has(size)) return false;

  const citesIndex = facts.some(isIndex);
  if (citesIndex && bound !== 0 && !/\(|overbought|oversold/.test(clauseBefore.slice(-24))) return false;
  const isNamed =
    /^[ -](?:\w+ )?(?:threshold|line|mark|level|midline)|^ (?:is|marks)\b/.test(clauseAfter) ||
    /over(?:bought|sold) (?:\w+ ){0,2}\(?[<>]?$/.test(clauseBefore);
  return isNamed || (citesIndex && isUnrivalled && !subjectOf(statement));
}
