import type { RealChainId } from "@/lib/core/chains";
import { canonicalAddress, shortAddress, type TokenRef } from "@/lib/core/tokens";
import type { Balance, FundsView } from "@/lib/core/trades";
import type { VenueView } from "@/lib/core/wallets";
import { walletExecutor } from "@/lib/execution/executors";
import { checkAddress } from "@/lib/market/addresses";
import { mainDesk } from "../desks";
import type { Session } from "../session";
import { paperAccount } from "./accounts";
import { type Holding, readHoldings } from "./holdings";

/** What a ticket can spend, in a wallet or else on paper. Looking does not make Parley remember the wallet. */
export async function readFunds(session: Session, ref: TokenRef, wallet: string | null): Promise<FundsView> {
  checkAddress(ref.chain, ref.address);
  const address = canonicalAddress(ref.chain, ref.address);
  const account =
    wallet === null
      ? await paperAccount(session, (await mainDesk(session)).id)
      : { id: wallet, address: wallet };
  const { token, cash } = await readHoldings(session, {
    account,
    token: { chain: ref.chain, address, symbol: shortAddress(address) },
    priceUsd: null,
    unpriced: true,
  });
  return { token: toBalance(token), cash: cash.map(toBalance) };
}

export function describeVenue(session: Session, chain: RealChainId): VenueView {
  return walletExecutor(session, chain).venue;
}

function toBalance({ coin, amount }: Holding): Balance {
  return { coin, amount: amount.toString() };
}
