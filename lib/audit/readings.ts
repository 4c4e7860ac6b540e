import { isNumeric, matchesFact, type NumericFact } from "./match-fact";
import { locateFigure } from "./match-source";
import { type Ownership, ownershipOf } from "./own-figures";
import { type Citation, type CitedText, homesOf, type Sentence } from "./sentence";
import { isIndex, subjectOf } from "./subjects";
import type { Statement } from "./wording";

export type Item = NumericFact | CitedText;

/** A figure, and how it stands to the evidence that its sentence cites. */
export interface Reading {
  statement: Statement;
  ownership: Ownership;
  /** The citation that stands for it. */
  home: Citation | undefined;
  /** All the cited evidence that it agrees with. */
  matches: Item[];
  /** False for a figure that agrees only with another figure's citation: it was swapped or copied. */
  isBacked: boolean;
  /** Whether some figure of the sentence agrees with `home`. */
  isAnswered: boolean;
  /** The facts of `home` that it may be meant as: those that no other figure accounts for. */
  open: NumericFact[];
}

export function readingsOf(statements: readonly Statement[], sentence: Sentence): Reading[] {
  const facts = sentence.facts.filter(isNumeric);
  const homes = homesOf(statements, sentence.citations);
  const figures = statements.map((statement, index) => ({
    statement,
    home: homes[index],
    matches: [
      ...facts.filter((fact) => matchesFact(statement, fact) && !boundsAnother(statement, fact)),
      ...sentence.texts.filter((text) => locateFigure(statement, text.excerpt()).length > 0),
    ],
  }));

  // A figure that has its fact in its own citation leaves a second citation of that fact open.
  const borrowed = new Set<Item>(
    figures.flatMap(({ home, matches }) =>
      itemsOf(home).some((item) => matches.includes(item)) ? [] : matches,
    ),
  );
  const byHome = Map.groupBy(figures, ({ home }) => home);
  const taken = new Map(
    [...byHome].map(([home, group]) => [home, new Set<Item>(group.flatMap(({ matches }) => matches))]),
  );
  const answered = new Set(
    figures
      .filter(({ home, matches }) => itemsOf(home).some((item) => matches.includes(item)))
      .map(({ home }) => home),
  );
  // A citation with fewer figures than facts may back a figure elsewhere in the sentence.
  const spare = new Set<Item>(
    sentence.citations
      .filter((citation) => (byHome.get(citation)?.length ?? 0) < itemsOf(citation).length)
      .flatMap(factsOf),
  );

  let followsOwn = false;
  return figures.map(({ statement, home, matches }) => {
    const ownership = ownershipOf(statement, sentence.leadIn, followsOwn);
    followsOwn = matches.length === 0 && ownership !== null && ownership !== "disputed";
    return {
      statement,
      ownership,
      home,
      matches,
      isAnswered: answered.has(home),
      isBacked: matches.some((item) => answered.has(home) || spare.has(item)),
      open: factsOf(home).filter(
        (fact) =>
          matches.length > 0 ||
          isAtMarker(statement, home) ||
          !(borrowed.has(fact) || taken.get(home)?.has(fact)),
      ),
    };
  });
}

/** "RSI is under 60" is true of most of what a sentence may cite, and says nothing of it. */
function boundsAnother(statement: Statement, fact: NumericFact): boolean {
  return statement.bound !== 0 && !isIndex(fact) && subjectOf(statement) === "rsi14";
}

/** A figure right before a marker for one fact is that fact, even if a rounder figure nearby also fits it. */
function isAtMarker({ after, bound }: Statement, home: Citation | undefined): boolean {
  return bound === 0 && after.startsWith(" §") && home?.facts.length === 1;
}

export function factsOf(citation: Citation | undefined): NumericFact[] {
  return citation?.facts.filter(isNumeric) ?? [];
}

function itemsOf(citation: Citation | undefined): Item[] {
  return [...factsOf(citation), ...(citation?.texts ?? [])];
}
