import type { LibraryFilter } from "@/lib/core/research";

const FIELDS = ["q", "token", "domain", "from", "to", "desk", "kind", "cursor"] as const;

/** The library's filters as its URL holds them. Blank ones are left out. */
export type Query = Partial<Record<(typeof FIELDS)[number], string>>;

export function readQuery(params: Record<string, string | string[] | undefined>): Query {
  const entries = FIELDS.map((field) => [field, [params[field]].flat()[0]?.trim()]);
  return Object.fromEntries(entries.filter(([, value]) => value));
}

export function toFilter({ q, desk, kind, ...rest }: Query): LibraryFilter {
  const simulated = kind === "practice" || kind === "real" ? kind === "practice" : undefined;
  return { ...rest, text: q, deskId: desk, simulated };
}

export function libraryHref(query: Query): string {
  const search = new URLSearchParams(readQuery(query));
  return search.size > 0 ? `/research?${search}` : "/research";
}
