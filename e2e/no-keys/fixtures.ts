import { startSolanaMarket } from "@/tests/support/solana-market";
import { sharingParley } from "../support/shared";

/** Parley as it comes: no key, so the rules engine plays every role. Solana is the test chain. */
export const test = sharingParley(async () => {
  const market = await startSolanaMarket();
  function reset() {
    market.chain.harm(null);
    market.chain.release();
  }
  return { market, env: market.env, reset, close: market.close };
}).extend({
  market: ({ services }, use) => use(services.market),
});
