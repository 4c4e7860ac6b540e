import { readBalances } from "@/lib/chain/solana/balances";
import { readMint } from "@/lib/chain/solana/mint";
import { solanaRpc } from "@/lib/chain/solana/rpc";
import { unitsToUsd } from "@/lib/core/amounts";
import { type Coin, isChainId, SOL, SOLANA_USDC } from "@/lib/core/chains";
import { isParleyError } from "@/lib/core/errors";
import type { Token, TokenRef } from "@/lib/core/tokens";
import type { AccountView } from "@/lib/core/trades";
import { PAPER_CASH, PAPER_DECIMALS } from "@/lib/execution/paper";
import type { Platform } from "@/lib/platform/platform";
import { readLedger } from "@/lib/portfolio/ledger";
import { toPositions } from "@/lib/portfolio/positions";
import { readPrice } from "../prices";
import { PAPER_CHAIN } from "./accounts";

/** 0.01 SOL is never spent, so that the wallet can always pay for the sell. */
const GAS_RESERVE_LAMPORTS = 10_000_000n;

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
  /** The worth of other positions. One with no price is left out, which only tightens the limits. */
  otherUsd: number;
}

export interface HoldingsRequest {
  account: AccountView;
  token: Token;
  priceUsd: number | null;
  /** A sell goes first at every vendor and does not wait for prices that only the limits need. */
  selling?: boolean;
}

export function readHoldings(platform: Platform, request: HoldingsRequest): Promise<Holdings> {
  const { address } = request.account;
  return address === null ? paperHoldings(platform, request) : walletHoldings(platform, address, request);
}

export function worthUsd({ coin, amount, priceUsd }: Holding): number | null {
  if (amount === 0n) return 0;
  return priceUsd === null ? null : unitsToUsd(amount, priceUsd, coin.decimals);
}

export type Price = Awaited<ReturnType<typeof readPrice>>;

/** Null when no vendor has a price. */
export function tryPrice(platform: Platform, token: TokenRef, urgent = false): Promise<Price | null> {
  return readPrice(platform, token, { urgent }).catch((error: unknown) => {
    if (isParleyError(error)) return null;
    throw error;
  });
}

async function paperHoldings(platform: Platform, request: HoldingsRequest): Promise<Holdings> {
  const { account, token, priceUsd, selling } = request;
  const positions = toPositions(await readLedger(platform.db, account.id));
  const cash = positions.find(({ chain }) => chain === PAPER_CHAIN);
  const held = positions.find(({ chain, asset }) => chain === token.chain && asset === token.address);

  const others = selling ? [] : positions.filter((position) => position !== held && position.amount > 0n);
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

/** A wallet's equity is its SOL, its USDC and this token. Airdropped tokens with fake prices never count. */
async function walletHoldings(
  platform: Platform,
  owner: string,
  request: HoldingsRequest,
): Promise<Holdings> {
  const { token, priceUsd, selling } = request;
  const rpc = solanaRpc(platform);
  const [mint, balances, solPrice] = await Promise.all([
    readMint(rpc, token.address),
    readBalances(rpc, owner, [...new Set([SOLANA_USDC.address, token.address])]),
    tryPrice(platform, { chain: "solana", address: SOL.address }, selling),
  ]);

  const lamports = balances.lamports > GAS_RESERVE_LAMPORTS ? balances.lamports - GAS_RESERVE_LAMPORTS : 0n;
  const holding = (coin: Coin, price: number | null): Holding => ({
    coin,
    amount: coin.address === SOL.address ? lamports : (balances.tokens[coin.address] ?? 0n),
    priceUsd: price,
  });
  const usdc = holding(SOLANA_USDC, 1);
  const sol = holding(SOL, solPrice?.priceUsd ?? null);

  if (token.address === SOL.address) return { token: { ...sol, priceUsd }, cash: [usdc], otherUsd: 0 };
  if (token.address === SOLANA_USDC.address) return { token: usdc, cash: [sol], otherUsd: 0 };
  const coin = { address: token.address, symbol: token.symbol, decimals: mint.decimals };
  return { token: holding(coin, priceUsd), cash: [usdc, sol], otherUsd: 0 };
}
