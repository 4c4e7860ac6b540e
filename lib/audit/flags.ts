import type { Fact } from "@/lib/core/evidence";
import type { FactKey } from "@/lib/core/facts";
import { type Context, pattern } from "./context";
import { NEGATION } from "./wording";

const SWITCHED_OFF =
  "revoked|renounced|disabled|burned|removed|inactive|absent|gone|off|null|false|negative|clean|clear|pass(?:es|ed)?|rules? out";

/** For each flag, words that say it is true and words that say it is false, before any negation. */
const PHRASES: Record<string, { affirms: RegExp; denies: RegExp }> = {
  mint_authority: {
    affirms:
      /\b(?:mint(?:ed|able)|(?:can|could|to|cannot|can't) (?:\w+ ){0,2}(?:mint|print|inflate)|(?:mint(?:ing)?|freeze) (?:\w+ ){0,3}(?:active|enabled|live|open|retained|possible|in place)|(?:no|active|live|open|has|holds|keeps|retains|neither) (?:an? |the )?mint)\b/,
    denies: /\b(?:supply is (?:fixed|capped)|(?:fixed|capped) supply)\b/,
  },
  freeze_authority: {
    affirms:
      /\b(?:frozen|freezable|(?:can|could|to|cannot|can't) (?:\w+ ){0,3}freeze|freez(?:e|ing) (?:\w+ ){0,3}(?:active|enabled|live|open|retained|possible|in place)|(?:no|active|live|open|has|holds|keeps|retains|nor) (?:an? |the )?(?:mint or )?freeze)\b/,
    denies: /\bunfreezable\b/,
  },
  honeypot: {
    affirms:
      /\b(?:(?:an?|no|the|confirmed|as|of) honeypot(?! (?:check|test|flag|scan|risk|verdict|status|result))|honeypot \w+ (?:is |came back )?(?:positive|true|fail\w*)|unsellable)\b/,
    denies: /\b(?:sellable|be sold|(?:can|cannot|can't) sell)\b/,
  },
} satisfies Partial<Record<FactKey, unknown>>;

const NAMES_FLAG = /mint|freez|authorit|honeypot/;
const DENIES = pattern`\b${SWITCHED_OFF}\b`;
const NEGATIONS = new RegExp(`\\b(?:${NEGATION})\\b`);
const SUPPOSES = /\b(?:if|whether|unless|until|would|were it|unknown|unclear|may|might)\b/;
const ANSWER_BEFORE = /(?:^|[:=|(]|\bis|\breads) ?["“]?(yes|no|true|false)["”)]?[ .|]*$/;
const ANSWER_AFTER = /^ ?(?:[:=|]|is) (yes|no|true|false) ?(?:[.,;|]|$)/;

/** The flag's value where it is given outright beside its marker: "Honeypot: no [honeypot]". */
export function answerAt({ before, after }: Context): boolean | null {
  const answer = (ANSWER_BEFORE.exec(before) ?? ANSWER_AFTER.exec(after))?.[1];
  return answer ? answer === "yes" || answer === "true" : null;
}

/** The value that the words before a flag's marker give it. Null unless they point one way only. */
export function impliedAt({ before, after }: Context, fact: Fact): boolean | null {
  const phrases = PHRASES[fact.key];
  if (!phrases || SUPPOSES.test(before)) return null;
  const own = `${before.split("§").findLast((part) => /\w/.test(part)) ?? ""}${/^ (?:is|are|has|was|remains)\b[^,;§]*/.exec(after)?.[0] ?? ""}`;
  const readings = own
    .split(/[,;—]|\b(?:but|so|because|while|which|yet|and(?! (?:the )?(?:freeze|mint) authorit))\b/)
    .flatMap((clause) => {
      const isOff = NAMES_FLAG.test(clause) && DENIES.test(clause) && clause.includes(fact.key.slice(0, 4));
      const isDenied = isOff || phrases.denies.test(clause);
      if (!isDenied && !phrases.affirms.test(clause)) return [];
      return isDenied === NEGATIONS.test(clause);
    });
  return new Set(readings).size === 1 ? (readings[0] ?? null) : null;
}
