/**
 * Marks text that the desk's code did not write. Nothing inside can open or close a tag, and the
 * invisible characters that could disguise one are dropped.
 */
export function fence(name: string, text: string): string {
  const inert = text.replace(/\p{Cf}/gu, "").replace(/[<＜﹤](?=[\s/／]*\p{L})/gu, "&lt;");
  return `<data name="${name}">\n${inert}\n</data>`;
}
