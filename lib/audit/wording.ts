import { type Context, contextOf, MARK, pattern } from "./context";
import type { Figure, Sign } from "./figures";

/** A figure with what the words around it say about it. */
export interface Statement extends Figure, Context {
  /** Its written sign, or else the way that the words point: "down 12%" is -1. */
  direction: Sign;
  /** 1 for "above 100", -1 for "under 100". */
  bound: Sign;
  isHedged: boolean;
  /** A bound that says the value is close: "just under 100". */
  isTight: boolean;
}

export const HEDGE =
  "about|around|roughly|approximately|approx\\.?|nearly|almost|near|close to|some|circa|approaching|nearing|just (?:shy|short) of|~|≈";
export const ABOVE =
  "above|over|more than|greater than|higher than|at least|exceed(?:s|ed|ing)?|in excess of|north of|upwards of|(?<=(?:not|n't) (?:yet )?)(?:reached|hit)|(?<!\\ba )clear(?:s|ed)?|beyond|past|top(?:s|ped|ping)|>=?|≥";
export const BELOW =
  "below|under|beneath|less than|fewer than|lower than|at most|up to|within|south of|(?:shy|short) of|sub-?|<=?|≤";
export const NEGATION = "not|no|never|neither|nor|without|cannot|none|nobody|nothing|\\w+n't";

const UP =
  "(?<!g[ai]ven? |gives |giving |dried |ended |make |made |makes )up(?! to)|ris(?:e|es|en|ing)|rose|gain\\w*|climb\\w*|rall(?:y|ie)\\w*|surg\\w+|jump\\w*|soar\\w*|advanc\\w+|increas\\w+|gr[eo]w\\w*|add(?:ed|s|ing)|higher|positive|plus|expan[ds]\\w*|spik\\w+|pump\\w*|bounc\\w+|rebound\\w*|recover\\w+|appreciat\\w+|premium|uptick|lift\\w+|boost\\w+|run(?:-up)?|extension|extended|swell\\w*|outperform\\w+|outpac\\w+|beat\\w*|heavier|inflows?|upside|cushion|in the green|ripp\\w+|rocket\\w*|skyrocket\\w*|explod\\w+|leap\\w*|balloon\\w*|warm(?:ed|ing)|strengthen\\w*|put on|longs (?:are )?pa(?:y|id|ying)|better|stronger|ahead|picked up|build(?:s|ing)|mount(?:ed|ing)|accelerat\\w+ by|tacked on|firm(?:ed|er|ing)|greater(?! than)|larger|bigger|busier|richer|dearer|improv\\w+";
const DOWN =
  "down|f[ae]ll\\w*|drop\\w*|declin\\w+|los(?:s|ses|t|e|es|ing)|shed\\w*|slid\\w*|slip\\w*|s[aiu]nk\\w*|plung\\w+|plummet\\w*|tumbl\\w+|crash\\w*|collaps\\w+|slump\\w*|dip(?:s|ped)?|decreas\\w+|shr[aiu]nk\\w*|contract(?:ed|ion|ing)|lower(?! b)|negative|minus|drawdown|pull(?:ed)? ?back|retrac\\w+|retreat\\w*|sell-?off|sold off|correct(?:ion|ed)|bled|bleed\\w*|dump\\w*|crater\\w*|eas(?:ed|ing)|fad(?:ed|ing|e)|erased|wiped|g[ai]v(?:en?|es|ing) (?:back|up)|discount|trail(?:s|ing(?! \\d))|dried up|drain\\w*|evaporat\\w+|underperform\\w+|lag(?:s|ged|ging)?|outflows?|downside|in the red|(?<=is |are )off|vanish\\w+|adrift|cheaper|taper\\w+|sag\\w*|weaken\\w*|soften\\w*|dwindl\\w+|implod\\w+|surrender\\w*|wipeout|damage|shorts (?:are )?pa(?:y|id|ying)|underwater|cut|slashed|shaved|haircut|weaker|deteriorat\\w+|worsen\\w*|downtick|t(?:ook|akes?|aken) (?:away|off)|(?<=is |are )red|smaller|quieter|halved|crumbl\\w+|skid\\w*|wan(?:ed|ing)|ebb\\w*|subsid(?:ed|ing)|reced\\w+|thinner|lighter|behind|shortfall|deficit|rout|tank\\w*|d(?:ive|ived|ove)|nosediv\\w+|erod\\w+|cool(?:ed|ing)|thinn\\w+";

const EITHER_WAY = new RegExp(`\\b(?:(${DOWN})|${UP})\\b`, "g");
const FILLER = `${HEDGE}|${ABOVE}|${BELOW}|by|of|an?|another|further|only|just|mere|between|\\w+ly`;
const LEADS_FIGURE = pattern`\b(?:(${DOWN}|off)|${UP}) (?:${FILLER} ?){0,4}$`;
const FOLLOWS_FIGURE = pattern`^ (?:§ )?(?:(below|under|beneath|off|less|fewer|(?:short|south|shy) of|from (?:its|the) [\w -]{0,16}(?:high|peak|top))|above|more|north of|clear of|over (?:its|the) [\w -]{0,12}(?:average|[es]ma)|(?:(?:\w+ly|of|price|volume|[\w]+-\w+|\d+[hd]) ){0,2}(?:(${DOWN})|${UP}))\b`;
/** "The average is 5% above the price" says that the price is below it. */
const FROM_THE_OTHER_SIDE =
  /^ (?:above|below|under) (?:the )?(?:current |last |spot )?(?:price|close|spot)\b/;
