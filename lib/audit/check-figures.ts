import { followsFrom, isNumeric, matchesFact, type NumericFact, sharesUnit } from "./match-fact";
import { locateFigure } from "./match-source";
import { asSaid, mismatch, uncited } from "./notes";
import { isThreshold, type Ownership, ownershipOf } from "./own-figures";
import { roundsTo } from "./rounding";
import {
  type Catalogue,
  type Citation,
  type CitedSource,
  type Finding,
  homesOf,
  type Sentence,
} from "./sentence";
import type { Span } from "./spans";
import { statementsOf } from "./statements";
import { baseKey, isPriceLevel, subjectOf } from "./subjects";
import type { Statement } from "./wording";

type Item = NumericFact | CitedSource;

/** A figure, the citation that stands for it, and all the sentence's evidence that it agrees with. */
interface Reading {
  statement: Statement;
  home: Citation | undefined;
  matches: Item[];
  ownership: Ownership;
}

/** How a sentence's figures share out its evidence. */
interface Tally {
  /** Evidence that some figure agrees with. */
  matched: Set<Item>;
  /** Facts cited in a place where there are too few figures for it, so that it may back one elsewhere. */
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
  const statements = statementsOf(sentence, settled);
  const homes = homesOf(statements, sentence.citations);
  const readings: Reading[] = [];
  for (const [index, statement] of statements.entries()) {
    const previous = readings.at(-1);
    const followsOwn =
      previous?.matches.length === 0 && ["plan", "scenario"].includes(previous.ownership ?? "");
    readings.push({
      statement,
      home: homes[index],
      matches: [
        ...facts.filter((fact) => matchesFact(statement, fact)),
        ...sentence.sources.filter((source) => locateFigure(statement, source.excerpt()).length > 0),
      ],
      ownership: ownershipOf(statement, sentence.leadIn, followsOwn),
    });
  }
  const tally = tallyOf(readings, sentence.citations);
  return readings.flatMap((reading) => judge(reading, tally, sentence, catalogue) ?? []);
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
    spare: new Set(citations.filter(hasRoom).flatMap(({ facts }) => facts.filter(isNumeric))),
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
  const rivals = isBesideMarker(statement) ? open.filter((fact) => sharesUnit(statement, fact)) : [];
  if (isOwn(reading, rivals) || isIndexLine(statement, facts, rivals, tally)) return null;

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

function isBesideMarker({ clauseBefore, clauseAfter }: Statement): boolean {
  return (
    /^(?: (?!above|below|under|near)[\w'-]+){0,4}[ ()]*§/.test(clauseAfter) ||
    /§(?: \w+)? $/.test(clauseBefore)
  );
}

/** The speaker's own figure is not checked, unless it is presented as one of the `rivals` cited beside it. */
function isOwn({ statement, ownership }: Reading, rivals: readonly NumericFact[]): boolean {
  if (!ownership) return false;
  if (ownership === "disputed") return true;
  if (rivals.some(isPriceLevel)) return false;
  if (isThreshold(statement)) return true;
  return ownership === "plan" ? !rivals.some(({ topic }) => topic === "account") : rivals.length === 0;
}

/** The 70 in "RSI is 61 [rsi14], some way from 70", or in "overbought starts at 70". */
function isIndexLine(
  statement: Statement,
  facts: readonly NumericFact[],
  rivals: readonly NumericFact[],
  { matched }: Tally,
): boolean {
  const { unit, size, bound, clauseBefore, clauseAfter } = statement;
  if (unit !== "plain" || !INDEX_LINES.has(size)) return false;
  const index = facts.find(({ key }) => /^(?:rsi|fear_greed)/.test(key));
  if (index && bound !== 0 && !/\(|overbought|oversold/.test(clauseBefore.slice(-24))) return false;
  const isNamed =
    /^[ -](?:\w+ )?(?:threshold|line|mark|level|midline)|^ (?:is|marks)\b/.test(clauseAfter) ||
    /over(?:bought|sold) (?:\w+ ){0,2}\(?[<>]?$/.test(clauseBefore);
  return isNamed || (index !== undefined && matched.has(index) && rivals.length === 0);
}
