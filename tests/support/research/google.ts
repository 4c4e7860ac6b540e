import { within } from "./web";

export const GOOGLE_KEY = "google-test-key";
export const GOOGLE_ENGINE = "test-engine";

export const googleError = (code, message) => ({ status: code, json: { error: { code, message } } });

/** Google Custom Search over the pages that `web(query)` gives. */
export function google({ url }, web) {
  const { key, cx, q, num = "10", start = "1", dateRestrict = "d1" } = Object.fromEntries(url.searchParams);
  if (url.pathname !== "/customsearch/v1") return googleError(404, "No such route");
  if (key !== GOOGLE_KEY) return googleError(400, "The API key is not valid.");
  const [first, count] = [Number(start), Number(num)];
  const inRange = count >= 1 && count <= 10 && first >= 1 && first + count <= 101;
  if (cx !== GOOGLE_ENGINE || !q || !inRange || !/^[dwmy]\d+$/.test(dateRestrict)) {
    return googleError(400, "Invalid Value");
  }

  const sites = (pattern) => [...q.matchAll(pattern)].map((match) => match[1]);
  const pages = within(web(q), sites(/ site:(\S+)/g), sites(/ -site:(\S+)/g), 100);
  const items = pages.slice(first - 1, first - 1 + count).map(({ url: link, title, snippet, date }) => ({
    link,
    title,
    snippet,
    pagemap: date && { metatags: [{ "article:published_time": `${date}T09:00:00Z` }] },
  }));
  return {
    json: {
      queries: pages.length >= first + count ? { nextPage: [{ startIndex: first + count }] } : {},
      searchInformation: { totalResults: String(pages.length) },
      items: items.length > 0 ? items : undefined,
    },
  };
}
