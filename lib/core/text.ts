/** PostgreSQL refuses NUL in text, and a lone surrogate in jsonb. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "");
}

/** Outside text as one bounded line, without control characters or those that hide or reorder text. */
export function plainLine(text: string, maxLength: number): string {
  const line = text
    .replace(/\p{Cf}/gu, "")
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
  return storableText(line.length > maxLength ? `${line.slice(0, maxLength - 1)}…` : line);
}
