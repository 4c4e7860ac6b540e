import { Fragment, type ReactNode } from "react";
import type { TokenRef } from "@/lib/core/market/tokens";
import type { AccountChoice, Balance, FundsView, Side } from "@/lib/core/trading/trades";
import { TextLink } from "../ui/link";
import { useFetched } from "../ui/queries";
import { Amount } from "./amount";

interface Props {
  account: AccountChoice;
  /** The desk whose paper account is meant. None is the main desk. */
  deskId?: string;
  token: TokenRef & { symbol: string };
  side: Side;
  /** The one coin that pays, where there is no choice. */
  paysIn?: string;
}

/** What the account has to sell, or to buy with. */
export function AvailableFunds({ account, deskId, token, side, paysIn }: Props): ReactNode {
  const query = {
    chain: token.chain,
    token: token.address,
    ...(account.kind === "wallet" ? { wallet: account.address } : account.id && { paper: account.id }),
    ...(deskId && { desk: deskId }),
  };
  const funds = useFetched<FundsView>(`/funds?${new URLSearchParams(query)}`);

  function text(): ReactNode {
    if (!funds) return "Reading the balance…";
    if (!funds.ok) return `The balance is unknown. ${funds.error.message}`;
    const held = funds.value.token;
    const cash = funds.value.cash.filter(({ coin }) => !paysIn || coin.address === paysIn);
    if (side === "SELL") {
      return (
        <>
          You can sell <Amount units={held.amount} coin={{ ...held.coin, symbol: token.symbol }} />.
        </>
      );
    }
    const reserved = cash.flatMap(({ coin, reserved }) =>
      reserved === "0" ? [] : { coin, amount: reserved },
    );
    return (
      <>
        You can spend {amounts(cash, " or ")}
        {account.kind === "wallet" && !paysIn && ", with gas kept back"}.{" "}
        {reserved.length > 0 && (
          <>
            Another {amounts(reserved, " and ")} is set aside for{" "}
            <TextLink href="/portfolio#orders">open orders</TextLink>.
          </>
        )}
      </>
    );
  }
  return <p className="text-xs text-muted tabular-nums">{text()}</p>;
}

function amounts(balances: Balance[], joiner: string): ReactNode {
  return balances.map(({ coin, amount }, index) => (
    <Fragment key={coin.address}>
      {index > 0 && joiner}
      <Amount units={amount} coin={coin} />
    </Fragment>
  ));
}
