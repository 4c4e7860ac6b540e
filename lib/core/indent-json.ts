const TOKEN = /"(?:[^"\\]|\\.)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[^\s{}[\],:"]+/g;

/** Deeper levels are not indented further, or a reply of nested brackets would grow by its square. */
const MAX_INDENT = 12;

/**
 * Indents each line of a text that is JSON. It moves only white space: parsing and printing would round large
 * integers and respell numbers, and a raw reply must show what was sent.
 */
export function indentJson(text: string): string {
  const documents = isJson(text) ? [text] : text.split("\n");
  return documents.map((document) => (isJson(document) ? indent(document) : document)).join("\n");
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function indent(json: string): string {
  let depth = 0;
  const newLine = (): string => `\n${"  ".repeat(Math.min(depth, MAX_INDENT))}`;
  return (json.match(TOKEN) ?? [])
    .map((token) => {
      if (token === "{" || token === "[") depth++;
      if (token === "}" || token === "]") {
        depth--;
        return newLine() + token;
      }
      if (token === ":") return ": ";
      return ["{", "[", ","].includes(token) ? token + newLine() : token;
    })
    .join("");
}
