import { findMarkers } from "@/lib/core/citations";
import type { Evidence, Fact } from "@/lib/core/evidence";
import { MARK } from "./context";
import { withoutMarkup } from "./figures";
import { type Excerpt, readExcerpt } from "./match-source";
import { blankSpans, type Span } from "./spans";

export interface CitedSource {
  key: string;
  /** Read on first use. */
  excerpt: () => Excerpt;
}

/** A run's evidence by lower-case key. */
export interface Catalogue {
  facts: ReadonlyMap<string, Fact>;
  sources: ReadonlyMap<string, CitedSource>;
}

export interface Cited {
  facts: Fact[];
  sources: CitedSource[];
}

/** One marker, or several side by side. */
export interface Citation extends Span, Cited {}

export interface Sentence extends Cited {
  text: string;
  /** `text` without emphasis and with `MARK` over each marker, at the same offsets. */
  plain: string;
  leadIn: string;
  citations: Citation[];
  cites: string[];
  unknownKeys: string[];
}

/** What one check made of one part of a sentence. */
export type Finding = { status: "verified" } | { status: "mismatch" | "unsupported"; note: string };

export function catalogueOf({ facts, sources }: Evidence): Catalogue {
  const cited = sources.map(({ key, title, excerpt }): CitedSource => {
    let read: Excerpt | undefined;
    return { key, excerpt: () => (read ??= readExcerpt(`${title} | ${excerpt}`)) };
  });
  return {
    facts: new Map(facts.map((fact) => [fact.key.toLowerCase(), fact])),
    sources: new Map(cited.map((source) => [source.key.toLowerCase(), source])),
  };
}

/** The citation that stands for each span: the next one, unless markers come first, as in "RSI [rsi14] is 61". */
export function homesOf(spans: readonly Span[], citations: readonly Citation[]): (Citation | undefined)[] {
  const startOf = (span: Span | undefined): number => span?.start ?? 0;
  const markersLead =
    startOf(citations[0]) < startOf(spans[0]) && startOf(citations.at(-1)) < startOf(spans.at(-1));
  let next = 0;
  return spans.map(({ start }) => {
    while (next < citations.length && startOf(citations[next]) < start) next++;
    return (markersLead ? undefined : citations[next]) ?? citations[next - 1];
  });
}

export function readSentence(text: string, leadIn: string, { facts, sources }: Catalogue): Sentence {
  const markers = findMarkers(text);
  const plain = withoutMarkup(blankSpans(text, markers, MARK));
  const find = (key: string): { key: string } | undefined =>
    facts.get(key.toLowerCase()) ?? sources.get(key.toLowerCase());
  const resolve = (keys: Iterable<string>): Cited => {
    const distinct = [...new Set(Array.from(keys, (key) => key.toLowerCase()))];
    return {
      facts: distinct.flatMap((key) => facts.get(key) ?? []),
      sources: distinct.flatMap((key) => sources.get(key) ?? []),
    };
  };

  const groups: (Span & { keys: Set<string> })[] = [];
  for (const { start, end, keys } of markers) {
    const last = groups.at(-1);
    if (last && /^[ ,]*$/.test(plain.slice(last.end, start))) {
      last.end = end;
      for (const key of keys) last.keys.add(key);
    } else groups.push({ start, end, keys: new Set(keys) });
  }

  const cites = [...new Set(markers.flatMap(({ keys }) => keys.map((key) => find(key)?.key ?? key)))];
  return {
    text,
    plain,
    leadIn,
    cites,
    unknownKeys: cites.filter((key) => !find(key)),
    citations: groups.map(({ start, end, keys }) => ({ start, end, ...resolve(keys) })),
    ...resolve(cites),
  };
}
