import { onTestFinished } from "vitest";
import { SOLANA_USDC } from "@/lib/core/chains";
import { acceptSigned } from "@/lib/execution/jupiter/accept";
import { prepareSwap } from "@/lib/execution/jupiter/prepare";
import { broadcast, followSwap } from "@/lib/execution/jupiter/settle";
import { testOutbound } from "@/tests/support/platform";
import { startSolana } from "@/tests/support/solana/start";

/** As the database would hand it back. */
const stored = (value) => JSON.parse(JSON.stringify(value));

/** A test chain, a funded wallet and a token at 2 USD. The default order buys it for 100 USDC. */
export async function openDesk({ sol = 10, usdc = 1000, env = {} } = {}) {
  const chain = await startSolana();
  onTestFinished(chain.close);
  const outbound = testOutbound({ ...chain.env, ...env });
  const wallet = chain.createWallet({ sol, usdc });
  const coin = (options) => ({
    address: chain.createToken(options),
    symbol: "TKN",
    decimals: options.decimals,
  });
  const token = coin({ decimals: 5, priceUsd: 2 });

  const defaults = {
    owner: wallet.address,
    input: SOLANA_USDC,
    output: token,
    amountIn: 100_000_000n,
    slippageBps: 50,
  };
  const prepare = (order = {}) => prepareSwap(outbound, { ...defaults, ...order });
  const accept = async ({ ticket }, signed) => stored(await acceptSigned(outbound, stored(ticket), signed));
  async function sign(order = {}, options = {}) {
    const swap = await prepare(order);
    return accept(swap, wallet.sign(swap.transaction, options));
  }
  const follow = (sent) => followSwap(outbound, sent);
  async function send(sent) {
    await broadcast(outbound, sent);
    return follow(sent);
  }
  const balance = ({ address }) => chain.balance(wallet.address, address);
  return { chain, outbound, wallet, token, coin, prepare, accept, sign, send, follow, balance };
}

/** The error that a call ends in. A call that succeeds fails the test. */
export function rejection(promise) {
  return promise.then(
    () => Promise.reject(new Error("Expected a refusal")),
    (error) => error,
  );
}
