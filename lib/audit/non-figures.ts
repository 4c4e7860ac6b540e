import { blank } from "./spans";

const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?";
/** Ends a whole number that has no decimals, scale or unit after it. */
const BARE = "(?![\\w%]|[.,]\\d| ?(?:%|percent|thousand|million|billion))";
/** Starts a number that is not the tail of another. */
const FRESH = "(?<![\\w$.,])";
const YEAR = `(?:19|20)\\d\\d${BARE}`;
const AVERAGE_PERIOD = "(?:9|10|20|21|50|100|200)";

const PATTERNS = [
  // Links and addresses
  "https?://[^\\s)\\]]+|\\b0x[\\da-f.…]+",
  // Dates and times
  `\\b\\d{4}-\\d\\d-\\d\\d(?:T[\\d:.]{5,12}Z?)?|\\b\\d{1,2}/\\d{1,2}/\\d{2,4}\\b|\\b\\d{1,2}:\\d\\d(?::\\d\\d)?\\b`,
  `${FRESH}\\d{1,2}(?:st|nd|rd|th)? (?:of )?${MONTH}(?:,? ${YEAR})?`,
  `\\b${MONTH} (?:${YEAR}|\\d{1,2}(?:st|nd|rd|th)?(?:[-–]\\d{1,2})?${BARE}(?:,? ${YEAR})?)`,
  `(?<=\\b(?:in|since|by|until|from|during|through|before|after|for|late|early|mid|the|its|an?|[qh][1-4]|(?:end|start|half|rest|as) of) )${YEAR}(?:(?:[-–]| and | to )\\d{2,4}${BARE})?(?! (?:holders|buys|sells))`,
  `${FRESH}${YEAR}(?= (?:high|low|peak|cycle|bull|bear|crash|audit|roadmap))|\\(${YEAR}\\)`,
  // The settings of indicators
  `(?<=\\b(?:rsi|atr|range|index) ?)\\(14\\)|(?<=\\b(?:rsi|atr) )14${BARE}`,
  `(?<=\\b(?:[es]?ma|average) ?)\\(${AVERAGE_PERIOD}\\)|(?<=\\b[es]?ma )${AVERAGE_PERIOD}${BARE}`,
  `${FRESH}${AVERAGE_PERIOD}(?:/${AVERAGE_PERIOD})?[ -](?=[esd]?mas?\\b)`,
  "\\(\\d{1,2}(?:(?:, ?|/)\\d{1,2}){1,2}\\)|\\b12/26(?:/9)?",
  // Periods that are never an age
  `${FRESH}\\d{1,3}(?:-?(?:,| and| or|/) ?\\d{1,3}){0,2}[ -](?:periods?|candles?|bars?|sessions?|closes|standard deviations?|sigma)\\b`,
  `${FRESH}\\d{1,3}-(?=,| and | or |/)`,
  `(?<=\\b(?:prior|previous|preceding|last|the past) )\\d{1,3}${BARE}(?! (?:day|week|month|year|hour))|${FRESH}\\d{1,3}(?= before\\b)`,
  `${FRESH}\\d{1,2}m(?= (?:candle|chart|bar|time))`,
  `(?<=\\b(?:days|weeks|hours)\\b[^.]{0,80}\\bin )\\d{1,2}(?=[.,;](?!\\d))`,
  // Scales and formulas
  `(?:(?<=\\d ?)/ ?|\\bout of )100${BARE}|\\b0(?: to |[-–])100${BARE}|\\b\\d:[2-9]\\b|\\b[1-9] in (?:[2-9]|10)${BARE}|\\b24/7\\b|\\b50[/-]50\\b`,
  `(?<=[a-z\\d] ?/ ?[a-z]\\w{0,12} ?[<>≤≥]=? ?)1(?:\\.0+)?${BARE}`,
  // Names, ranks and list numbers
  `(?<=\\b(?:top|layer|tier|phase|stage|round|step|point|option|scenario|version|season|series|epoch|chapter|s&p|nasdaq|erc|eip|bep)[ -])\\d{1,4}(?:\\.\\d)?${BARE}`,
  `${FRESH}\\d{1,3}(?= (?:largest|biggest|(?:main |key )?(?:reasons|things|risks|concerns|arguments|questions|sources|analysts|reports|headlines|articles))\\b)`,
  `(?<!rank\\w{0,3} (?:at |of )?)#\\d+\\b(?! §| by market)|(?<=^ {0,3})\\d{1,2}[.):](?= )|(?<=(?:^|[:;,.]|\\band) {0,3})\\(?\\d\\)(?= [a-z])|(?<=^\\| )\\d{1,2}(?= \\|)`,
].map((source) => new RegExp(source, "gi"));

/** Blanks the digits that state no value: dates, periods, names and list numbers. Offsets are kept. */
export function blankNonFigures(text: string): string {
  return PATTERNS.reduce((rest, pattern) => blank(rest, pattern), text);
}
