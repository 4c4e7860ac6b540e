import { canonicalAddress, shortAddress, type TokenRef } from "@/lib/core/market/tokens";
import type { AccountChoice, AccountView, Balance, FundsView } from "@/lib/core/trading/trades";
import { ownedDesk } from "@/lib/desks/desks";
import { checkAddress } from "@/lib/market/addresses";
import type { Session } from "@/lib/platform/session";
import { committedBuys, freeCash } from "@/lib/portfolio/account-state";
import { chosenAccount } from "@/lib/portfolio/accounts";
import { type Holding, readHoldings } from "@/lib/portfolio/holdings";
import { replayLedger } from "@/lib/portfolio/ledger/replay";

/** What a ticket can spend. `desk` says whose paper account is meant, where the choice names none. */
export async function readFunds(
  session: Session,
  { chain, address: given }: TokenRef,
  choice: AccountChoice,
  desk?: string,
): Promise<FundsView> {
  checkAddress(chain, given);
  const address = canonicalAddress(chain, given);
  const account = await findAccount(session, choice, desk);
  const token = { chain, address, symbol: shortAddress(address) };
  // A buy is sized from the whole ledger, so that is replayed while the user reads. A failure will show at the buy.
  replayLedger(session.db, session.ownerId).catch(() => null);
  const [holdings, buys] = await Promise.all([
    readHoldings(session, { account, token, priceUsd: null, unpriced: true }),
    committedBuys(session.db, account, chain, session.now()),
  ]);
  return {
    token: toBalance({ ...holdings.token, amount: holdings.token.amount + holdings.withVenue }),
    cash: freeCash(holdings, buys).map((free, index) => ({
      ...toBalance(free),
      reserved: `${(holdings.cash[index] ?? free).amount - free.amount}`,
    })),
  };
}

/** Looking at a wallet does not make Parley remember it. */
async function findAccount(
  session: Session,
  choice: AccountChoice,
  desk?: string,
): Promise<Pick<AccountView, "id" | "address">> {
  if (choice.kind === "paper") return chosenAccount(session, (await ownedDesk(session, desk)).id, choice);
  const { address } = choice;
  const known = await session.db.account.findFirst({
    where: { ownerId: session.ownerId, address: { in: [address, address.toLowerCase()] } },
  });
  return { id: known?.id ?? address, address };
}

function toBalance({ coin, amount }: Holding): Balance {
  return { coin, amount: amount.toString() };
}
