import { MARK } from "./context";
import { followsFrom } from "./derived";
import { isNumeric, matchesFact, type NumericFact, sharesUnit } from "./match-fact";
import { asSaid, mismatch, uncited } from "./notes";
import { isAdjustment, isThreshold } from "./own-figures";
import { factsOf, type Item, type Reading, readingsOf } from "./readings";
import { roundsTo } from "./rounding";
import type { Finding, Sentence } from "./sentence";
import type { Span } from "./spans";
import { statementsOf } from "./statements";
import { baseKey, citedOnce, isIndex, isPriceLevel, mentionOf, subjectOf } from "./subjects";
import type { Statement } from "./wording";

const VERIFIED: Finding = { status: "verified" };
/** The lines that traders draw on an index from 0 to 100. */
const INDEX_LINES = new Set([20, 25, 30, 40, 50, 60, 70, 75, 80]);

/** Checks each figure outside `settled`, the parts of the sentence that other checks have answered for. */
export function checkFigures(sentence: Sentence, settled: readonly Span[]): Finding[] {
  const readings = readingsOf(statementsOf(sentence, settled), sentence);
  return readings.flatMap((reading, index) => {
    if (!reading.isBacked) return judgeUnbacked(reading, sentence) ?? [];
    const meant = reading.statement.pairing
      ? reversedPair(reading, readings[index + 1])
      : misnamedFact(reading, sentence);
    return meant ? mismatch(asSaid(reading.statement), [meant]) : VERIFIED;
  });
}

function judgeUnbacked(reading: Reading, sentence: Sentence): Finding | null {
  const { statement, home, open } = reading;
  const facts = sentence.facts.filter(isNumeric);
  const beside = open.filter((fact) => isBeside(statement, fact));
  const rivals = beside.filter((fact) => sharesUnit(statement, fact));
  const isOneFact = rivals.length === 1 && home?.facts.length === 1;
  if (!isOneFact && followsFrom(statement, withPrice(facts, sentence))) return VERIFIED;
  if (isOwn(reading, beside) && !isDrawnFromEvidence(reading, sentence)) return null;
  if (isLandmark(statement, facts, rivals)) return null;

  const texts = home?.texts ?? [];
  const compared = statement.bound === 0 ? open : factsOf(home);
  if (compared.length + texts.length === 0) return uncited(statement);
  const alike = compared.filter((fact) => sharesUnit(statement, fact));
  return mismatch(asSaid(statement), alike.length > 0 ? alike : compared, texts);
}

/** The distance to a level is measured from the price, whether or not that is cited too. */
function withPrice(facts: readonly NumericFact[], { catalogue }: Sentence): readonly NumericFact[] {
  const price = catalogue.facts.get("price");
  return price && isNumeric(price) && !facts.includes(price) && facts.some(isPriceLevel)
    ? [price, ...facts]
    : facts;
}

/** "Liquidity is $5M [volume_24h, liquidity]", where $5M is the volume: the fact that it was given as. */
function misnamedFact({ statement, matches }: Reading, sentence: Sentence): NumericFact | undefined {
  // The index moves from its earlier reading.
  const start = /\bfrom $/.test(statement.before) ? citedOnce(sentence, "fear_greed_week_ago") : undefined;
  const subject = start?.key ?? subjectOf(statement);
  const isOther = (item: Item): boolean =>
    "value" in item &&
    baseKey(item) !== subject &&
    !(subject === "price" && isPriceLevel(item) && statement.bound !== 0);
  if (!subject || !matches.every(isOther)) return undefined;
  const named =
    sentence.facts.find((fact) => baseKey(fact) === subject) ?? sentence.catalogue.facts.get(subject);
  return named && isNumeric(named) && sharesUnit(statement, named) && !matchesFact(statement, named)
    ? named
    : undefined;
}

/** "Buys lead sells 400 to 600", with 600 buys: the fact that the first figure was given as. */
function reversedPair(first: Reading, second: Reading | undefined): NumericFact | undefined {
  const only = (reading: Reading | undefined): NumericFact | undefined =>
    reading?.matches.length === 1 ? reading.matches.find((item) => "value" in item) : undefined;
  const [said, other] = [only(first), only(second)];
  if (first.statement.pairing !== "first" || !said || !other) return undefined;
  // "120M of 31M": a part cannot be larger than its whole.
  if (/^ (?:§ )?(?:out )?of /.test(first.statement.after))
    return said.value > other.value ? other : undefined;
  const otherAt = mentionOf(other, first.statement.before);
  return otherAt >= 0 && otherAt < mentionOf(said, first.statement.before) ? other : undefined;
}

/** Whether the figure is put forward as this fact of its citation. "A stop at $5, under the band [bb_lower]" is not. */
function isBeside({ clauseBefore, clauseAfter }: Statement, fact: NumericFact): boolean {
  if (/§(?: \w+)? $/.test(clauseBefore)) return true;
  const gap = /^((?: [\w'-]+){0,5})[ ()]*§/.exec(clauseAfter)?.[1];
  return (
    gap !== undefined &&
    (fact.unit === "pct" || !/\b(?:above|below|under|beneath|near|past|beyond|outside)\b/.test(gap))
  );
}

/** The speaker's own figure is not checked, unless it is presented as one of the facts cited `beside` it. */
function isOwn({ statement, ownership }: Reading, beside: readonly NumericFact[]): boolean {
  if (ownership === null) return false;
  if (ownership === "disputed" || beside.length === 0) return true;
  if (beside.some(({ topic }) => topic === "account")) return isAdjustment(statement);
  const rivals = beside.filter((fact) => sharesUnit(statement, fact));
  if (ownership === "likely" || rivals.some(isPriceLevel)) return false;
  const isRightAtMarker = /^(?: \w+)?[ ()]*§/.test(statement.clauseAfter);
  return rivals.length === 0 || isThreshold(statement) || (ownership === "plan" && !isRightAtMarker);
}

/** Wording that sounds like the speaker's own gives way when the figure plainly comes from the evidence. */
function isDrawnFromEvidence(
  { statement, ownership, home, open }: Reading,
  { catalogue }: Sentence,
): boolean {
  if (ownership === "plan" || ownership === "disputed") return false;
  const isPrecise = statement.significant.length >= 3 && !statement.isHedged;
  // Nobody picks a cited fact's digits by chance, so this is that fact with the wrong sign or unit.
  if (isPrecise && open.some(({ value }) => roundsTo(Math.abs(value), statement))) return true;

  const texts = home?.texts ?? [];
  const isAtMarker = /^(?: [\w-]+){0,3} §/.test(statement.clauseAfter);
  if (texts.length > 0 && isAtMarker && !isThreshold(statement)) return true;
  if (ownership === "scenario") return false;

  if (texts.some(({ excerpt }) => excerpt().statements.some(({ unit }) => unit === statement.unit)))
    return true;
  if (isThreshold(statement)) return false;
  if (statement.clauseAfter.includes(MARK) && open.some((fact) => sharesUnit(statement, fact))) return true;
  return (
    isPrecise && [...catalogue.facts.values()].some((fact) => isNumeric(fact) && matchesFact(statement, fact))
  );
}

/** A number that describes a fact and is not its value: the 10 of "10 wallets hold", the 70 that RSI nears. */
function isLandmark(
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
