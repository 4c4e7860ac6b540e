"use client";

import dynamic from "next/dynamic";
import { createContext, type ReactNode, use, useCallback, useMemo, useState } from "react";
import type { Result } from "@/lib/core/errors";

const SolanaBridge = dynamic(() => import("./solana-bridge"), { ssr: false });

/** The browser's wallets, as the rest of the dashboard sees them. */
export interface Wallet {
  /** Names of the wallets that are installed. */
  options: string[];
  name: string | null;
  /** Null until one is connected. */
  address: string | null;
  connecting: boolean;
  /** Why the last try to connect failed. */
  error: string | null;
  connect(name: string): void;
  disconnect(): void;
  /** Takes and returns a transaction in base64. It sends nothing. */
  sign(transaction: string): Promise<Result<string>>;
}

interface Scope {
  /** Null until `load` has been called and the wallet code has arrived. */
  wallet: Wallet | null;
  load(): void;
}

const WalletContext = createContext<Scope>({ wallet: null, load() {} });

/** Wallet libraries are larger than the rest of the dashboard, so they load when a screen first asks for them. */
export function WalletScope({ children }: { children: ReactNode }): ReactNode {
  const [wanted, setWanted] = useState(false);
  const [wallet, setWallet] = useState<Wallet | null>(null);
  const load = useCallback(() => setWanted(true), []);
  const scope = useMemo(() => ({ wallet, load }), [wallet, load]);
  return (
    <WalletContext value={scope}>
      {children}
      {wanted && <SolanaBridge onChange={setWallet} />}
    </WalletContext>
  );
}

export function useWallet(): Scope {
  return use(WalletContext);
}