/** In "fell to 0.3" the figure is where the move ended, and not its size. */
const IS_LEVEL = pattern`\b(?:to|at|from) (?:${HEDGE} ?)?$`;
/** What such a level may itself measure: "the loss narrowed to 3%". */
const MOVE_NOUN =
  /\b(?:(negative|loss(?:es)?|(?:the|its|\w+ly|\w+-day) (?:drop|decline|fall|slide)|drawdown|discount)|positive|gain|premium)\b/g;
/** In "the decline came on 19% more volume", the decline is not what is measured. */
const OTHER_EVENT = new RegExp(
  `\\b(?:the|an?|every|any) (?:${DOWN}|${UP})\\b(?! (?:is|was|has been|of|stands|reached|totals))`,
  "g",
);
const OPENS_CLAUSE = pattern`^ ?(?:${FILLER} ?){0,3}$`;

const BOUND = pattern`(?<![a-z])(${NEGATION} (?:\w+ ){0,2})?(?:(${BELOW})|${ABOVE}) ?(?:(?:the|its|an?) (?:[a-z]+ )?)?(?:${HEDGE} ?)?$`;
const HEDGED = pattern`(?<![a-z])${HEDGE} ?(?:an? |the )?$`;

const TIGHT = pattern`\b(?:just|slightly|barely|narrowly|marginally|a (?:little|bit|touch|shade|hair)) (?:${BELOW}|${ABOVE}) $`;

const SUPPOSED = pattern`\b(?:if|unless|until|once|when (?:it|the price)|as long as)\b`;
const UNASSERTED = pattern`\b(?:${NEGATION}|would|could|should|can|may|might|will|needs?|must|(?:was|were)(?! $)|stops?|targets?)\b`;
const HAS_OWN_VERB = /\S (?:is|are|remains|sits|stands|trades) /;

/** Whether the words before a place say how things are, and not how they may be, were or are not. */
export function isAsserted({ before, clauseBefore }: Context): boolean {
  return !SUPPOSED.test(before) && !UNASSERTED.test(HAS_OWN_VERB.test(clauseBefore) ? clauseBefore : before);
}

export function readStatement(text: string, figure: Figure): Statement {
  const context = contextOf(text, figure.extent);
  return {
    ...figure,
    ...context,
    direction: figure.sign || directionOf(context),
    bound: boundOf(context),
    isHedged: HEDGED.test(context.before) || /^(?:-?ish| or so)\b/.test(context.after),
    isTight: TIGHT.test(context.before),
  };
}

export function withoutRange({ range: _, ...statement }: Statement): Statement {
  return statement;
}

function directionOf({ before, after, clauseBefore, clauseAfter }: Context): Sign {
  const arrow = /(?:([▼↓])|[▲↑]) ?$/.exec(before);
  if (arrow) return arrow[1] ? -1 : 1;

  const leading = LEADS_FIGURE.exec(clauseBefore);
  if (leading) return leading[1] ? -1 : 1;

  const following = FOLLOWS_FIGURE.exec(clauseAfter);
  if (following) return Boolean(following[1] ?? following[2]) !== FROM_THE_OTHER_SIDE.test(after) ? -1 : 1;

  if (IS_LEVEL.test(clauseBefore)) {
    const noun = [...clauseBefore.matchAll(MOVE_NOUN)].at(-1);
    return noun ? (noun[1] ? -1 : 1) : 0;
  }
  const side = /\b(?:(below|under|beneath)|above) .*\bby \D*$/.exec(clauseBefore);
  if (side) return side[1] ? -1 : 1;
  const later = movesIn(clauseAfter.split(MARK, 1)[0] ?? "")[0];
  // A clause that opens with its figure shares the verb of the one before: "down 3% today and 9% this week".
  const reach = OPENS_CLAUSE.test(clauseBefore) ? before : clauseBefore;
  const earlier = movesIn(
    reach
      .split(/\b(?:that|who)\b/)
      .at(-1)
      ?.replace(OTHER_EVENT, "") ?? "",
  ).at(-1);
  // In "ignores the 18% rally" the figure goes with the noun after it.
  const word = /\b(?:the|an?|its) $/.test(clauseBefore) ? later : (earlier ?? later);
  return word?.direction ?? 0;
}

/** The way that each word of movement in lower-case `text` points. */
export function movesIn(text: string): { word: string; direction: Sign }[] {
  return [...text.matchAll(EITHER_WAY)].map(([word, down]) => ({ word, direction: down ? -1 : 1 }));
}

function boundOf({ before, after }: Context): Sign {
  if (/^(?:\+|-plus| or (?:more|higher))(?![\w$])/.test(after)) return 1;
  if (/^ or (?:less|lower|fewer)\b/.test(after)) return -1;
  const match = BOUND.exec(before);
  if (!match) return 0;
  return Boolean(match[2]) !== Boolean(match[1]) ? -1 : 1;
}
