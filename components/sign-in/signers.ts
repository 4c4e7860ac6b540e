import { hex } from "@scure/base";
import { getWallets } from "@wallet-standard/app";
import { createStore, type EIP6963ProviderDetail } from "mipd";

/** A browser wallet, as far as signing in needs one. */
export interface Signer {
  name: string;
  network: "Ethereum" | "Solana";
  icon: string;
  connect(): Promise<Connected>;
}

interface Connected {
  address: string;
  chainId?: number;
  /** Resolves with the signature in hexadecimal. */
  sign(message: Uint8Array): Promise<string>;
}

type StandardWallet = ReturnType<ReturnType<typeof getWallets>["get"]>[number];
type StandardAccount = StandardWallet["accounts"][number];

interface SolanaFeatures {
  "standard:connect"?: { connect(): Promise<{ accounts: StandardAccount[] }> };
  "solana:signMessage"?: {
    signMessage(input: {
      account: StandardAccount;
      message: Uint8Array;
    }): Promise<{ signature: Uint8Array }[]>;
  };
}

/** Reports the wallets now and whenever another announces itself. Returns the function that stops it. */
export function watchSigners(report: (signers: Signer[]) => void): () => void {
  const [evm, standard] = [createStore(), getWallets()];
  const update = (): void =>
    report([...evm.getProviders().map(evmSigner), ...standard.get().flatMap(solanaSigner)]);
  evm.subscribe(update, { emitImmediately: true });
  const unregister = standard.on("register", update);
  return () => {
    evm.destroy();
    unregister();
  };
}

function evmSigner({ info, provider }: EIP6963ProviderDetail): Signer {
  return {
    name: info.name,
    network: "Ethereum",
    icon: info.icon,
    async connect() {
      const [address = "0x"] = await provider.request({ method: "eth_requestAccounts" });
      return {
        address,
        chainId: Number(await provider.request({ method: "eth_chainId" })),
        sign: (message) =>
          provider.request({ method: "personal_sign", params: [`0x${hex.encode(message)}`, address] }),
      };
    },
  };
}

function solanaSigner({ name, icon, features }: StandardWallet): Signer[] {
  const { "standard:connect": connecting, "solana:signMessage": signing } = features as SolanaFeatures;
  if (!connecting || !signing) return [];
  async function connect(): Promise<Connected> {
    const account = (await connecting?.connect())?.accounts[0];
    if (!account || !signing) throw new Error("It has no account.");
    return {
      address: account.address,
      async sign(message) {
        const [signed] = await signing.signMessage({ account, message });
        return signed ? hex.encode(signed.signature) : "";
      },
    };
  }
  return [{ name, network: "Solana", icon, connect }];
}
