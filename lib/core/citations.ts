const KEY = "[A-Za-z][A-Za-z0-9_]*";

/**
 * `[rsi14]`, `[S2]` or `[price, rsi14]`, also with the escapes, backticks and `【】` that some models write.
 * The text of a Markdown link is not a marker, nor is `[sic]`.
 */
const MARKER = new RegExp(
  `(?:\\\\?\\[|【)(?!sic\\])[\\s\`]*(${KEY}(?:\`?\\s*[,;][\\s\`]*${KEY})*)[\\s\`]*(?:\\\\?\\]|】)(?!\\((?:https?:|/|#))`,
  "g",
);

export interface Marker {
  start: number;
  end: number;
  keys: string[];
}

export function findMarkers(text: string): Marker[] {
  return [...text.matchAll(MARKER)].map((match) => ({
    start: match.index,
    end: match.index + match[0].length,
    keys: (match[1] ?? "").split(/[\s`,;]+/),
  }));
}
