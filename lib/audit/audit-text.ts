import { sleep } from "@/lib/core/abort";
import { type Claim, type Evidence, pageWords } from "@/lib/core/market/evidence";
import { checkComparisons } from "./check-comparisons";
import { checkFigures } from "./check-figures";
import { checkFlags, checkQuotations, checkTextFacts } from "./check-words";
import { unknownCitation } from "./notes";
import { splitPassages } from "./passages";
import { citedSources, isSourceText } from "./quotations";
import { type CheckResult, catalogueOf, readSentence, type Sentence } from "./sentence";

const MAX_NOTES = 3;

const UNSPACED_LETTERS = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}]+/gu;

/** How long an audit runs before it lets the process do other work. */
const SLICE_MS = 5;

/** The last slice in line. Other work runs between any two, however many replies end together. */
let lastTurn: Promise<unknown> = Promise.resolve();

/**
 * Checks each sentence of a Markdown text against the evidence that it cites, and gives a claim for each. A claim's
 * text is an exact substring of `text`; claims come in order and do not overlap. Headings that assert nothing are
 * left out. In this folder a marker is a citation in brackets, such as `[rsi14]`, and a figure is a number in the
 * text. Patterns see each marker as "§" and, where they read a whole clause, the figure as "#".
 */
export function auditText(text: string, evidence: Evidence): Claim[] {
  return [...claimsIn(text, evidence)];
}

/** The same as `auditText`, for a model's reply, whose length must not hold up price checks and other runs. */
export async function auditReply(text: string, evidence: Evidence, signal: AbortSignal): Promise<Claim[]> {
  const claims: Claim[] = [];
  const unread = claimsIn(text, evidence);
  function readSlice(): boolean {
    signal.throwIfAborted();
    const end = performance.now() + SLICE_MS;
    for (let next = unread.next(); !next.done; next = unread.next()) {
      claims.push(next.value);
      if (performance.now() >= end) return false;
    }
    return true;
  }
  let isDone = false;
  while (!isDone) isDone = await inTurn(readSlice);
  return claims;
}

/** The pause starts when the slice before has ended. Otherwise it would be over already, and no socket would be read. */
function inTurn<T>(slice: () => T): Promise<T> {
  const turn = lastTurn.then(() => sleep(0, undefined)).then(slice);
  lastTurn = turn.catch(() => {});
  return turn;
}

function* claimsIn(text: string, evidence: Evidence): Generator<Claim> {
  const catalogue = catalogueOf(evidence);
  for (const passage of splitPassages(text)) {
    const claim = auditSentence(readSentence(passage.text, passage.leadIn, catalogue), evidence);
    if (!passage.isTitle || claim.status !== "opinion") yield claim;
  }
}

function auditSentence(sentence: Sentence, evidence: Evidence): Claim {
  const { text, cites } = sentence;
  const results = checkSentence(sentence);
  const faults = results.filter((result) => "note" in result);
  if (faults.length > 0) {
    const status = faults.some((fault) => fault.status === "mismatch") ? "mismatch" : "unsupported";
    const note = [...new Set(faults.map((fault) => fault.note))].slice(0, MAX_NOTES).join(" ");
    return { text, cites, status, note, ...(faults.every(({ isGuess }) => isGuess) && { uncertain: true }) };
  }
  if (cites.length === 0) return { text, cites, status: "opinion" };
  if (
    results.some(({ status }) => status === "plausible") ||
    restsOnReading(sentence, evidence) ||
    hidesFigure(sentence, evidence)
  )
    return { text, cites, status: "cited", uncertain: true };

  // A figure that is in a source may be said there of something else, so it proves no paraphrase.
  const sources = citedSources(cites, evidence);
  const isVerified = sources.length > 0 ? isSourceText(sentence.plain, sources) : results.length > 0;
  return { text, cites, status: isVerified ? "verified" : "cited" };
}

function checkSentence(sentence: Sentence): CheckResult[] {
  // With an unknown key, there is no telling which figures it was meant to back, so none is checked.
  if (sentence.unknownKeys.length > 0) return [unknownCitation(sentence.unknownKeys)];
  const settled = [...checkQuotations(sentence), ...checkTextFacts(sentence)];
  return [
    ...settled,
    ...checkFigures(sentence, settled),
    ...checkFlags(sentence),
    ...checkComparisons(sentence),
  ];
}

/** Whether it has a figure or quotation that is only in a search provider's reading of the cited page. */
function restsOnReading({ text, leadIn, cites }: Sentence, evidence: Evidence): boolean {
  const cited = citedSources(cites, evidence);
  if (cited.every((source) => pageWords(source) === source.excerpt)) return false;
  const sources = cited.map((source) => ({ ...source, excerpt: pageWords(source) }));
  const againstPages = checkSentence(readSentence(text, leadIn, catalogueOf({ ...evidence, sources })));
  return againstPages.some(({ status }) => status !== "verified");
}

/**
 * Chinese, Japanese, Korean and Thai put no space around a figure, so code cannot tell it from a name or a date, and
 * does not flag it. But a sentence is verified only if each such figure would match as well.
 */
function hidesFigure({ text, leadIn, catalogue }: Sentence, evidence: Evidence): boolean {
  const spaced = text.replace(UNSPACED_LETTERS, " $& ");
  if (spaced === text) return false;
  const sentence = readSentence(spaced, leadIn, catalogue);
  return (
    checkSentence(sentence).some(({ status }) => status !== "verified") || restsOnReading(sentence, evidence)
  );
}
