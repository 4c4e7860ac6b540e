import { useState } from "react";
import type { CashKind } from "@/lib/core/cash";
import type { RealChainId } from "@/lib/core/chains";
import type { AccountView, OrderChoices } from "@/lib/core/trades";
import { familyOf, type VenueView } from "@/lib/core/wallets";
import { useFetched } from "../ui/use-fetched";
import { useWallet } from "../wallet/wallet-scope";

type Kind = AccountView["kind"];

/** Where an order is to go, while the user is still choosing. */
export interface AccountForm {
  /** Null where only paper can trade. */
  chain: RealChainId | null;
  kind: Kind;
  setKind(kind: Kind): void;
  cash: CashKind | undefined;
  setCash(cash: CashKind | undefined): void;
  missingKey: VenueView["missingKey"];
  /** Null until the account can take an order. */
  choices: Pick<OrderChoices, "account" | "cash"> | null;
}

export function useAccountForm(chain: RealChainId | null, preferred: Kind): AccountForm {
  const [kind, setKind] = useState(chain ? preferred : "paper");
  const [cash, setCash] = useState<CashKind>();
  const live = kind === "wallet" ? chain : null;
  const venue = useFetched<VenueView>(chain && `/venues/${chain}`);
  const missingKey = live && venue?.ok ? venue.value.missingKey : null;
  const address = useWallet(live && !missingKey ? familyOf(live) : null)?.address;
  const inWallet = address ? { account: { kind: "wallet", address } as const, cash } : null;
  return {
    chain,
    kind,
    setKind,
    cash,
    setCash,
    missingKey,
    choices: live ? inWallet : { account: { kind: "paper" } },
  };
}
