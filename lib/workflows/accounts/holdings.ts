import { unitsToUsd, usdToUnits } from "@/lib/core/amounts";
import { CASH_KINDS, type CashKind, cashCoin, cashKinds, GAS_RESERVE, gasCoin } from "@/lib/core/cash";
import { type Coin, isChainId } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import type { Token } from "@/lib/core/tokens";
import type { AccountView } from "@/lib/core/trades";
import { walletExecutor } from "@/lib/execution/executors";
import { PAPER_CASH, PAPER_DECIMALS } from "@/lib/execution/paper";
import type { Platform } from "@/lib/platform/platform";
import { readLedger } from "@/lib/portfolio/ledger";
import { toPositions } from "@/lib/portfolio/positions";
import { assertSignsFor, PAPER_CHAIN } from "./accounts";
import { coinPrice, tryPrice } from "./prices";

export interface Holding {
  coin: Coin;
  /** Base units that a trade may spend. */
  amount: bigint;
  priceUsd: number | null;
}

/** An account, seen from the one token that is being traded. */
export interface Holdings {
  token: Holding;
  /** The coins that pay for a buy, best first. A sell is paid out in the first. */
  cash: [Holding, ...Holding[]];
  /** The worth of all else. What has no price is left out, which only tightens the limits. */
  otherUsd: number;
}

export interface HoldingsRequest {
  account: Pick<AccountView, "id" | "address">;
  token: Pick<Token, "chain" | "address" | "symbol">;
  priceUsd: number | null;
  /** Limits a wallet's cash to this one coin. */
  cash?: CashKind;
  /** Asks no vendor. Only the limits need prices, and a sell has no limits. */
  unpriced?: boolean;
}

export function readHoldings(platform: Platform, request: HoldingsRequest): Promise<Holdings> {
  const { address } = request.account;
  return address === null ? paperHoldings(platform, request) : walletHoldings(platform, address, request);
}

export function worthUsd({ coin, amount, priceUsd }: Holding): number | null {
  if (amount === 0n) return 0;
  return priceUsd === null ? null : unitsToUsd(amount, priceUsd, coin.decimals);
}

async function paperHoldings(platform: Platform, request: HoldingsRequest): Promise<Holdings> {
  const { account, token, priceUsd, unpriced } = request;
  const positions = toPositions(await readLedger(platform.db, account.id));
  const cash = positions.find(({ chain }) => chain === PAPER_CHAIN);
  const held = positions.find(({ chain, asset }) => chain === token.chain && asset === token.address);

  const others = unpriced ? [] : positions.filter((position) => position !== held && position.amount > 0n);
  const worths = await Promise.all(
    others.map(async ({ chain, asset, amount, decimals }) => {
      const price = isChainId(chain) ? await tryPrice(platform, { chain, address: asset }) : null;
      return price ? unitsToUsd(amount, price.priceUsd, decimals) : 0;
    }),
  );
  const coin = { address: token.address, symbol: token.symbol, decimals: PAPER_DECIMALS };
  return {
    token: { coin, amount: held?.amount ?? 0n, priceUsd },
    cash: [{ coin: PAPER_CASH, amount: cash?.amount ?? 0n, priceUsd: 1 }],
    otherUsd: worths.reduce((sum, usd) => sum + usd, 0),
  };
}

/** A wallet's equity is its coin, its USDC and this token, on this chain. Airdrops with fake prices never count. */
async function walletHoldings(
  platform: Platform,
  owner: string,
  request: HoldingsRequest,
): Promise<Holdings> {
  const { chain, address, symbol } = request.token;
  if (chain === "practice") throw new ParleyError("blocked", "A practice token trades on paper only.");
  assertSignsFor(owner, chain);

  const executor = walletExecutor(platform, chain);
  const coins = CASH_KINDS.map((kind) => ({ kind, coin: cashCoin(chain, kind) })).filter(
    ({ coin }) => coin.address !== address,
  );
  const [decimals, balances, prices] = await Promise.all([
    executor.readDecimals(address),
    executor.readBalances(owner, [address, ...coins.map(({ coin }) => coin.address)]),
    Promise.all(coins.map(({ coin }) => (request.unpriced ? null : coinPrice(platform, chain, coin)))),
  ]);

  const gas = gasCoin(chain);
  const reserve = usdToUnits(GAS_RESERVE[chain], 1, gas.decimals);
  function holding(coin: Coin, priceUsd: number | null): Holding {
    const amount = (balances[coin.address] ?? 0n) - (coin.address === gas.address ? reserve : 0n);
    return { coin, amount: amount > 0n ? amount : 0n, priceUsd };
  }
  const usable = cashKinds(chain, address).filter((kind) => kind === (request.cash ?? kind));
  const all = coins.map(({ kind, coin }, index) => ({ kind, held: holding(coin, prices[index] ?? null) }));
  const [first, ...rest] = all.filter(({ kind }) => usable.includes(kind)).map(({ held }) => held);
  if (!first)
    throw new ParleyError("bad_input", `${symbol} cannot be swapped for itself. Choose the other coin.`);
  return {
    token: holding(address === gas.address ? gas : { address, symbol, decimals }, request.priceUsd),
    cash: [first, ...rest],
    otherUsd: all.reduce(
      (sum, { kind, held }) => sum + (usable.includes(kind) ? 0 : (worthUsd(held) ?? 0)),
      0,
    ),
  };
}
