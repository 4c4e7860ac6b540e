import { serve } from "../server";
import { GOOGLE_ENGINE, GOOGLE_KEY, google } from "./google";
import { PERPLEXITY_KEY, perplexity } from "./perplexity";
import { TAVILY_KEY, tavily } from "./tavily";
import { pagesAbout } from "./web";

const KEYS = {
  perplexity: { PERPLEXITY_API_KEY: PERPLEXITY_KEY },
  google: { GOOGLE_SEARCH_API_KEY: GOOGLE_KEY, GOOGLE_SEARCH_ENGINE_ID: GOOGLE_ENGINE },
  tavily: { TAVILY_API_KEY: TAVILY_KEY },
};

/**
 * Perplexity, Google Custom Search and Tavily on loopback. `env` points Parley at them, with a key for each service
 * named in `keys`. `web(query)` gives the pages that exist. Setting a server's `reply` to a function of the request
 * overrides its answers, wherever that function returns one.
 */
export async function researchServices({ keys = [], web = pagesAbout } = {}) {
  async function start(vendor) {
    const server = await serve(async (request) => (await server.reply?.(request)) ?? vendor(request, web));
    return server;
  }
  const servers = {
    perplexity: await start(perplexity),
    google: await start(google),
    tavily: await start(tavily),
  };
  const env = {
    PARLEY_URL_PERPLEXITY: servers.perplexity.url,
    PARLEY_URL_GOOGLE_CSE: servers.google.url,
    PARLEY_URL_TAVILY: servers.tavily.url,
    ...Object.assign({}, ...keys.map((name) => KEYS[name])),
  };
  const close = async () => void (await Promise.all(Object.values(servers).map((server) => server.close())));
  return { ...servers, env, close, [Symbol.asyncDispose]: close };
}

/** The JSON bodies that a server was sent. */
export const bodiesOf = (server) => server.requests.map((request) => JSON.parse(request.body));
