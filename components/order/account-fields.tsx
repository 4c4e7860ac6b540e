import type { ReactNode } from "react";
import { CASH_KINDS, cashCoin, cashKinds } from "@/lib/core/cash";
import type { RealChainId } from "@/lib/core/chains";
import type { TokenRef } from "@/lib/core/tokens";
import type { FundsView, Side } from "@/lib/core/trades";
import { familyOf } from "@/lib/core/wallets";
import { Button } from "../ui/button";
import { ExternalLink } from "../ui/external-link";
import { Field } from "../ui/field";
import { Notice } from "../ui/notice";
import { useFetched } from "../ui/use-fetched";
import { WalletGate } from "../wallet/wallet-gate";
import { AccountPicker } from "./account-picker";
import { Amount } from "./amount";
import type { AccountForm } from "./use-account";
import { SellElsewhere } from "./venue";

interface Props {
  form: AccountForm;
  token: TokenRef & { symbol: string };
  side: Side;
}

/** The account, its wallet, the coin to pay or be paid in, and what there is to spend. */
export function AccountFields(props: Props): ReactNode {
  const { chain, kind, setKind } = props.form;
  return (
    <>
      <AccountPicker kind={kind} live={chain !== null} onChange={setKind} />
      {chain && kind === "wallet" && <WalletFields {...props} chain={chain} />}
      <Funds {...props} />
    </>
  );
}

function WalletFields({ form, token, side, chain }: Props & { chain: RealChainId }): ReactNode {
  const { missingKey } = form;
  if (missingKey) {
    return (
      <Notice tone="warn" action={<Button onClick={() => form.setKind("paper")}>Use paper instead</Button>}>
        <p>{missingKey.message}</p>
        <p className="flex flex-wrap gap-x-4">
          <ExternalLink href={missingKey.url}>Get a key</ExternalLink>
          {side === "SELL" && <SellElsewhere chain={chain} input={token} />}
        </p>
      </Notice>
    );
  }
  const kinds = cashKinds(chain, token.address);
  return (
    <>
      <WalletGate family={familyOf(chain)} />
      <Field label={side === "BUY" ? "Pay with" : "Sell for"}>
        <select
          className="control"
          value={form.cash ?? (side === "BUY" ? "" : kinds[0])}
          onChange={({ target }) => form.setCash(CASH_KINDS.find((kind) => kind === target.value))}
        >
          {side === "BUY" && <option value="">The first coin that covers it</option>}
          {kinds.map((kind) => (
            <option key={kind} value={kind}>
              {cashCoin(chain, kind).symbol}
            </option>
          ))}
        </select>
      </Field>
    </>
  );
}

function Funds({ form: { choices }, token, side }: Props): ReactNode {
  const account = choices?.account;
  const query = {
    chain: token.chain,
    token: token.address,
    ...(account?.kind === "wallet" && { wallet: account.address }),
  };
  const funds = useFetched<FundsView>(account ? `/funds?${new URLSearchParams(query)}` : null);
  if (!account) return null;

  function text(): ReactNode {
    if (!funds) return "Reading the balance…";
    if (!funds.ok) return `The balance is unknown. ${funds.error.message}`;
    const { token: held, cash } = funds.value;
    if (side === "SELL") {
      return (
        <>
          You can sell <Amount units={held.amount} coin={{ ...held.coin, symbol: token.symbol }} />.
        </>
      );
    }
    return (
      <>
        You can spend{" "}
        {cash.map(({ coin, amount }, index) => (
          <span key={coin.address}>
            {index > 0 && " or "}
            <Amount units={amount} coin={coin} />
          </span>
        ))}
        {account?.kind === "wallet" && ", with gas kept back"}.
      </>
    );
  }
  return <p className="text-xs text-muted tabular-nums">{text()}</p>;
}
