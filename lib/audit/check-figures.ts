import { findFigures } from "./figures";
import { followsFrom, isNumeric, matchesFact, type NumericFact, sharesUnit } from "./match-fact";
import { locateFigure } from "./match-source";
import { asSaid, mismatch, uncited } from "./notes";
import { isThreshold, ownershipOf } from "./own-figures";
import { roundsTo } from "./rounding";
import type { Catalogue, Citation, CitedSource, Finding, Sentence } from "./sentence";
import { blankSpans, type Span } from "./spans";
import { baseKey, isPriceLevel, subjectOf } from "./subjects";
import { readStatement, type Statement } from "./wording";

type Item = NumericFact | CitedSource;

/** A figure, the citation that stands for it, and all the sentence's evidence that it agrees with. */
interface Reading {
  statement: Statement;
  home: Citation | undefined;
  matches: Item[];
}

/** How a sentence's figures share out its evidence. */
interface Tally {
  /** Evidence that some figure agrees with. */
  matched: Set<Item>;
  /** Evidence cited in a place where there are too few figures for it, so that it may back one elsewhere. */
  spare: Set<Item>;
  /** Citations that agree with one of their own figures. */
  answered: Set<Citation | undefined>;
}

const VERIFIED: Finding = { status: "verified" };
/** The lines that traders draw on an index from 0 to 100. */
const INDEX_LINES = new Set([20, 25, 30, 40, 50, 60, 70, 75, 80]);

/** Checks each figure outside `settled`, the parts of the sentence that other checks have answered for. */
export function checkFigures(sentence: Sentence, settled: readonly Span[], catalogue: Catalogue): Finding[] {
  const facts = sentence.facts.filter(isNumeric);
  const statements = findFigures(blankSpans(sentence.plain, settled, " "))
    .map((figure) => readStatement(sentence.plain, figure))
    .filter((statement) => !isPeriod(statement, sentence));
  const homes = homesOf(statements, sentence.citations);
  const readings = statements.map((statement, index) => ({
    statement,
    home: homes[index],
    matches: [
      ...facts.filter((fact) => matchesFact(statement, fact)),
      ...sentence.sources.filter((source) => locateFigure(statement, source.excerpt()).length > 0),
    ],
  }));
  const tally = tallyOf(readings, sentence.citations);
  return readings.flatMap((reading) => judge(reading, tally, sentence, catalogue) ?? []);
}

/** A length of time is a figure only as an age, or where a cited source gives one of its own. */
function isPeriod({ unit, scale, text, before, after }: Statement, { facts, sources }: Sentence): boolean {
  if (unit !== "days") return false;
  if (/^[ -](?:old|of (?:history|trading))\b/.test(after)) return false;
  if (/\w-|\d[hdwy]$/i.test(text) || /\b(?:last|past|next|prior|previous|first|within) $/.test(before))
    return true;
  if (facts.some((fact) => fact.unit === "days"))
    return /(?:\b(?:in|over)|,) $/.test(before) && !/^ §/.test(after);
  const givesOne = (source: CitedSource): boolean =>
    source.excerpt().statements.some((found) => found.unit === "days" && found.scale === scale);
  return facts.length > 0 || !sources.some(givesOne);
}

/** A figure belongs to the citation after it, unless the sentence puts markers first: "RSI [rsi14] is 61". */
function homesOf(statements: readonly Statement[], citations: readonly Citation[]): (Citation | undefined)[] {
  const startOf = (span: Span | undefined): number => span?.start ?? 0;
  const markersLead =
    startOf(citations[0]) < startOf(statements[0]) && startOf(citations.at(-1)) < startOf(statements.at(-1));
  let next = 0;
  return statements.map(({ start }) => {
    while (next < citations.length && startOf(citations[next]) < start) next++;
    return (markersLead ? undefined : citations[next]) ?? citations[next - 1];
  });
}

function itemsOf(citation: Citation | undefined): Item[] {
  return citation ? [...citation.facts.filter(isNumeric), ...citation.sources] : [];
}

function matchesHome({ home, matches }: Reading): boolean {
  return itemsOf(home).some((item) => matches.includes(item));
}

function tallyOf(readings: readonly Reading[], citations: readonly Citation[]): Tally {
  const byHome = Map.groupBy(readings, ({ home }) => home);
  const hasRoom = (citation: Citation): boolean =>
    (byHome.get(citation)?.length ?? 0) < itemsOf(citation).length;
  return {
    matched: new Set(readings.flatMap(({ matches }) => matches)),
    spare: new Set(citations.filter(hasRoom).flatMap(itemsOf)),
    answered: new Set(readings.filter(matchesHome).map(({ home }) => home)),
  };
}

