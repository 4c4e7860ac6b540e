/** PostgreSQL refuses NUL in text, and a lone surrogate in jsonb. */
export function storableText(text: string): string {
  return text.toWellFormed().replaceAll("\0", "");
}

/** Most text is printable ASCII with single spaces, and is much quicker to test than to rewrite. */
const MAY_NEED_CLEANING = /[^ -~]| {2}/;

/** Outside text as one bounded line, without control characters or those that hide or reorder text. */
export function plainLine(text: string, maxLength: number): string {
  const line = (
    MAY_NEED_CLEANING.test(text) ? text.replace(/\p{Cf}/gu, "").replace(/[\p{Cc}\s]+/gu, " ") : text
  ).trim();
  return storableText(line.length > maxLength ? `${line.slice(0, maxLength - 1)}…` : line);
}
