import { HOUR_MS } from "@/lib/core/time";
import { recentDays } from "./prices";

export const BLUESKY_LOGIN = { BLUESKY_HANDLE: "desk.example", BLUESKY_APP_PASSWORD: "abcd-efgh-ijkl-mnop" };
export const BLUESKY_TOKEN = "session-token-of-the-mock";

/** One moment for all vendors, so that a story does not look newer at whichever is asked last. */
const STARTED = Date.now();

const ago = (hours) => STARTED - hours * HOUR_MS;

/** Every publisher carries each token's `stories`, or else one story about it, among thirty about other things. */
export const feedApi = (market, publisher) => () => {
  const stories = market.tokens.flatMap(
    ({ stories, name }) => stories ?? { title: `${name} ships an upgrade`, time: ago(5) },
  );
  const others = Array.from({ length: 30 }, (_, n) => ({
    title: `Regulators meet for day ${n}`,
    time: ago(n),
  }));
  const items = [...stories, ...others].map(({ title, time }) => {
    const link = `https://${publisher}.example/${encodeURIComponent(title)}?utm_source=rss`;
    return `<item><title><![CDATA[${title}]]></title><link>${link}</link><pubDate>${new Date(time).toUTCString()}</pubDate><description>&lt;p&gt;${title}.&lt;/p&gt;</description></item>`;
  });
  return {
    text: `<?xml version="1.0"?><rss version="2.0"><channel><title>${publisher}</title>${items.join("")}</channel></rss>`,
  };
};

export const fearGreedApi =
  (market) =>
  ({ url }) => {
    const days = recentDays()
      .reverse()
      .slice(0, Number(url.searchParams.get("limit") ?? 1));
    return {
      json: {
        data: days.map((day) => ({
          value: String(market.moodAt?.(day) ?? 55),
          timestamp: String(day / 1000),
        })),
      },
    };
  };

const REMARKS = [
  "looks strong",
  "is my largest bag",
  "has real revenue",
  "just broke out",
  "will double",
  "seems dear to me",
];

export const stockTwitsApi =
  (market) =>
  ({ url }) => {
    const [, symbol] = /^\/api\/2\/streams\/symbol\/(\w+)\.X\.json$/.exec(url.pathname) ?? [];
    if (symbol !== "BTC" && !market.tokens.some((token) => token.symbol === symbol)) {
      return { status: 404, json: { errors: [{ message: "Symbol not found" }] } };
    }
    const messages = REMARKS.map((remark, id) => ({
      id,
      body: `$${symbol}.X ${remark}`,
      created_at: new Date(ago(id + 1)).toISOString(),
      user: { username: `trader${id}` },
      entities: { sentiment: { basic: id < 5 ? "Bullish" : "Bearish" } },
    }));
    return { json: { messages } };
  };

/** It ignores `until`, so that tests show the cut-off to be Parley's own. */
export const blueskyApi =
  (market) =>
  ({ url, headers, body }) => {
    const refusal = { status: 401, json: { error: "AuthenticationRequired" } };
    if (url.pathname === "/xrpc/com.atproto.server.createSession") {
      return JSON.parse(body).password === BLUESKY_LOGIN.BLUESKY_APP_PASSWORD
        ? { json: { accessJwt: BLUESKY_TOKEN } }
        : refusal;
    }
    if (headers.authorization !== `Bearer ${BLUESKY_TOKEN}`) return refusal;
    const token = market.tokens.find(({ symbol }) => `$${symbol}` === url.searchParams.get("q"));
    const posts = (token ? (token.stories ?? [{ title: "worth a look", time: ago(2) }]) : []).map(
      ({ title, time }) => ({
        uri: `at://did:plc:mock/app.bsky.feed.post/${time}`,
        author: { handle: "poster.example" },
        record: { text: `$${token.symbol}: ${title}`, createdAt: "2020-01-01T00:00:00Z" },
        indexedAt: new Date(time).toISOString(),
      }),
    );
    return { json: { posts } };
  };