function judge(reading: Reading, tally: Tally, sentence: Sentence, catalogue: Catalogue): Finding | null {
  const { statement, home, matches } = reading;
  const homeFacts = home?.facts.filter(isNumeric) ?? [];
  const open = homeFacts.filter((fact) => !tally.matched.has(fact));

  // A figure that agrees only with another figure's citation has been swapped with it, or copied from it.
  const isBacked = matches.some((item) => tally.answered.has(home) || tally.spare.has(item));
  if (isBacked) {
    const misnamed = misnamedFact(reading, catalogue);
    return misnamed ? mismatch(asSaid(statement), [misnamed]) : VERIFIED;
  }
  const facts = sentence.facts.filter(isNumeric);
  if (followsFrom(statement, facts) || isRemainder(statement, facts)) return VERIFIED;
  if (isOwn(statement, open, sentence.leadIn) || isIndexLine(statement, facts, tally)) return null;

  const sources = home?.sources ?? [];
  const compared = matches.length > 0 || statement.bound !== 0 ? homeFacts : open;
  if (compared.length + sources.length === 0) return uncited(statement);
  const alike = compared.filter((fact) => sharesUnit(statement, fact));
  return mismatch(asSaid(statement), alike.length > 0 ? alike : compared, sources);
}

/** "Liquidity is $5M [volume_24h, liquidity]", where $5M is the volume: the fact that it was given as. */
function misnamedFact({ statement, matches }: Reading, { facts }: Catalogue): NumericFact | undefined {
  const subject = subjectOf(statement);
  const isOther = (item: Item): boolean =>
    "value" in item &&
    baseKey(item) !== subject &&
    !(subject === "price" && isPriceLevel(item) && statement.bound !== 0);
  const named = subject && matches.every(isOther) ? facts.get(subject) : undefined;
  return named && isNumeric(named) && sharesUnit(statement, named) && !matchesFact(statement, named)
    ? named
    : undefined;
}

/** "20% is locked [locked_liquidity], leaving 80% free". */
function isRemainder(statement: Statement, facts: readonly NumericFact[]): boolean {
  const words = `${statement.clauseBefore} ${statement.clauseAfter}`;
  return (
    statement.unit === "pct" &&
    /\b(?:other|remaining|rest|leav\w+|unlocked|negative|bearish)\b/.test(words) &&
    facts.some((fact) => fact.unit === "pct" && fact.value > 0 && roundsTo(100 - fact.value, statement))
  );
}

/** The speaker's own figure is not checked, unless it is presented as one of the `open` facts cited beside it. */
function isOwn(statement: Statement, open: readonly NumericFact[], leadIn: string): boolean {
  const ownership = ownershipOf(statement, leadIn);
  if (!ownership) return false;
  const { clauseBefore, clauseAfter } = statement;
  const isBeside =
    /^(?: (?!above|below|under|near)[\w'-]+){0,4}[ ()]*§/.test(clauseAfter) ||
    /§(?: \w+)? $/.test(clauseBefore);
  const rivals = isBeside ? open.filter((fact) => sharesUnit(statement, fact)) : [];
  if (rivals.some(isPriceLevel)) return false;
  if (isThreshold(statement)) return true;
  return ownership === "plan" ? !rivals.some(({ topic }) => topic === "account") : rivals.length === 0;
}

/** The 70 in "RSI is 61 [rsi14], some way from 70", or in "overbought starts at 70". */
function isIndexLine(statement: Statement, facts: readonly NumericFact[], { matched }: Tally): boolean {
  const { unit, size, bound, clauseBefore, clauseAfter } = statement;
  if (unit !== "plain" || !INDEX_LINES.has(size)) return false;
  const index = facts.find(({ key }) => /^(?:rsi|fear_greed)/.test(key));
  if (index && bound !== 0 && !/\(|overbought|oversold/.test(clauseBefore.slice(-24))) return false;
  const isNamed =
    /^[ -](?:\w+ )?(?:threshold|line|mark|level|midline)|^ (?:is|marks)\b/.test(clauseAfter) ||
    /over(?:bought|sold) (?:\w+ ){0,2}\(?[<>]?$/.test(clauseBefore);
  return isNamed || (index !== undefined && matched.has(index));
}
