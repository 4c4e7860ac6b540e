import type { Sign } from "./figures";
import { COSTING, FALLING, IRREGULAR, NEITHER, RISING, YIELDING } from "./lexicon";
import type { Span } from "./spans";

/** A word or phrase of rising or falling. */
export interface Move extends Span {
  word: string;
  direction: Sign;
}

const LONGEST_PHRASE = 3;

const entriesOf = (list: string): string[] => list.match(/\S+/g) ?? [];
const IRREGULAR_FORMS = new Map(IRREGULAR.split(",").map((forms) => [entriesOf(forms)[0], entriesOf(forms)]));

const withS = (word: string): string =>
  `${word.replace(/(?<=[^aeiou])y$/, "ie").replace(/[sxz]$|[cs]h$/, "$&e")}s`;

/** Whether a last consonant doubles depends on stress, so both spellings are made. Prose never has the wrong one. */
function conjugate(entry: string): string[] {
  const [verb = "", ...particles] = entry.split("-");
  const stems = [verb.replace(/(?<!e)e$/, ""), verb + verb.slice(-1), verb.replace(/y$/, "i")];
  const regular = stems.flatMap((stem) => [`${stem}ed`, `${stem}ing`]);
  return [verb, withS(verb), ...regular, ...(IRREGULAR_FORMS.get(verb) ?? [])].map((form) =>
    [form, ...particles].join("-"),
  );
}

function formsOf({ verbs = "", nouns = "", others = "" }, direction: Sign): [string, Sign][] {
  return [
    ...entriesOf(verbs).flatMap(conjugate),
    ...entriesOf(nouns).flatMap((noun) => [noun, withS(noun)]),
    ...entriesOf(others),
  ].map((form) => [form, direction]);
}

const MOVES = new Map([...formsOf(RISING, 1), ...formsOf(FALLING, -1), ...formsOf(NEITHER, 0)]);
const TRANSFERS = new Map([...formsOf({ verbs: YIELDING }, 1), ...formsOf({ verbs: COSTING }, -1)]);

/** The words of rising and falling in lower-case `text`, in order. */
export function movesIn(text: string): Move[] {
  return find(text, MOVES);
}

/** The verbs of yielding and costing in lower-case `text`, in order. */
export function transfersIn(text: string): Move[] {
  return find(text, TRANSFERS);
}

/** The longest phrase wins: "gave up" falls, though "up" rises. */
function find(text: string, lexicon: ReadonlyMap<string, Sign>): Move[] {
  const words = [...text.matchAll(/[a-z]+/g)];
  const moves: Move[] = [];
  let taken = 0;
  for (const [at, { index: start }] of words.entries()) {
    if (start < taken) continue;
    for (const last of words.slice(at, at + LONGEST_PHRASE).reverse()) {
      const end = last.index + last[0].length;
      const word = text.slice(start, end);
      const direction = lexicon.get(word.replaceAll(" ", "-"));
      if (direction === undefined) continue;
      if (direction !== 0) moves.push({ word, direction, start, end });
      taken = end;
      break;
    }
  }
  return moves;
}
