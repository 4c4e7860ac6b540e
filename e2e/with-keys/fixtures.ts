import { fullReply } from "@/tests/support/model-load";
import { startModelServer } from "@/tests/support/model-server";
import { researchServices } from "@/tests/support/research/services";
import { startSolanaMarket } from "@/tests/support/solana-market";
import { sharingParley } from "../support/shared";

/** Parley with an OpenAI key, a Perplexity key, and a small local model that a desk can choose. */
export const test = sharingParley(async () => {
  const all = await Promise.all([
    startModelServer(),
    startModelServer({ provider: "local", software: "llamacpp", context: 8192, replies: { "*": fullReply } }),
    researchServices({ keys: ["perplexity"] }),
    startSolanaMarket(),
  ]);
  const [model, local, web, market] = all;
  return {
    model,
    web,
    market,
    env: {
      ...market.env,
      ...web.env,
      ...model.env,
      PARLEY_LOCAL_URL: local.env.PARLEY_LOCAL_URL,
      PARLEY_LOG_LEVEL: "info",
    },
    reset() {
      Object.assign(model, { replies: {}, callMs: 0 });
      model.calls.length = 0;
      web.perplexity.requests.length = 0;
      web.perplexity.reply = undefined;
    },
    close: () => Promise.all(all.map((service) => service.close())),
  };
}).extend({
  model: ({ services }, use) => use(services.model),
  web: ({ services }, use) => use(services.web),
  market: ({ services }, use) => use(services.market),
});
