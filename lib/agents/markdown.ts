import { formatFact } from "@/lib/core/format";
import type { Fact } from "@/lib/core/market/evidence";
import { type FactKey, findFact } from "@/lib/core/market/facts";
import { plainLine } from "@/lib/core/text";

type Maybe = string | false | null | undefined;

const MAX_FIELD_LENGTH = 2000;

/** The line that announces the trader's action. Code prints it, and it is removed from what a model wrote. */
const BANNER_WORDS = /FINAL TRANSACTION PROPOSAL/i;
const BANNER = new RegExp(`[*_]{0,3}${BANNER_WORDS.source}[\\s:*_]*(?:BUY|SELL|HOLD)?[*_.]*`, "gi");

export const paragraphs = (...parts: Maybe[]): string => parts.filter(Boolean).join("\n\n");

export const sentences = (...parts: Maybe[]): string => parts.filter(Boolean).join(" ");

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join("\n");

/** A headed list, or nothing when it would be empty. */
export function listOf(heading: string, items: readonly string[]): string | null {
  return items.length > 0 ? paragraphs(`**${heading}**`, bullets(items)) : null;
}

const LIST = new Intl.ListFormat("en-GB");

export const inWords = (items: readonly string[]): string => LIST.format(items);

/** A fact's value and its marker: `$1.2M [liquidity]`. */
export const cited = (fact: Fact): string => `${formatFact(fact)} [${fact.key}]`;

/** `lead` and the cited fact as a sentence, or nothing when the fact is unknown. */
export function factSentence(facts: readonly Fact[], key: FactKey, lead: string): string | undefined {
  const fact = findFact(facts, key);
  return fact && `${lead} ${cited(fact)}.`;
}

/** A text field of a decision, as one line that cannot pose as the decision itself. */
export function fieldText(text: string): string {
  const line = plainLine(text, Number.POSITIVE_INFINITY);
  // Removing one banner may join the text around it into another.
  return BANNER_WORDS.test(line) ? fieldText(line.replace(BANNER, "")) : plainLine(line, MAX_FIELD_LENGTH);
}
