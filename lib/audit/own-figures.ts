import { pattern } from "./context";
import { ABOVE, BELOW, HEDGE, type Statement } from "./wording";

/**
 * Why a figure may be the speaker's own and not a report of the evidence: it is a term of their `plan`
 * (a size, stop, target or confidence), or part of a `scenario` (a threshold or a forecast).
 */
export type Ownership = "plan" | "scenario" | null;

const TERM =
  "stops?(?:[- ]loss)?|targets?|targeting|take[- ]profits?|tp|sl|siz(?:e|ed|ing)|position|allocation|exposure|stake|starter|tranche|entry|confidence|conviction|probability|odds|chance|horizon|support|resistance|upside|downside|invalidation|slippage|(?:risk|reward)[-/: ](?:to[- ])?(?:risk|reward)";
const ACT =
  "buy|sell|add|enter|exit|cut|trim|reduce|halve|raise|cap|limit|size|allocate|risk|commit|approve|tighten|widen|take|keep|put|place|set|scale|start|go|aim|wait|watch";
const MODAL =
  "would|could|should|might|may|will|must|\\w+'d|\\w+'ll|expect|recommend|propose|suggest|prefer|want";
const CONDITION =
  "if|unless|until|once|whether|in case|provided|as long as|wait(?:ing)? for|watch(?:ing)? for";
const MOVE =
  "close|break|breakout|breakdown|move|drop|fall|dip|pullback|push|rally|reclaim|retest|return|recovery|bounce|slide|rise|run|reading|loss|decline";
const REPORTS =
  "is|are|was|were|has|have|had|rose|fell|gained|lost|dropped|sits|stands|trades|holds|shows|already|now|currently";

const TERM_BEFORE = pattern`\b${TERM}\b(?: ?(?:[:=(]|${HEDGE}|${ABOVE}|${BELOW}|is|of|at|to|an?|the|set|sits|lies|stays|placed|just|only|level|zone|price|\w+ly)){0,4} ?$`;
const TERM_AFTER = pattern`^ (?:(?:[\w-]+ )?${TERM}|of (?:\w+ )?(?:equity|account|portfolio|capital|position|book)|(?:below|above|under|from) (?:\w+ )?(?:entry|fill)|confident|buy\b(?! tax)|order)\b`;
const TERM_CELL = pattern`^\| ${TERM}[^|]{0,20}\| $`;
const ACTS = pattern`(?:^ ?|: |\b(?:i|we|i'm|i am|let's|to|then|${MODAL}) (?:\w+ )?)${ACT}(?:\w?ing)?\b(?![- ](?:tax|pressure|volume|side|orders|count|off|:))`;
const SUPPOSES = pattern`\b${MODAL}\b`;
const SETS_CONDITION = pattern`\b${CONDITION}\b`;
const STATES_FACT = pattern`\b${REPORTS}\b`;
const TOWARDS = `${ABOVE}|${BELOW}|through|to|towards?|into`;
/** "A daily close below 5", "RSI falls under 40": an event that has not happened. */
const EVENT = pattern`(?:\b(?:an?|any|another) (?:[\w-]+ ){0,2}${MOVE}|\b(?:closes|breaks|drops|falls|dips|slips|rises|climbs|reclaims|loses|crosses|(?:fall|dropp|break|clos|slipp|ris)ing)) (?:back )?${TOWARDS} (?:the )?(?:${HEDGE} ?)?$`;
const AIMS = pattern`\b(?:${TOWARDS}|reach\w*|hits?) (?:the )?(?:${HEDGE} ?)?$`;
const LISTS_SCENARIOS = /\bwrong\b|invalidat|change my|\bif\b\W*$|to watch|triggers/i;

export function ownershipOf(statement: Statement, leadIn: string): Ownership {
  const { before, clauseBefore, clauseAfter } = statement;
  if (TERM_BEFORE.test(clauseBefore) || TERM_AFTER.test(clauseAfter) || TERM_CELL.test(before)) return "plan";

  const isOpen = (cue: RegExp, text: string): boolean => {
    const parts = text.split(cue);
    return parts.length > 1 && !STATES_FACT.test(parts.at(-1) ?? "");
  };
  const isScenario =
    isOpen(ACTS, clauseBefore) ||
    isOpen(SUPPOSES, clauseBefore) ||
    SETS_CONDITION.test(clauseBefore) ||
    EVENT.test(clauseBefore) ||
    (!STATES_FACT.test(clauseBefore) && SUPPOSES.test(clauseAfter)) ||
    (isThreshold(statement) && (SETS_CONDITION.test(before) || LISTS_SCENARIOS.test(leadIn)));
  return isScenario ? "scenario" : null;
}

/** A line to cross or a place to reach: "below 40", "to $250". */
export function isThreshold({ bound, clauseBefore }: Statement): boolean {
  return bound !== 0 || AIMS.test(clauseBefore);
}
