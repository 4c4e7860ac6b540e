import { serve } from "./server";

const BOT = "123456:test-bot-token-abcdef";
const HOOK = "/api/webhooks/112233445566778899/Discord-Test-Token-0001";

/** Each gives its service's reply, and refuses what the service would. */
const APIS = {
  telegram(path, { chat_id, text }) {
    if (path !== `/bot${BOT}/sendMessage`)
      return { status: 401, json: { ok: false, description: "Unauthorized" } };
    if (!chat_id || !text || text.length > 4096)
      return { status: 400, json: { ok: false, description: "Bad Request" } };
    return { json: { ok: true, result: {} } };
  },
  discord(path, { content }) {
    if (path !== HOOK) return { status: 404, json: { message: "Unknown Webhook", code: 10_015 } };
    return content?.length <= 2000
      ? { json: { id: "1" } }
      : { status: 400, json: { message: "Invalid Form Body" } };
  },
  ntfy: (path, { topic }) =>
    path === "/" && /^[\w-]{1,64}$/.test(topic)
      ? { json: { id: "1" } }
      : { status: 400, json: { error: "invalid request" } },
  webhook: () => ({ status: 204, text: "" }),
};

/** Telegram, Discord, ntfy and a webhook. `failNext(id, reply)` answers one request in a service's place. */
export async function startChannels() {
  const received = { telegram: [], discord: [], ntfy: [], webhook: [] };
  const failures = { telegram: [], discord: [], ntfy: [], webhook: [] };
  const server = await serve(({ url, body, headers }) => {
    const [, id, path] = /^\/(\w+)(.*)$/.exec(url.pathname);
    const json = JSON.parse(body);
    const reply = failures[id].shift() ?? APIS[id](path, json);
    if (!(reply.status >= 300)) received[id].push({ json, headers, query: url.search });
    return reply;
  });
  return {
    ...server,
    received,
    failNext: (id, reply) => failures[id].push(reply),
    env: {
      PARLEY_URL_TELEGRAM: `${server.url}/telegram`,
      TELEGRAM_BOT_TOKEN: BOT,
      TELEGRAM_CHAT_ID: "42",
      DISCORD_WEBHOOK_URL: `${server.url}/discord${HOOK}`,
      PARLEY_URL_NTFY: `${server.url}/ntfy`,
      NTFY_TOPIC: "parley-test-topic",
      PARLEY_WEBHOOK_URL: `${server.url}/webhook`,
      PARLEY_WEBHOOK_TOKEN: "webhook-test-token",
    },
  };
}
