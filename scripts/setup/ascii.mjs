/**
 * V8 keeps a script's source in memory, at two bytes a character unless all fit in one. Bundlers leave some as they are.
 * @param {string} source
 */
export function toAscii(source) {
  return source.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
