"use client";

import { type ReactNode, useEffect, useState } from "react";
import {
  BaseError,
  type Chain,
  type Client,
  createClient,
  custom,
  type EIP1193Provider,
  type Hex,
  UserRejectedRequestError,
} from "viem";
import { sendTransaction } from "viem/actions";
import { createConfig, useConnection, useConnectors, WagmiProvider } from "wagmi";
import { connect, disconnect, getConnection, signTypedData, switchChain } from "wagmi/actions";
import type { Result } from "@/lib/core/errors";
import { gasCoin } from "@/lib/core/market/cash";
import { CHAINS, EVM_CHAIN_IDS, type EvmChainId } from "@/lib/core/market/chains";
import { plainLine } from "@/lib/core/text";
import type { CheckedRequest, CheckedTypedData } from "@/lib/core/trading/wallets";
import type { BridgeProps, SignResult } from "./wallet";

/** What a wallet is given when it must add the network before switching to it. */
function toNetwork(chain: EvmChainId): Chain {
  const { evmId, name, officialName = name, coinName, publicRpc, explorer } = CHAINS[chain];
  return {
    id: evmId,
    name: officialName,
    nativeCurrency: { name: coinName, symbol: gasCoin(chain).symbol, decimals: 18 },
    rpcUrls: { default: { http: [publicRpc] } },
    blockExplorers: { default: { name, url: explorer } },
  };
}

/** Wallets announce themselves through EIP-6963, so none is listed. The server reads the chain; the page has no RPC. */
const config = createConfig({
  chains: EVM_CHAIN_IDS.map(toNetwork) as [Chain, ...Chain[]],
  client: ({ chain }) =>
    createClient({
      chain,
      transport: custom({ request: () => Promise.reject(new Error("The page has no RPC.")) }),
    }),
});

/** Draws nothing: it reports wagmi's state upward. */
export default function EvmBridge({ onChange }: BridgeProps): ReactNode {
  return (
    <WagmiProvider config={config}>
      <Reporter onChange={onChange} />
    </WagmiProvider>
  );
}

function Reporter({ onChange }: BridgeProps): null {
  const connectors = useConnectors();
  const { address, chainId, connector, isConnected } = useConnection();
  const [asked, setAsked] = useState<string | null>(null);
  const [error, setError] = useState<string | null>(null);

  useEffect(() => {
    onChange({
      options: connectors.map(({ name }) => name),
      name: asked ?? connector?.name ?? null,
      address: (isConnected && address?.toLowerCase()) || null,
      connecting: asked !== null,
      error,
      network: { isOn: (chain) => CHAINS[chain].evmId === chainId, switchTo },
      connect(name) {
        const chosen = connectors.find((option) => option.name === name);
        if (!chosen) return;
        setError(null);
        setAsked(name);
        connect(config, { connector: chosen })
          .catch((cause: unknown) => setError(`The wallet did not connect. ${reasonOf(cause)}`))
          .finally(() => setAsked(null));
      },
      disconnect: () => void disconnect(config).catch(() => {}),
      sign,
      signTypedData: signMessage,
    });
  }, [connectors, connector, address, chainId, isConnected, asked, error, onChange]);
  return null;
}

async function switchTo(chain: EvmChainId): Promise<Result> {
  try {
    await switchChain(config, { chainId: CHAINS[chain].evmId });
    return { ok: true, value: null };
  } catch (cause) {
    const message = `The wallet did not switch to ${CHAINS[chain].name}. ${reasonOf(cause)}`;
    return { ok: false, error: { code: "swap_refused", message } };
  }
}

/** wagmi's own client first asks the wallet for its chain, which viem does too, and each question delays the prompt. */
async function clientFor(account: string): Promise<Client> {
  const { connector, addresses } = getConnection(config);
  if (!connector || !addresses?.some((address) => address.toLowerCase() === account.toLowerCase()))
    throw new Error("That account is no longer connected.");
  const provider = (await connector.getProvider()) as EIP1193Provider;
  return createClient({ transport: custom(provider, { retryCount: 0 }) });
}

/** It fails, with no prompt, if the wallet has moved on from the request's account or its chain. */
async function sign(request: CheckedRequest): Promise<SignResult> {
  if (request.family !== "evm") throw new TypeError("An EVM wallet was handed another chain's transaction.");
  const { chainId, from, to, data, value, gas, nonce, maxFeePerGas, maxPriorityFeePerGas } = request;
  try {
    const hash = await sendTransaction(await clientFor(from), {
      chain: config.chains.find(({ id }) => id === chainId),
      account: from as Hex,
      to: to as Hex,
      data: data as Hex,
      value: BigInt(value),
      gas: BigInt(gas),
      nonce,
      maxFeePerGas: BigInt(maxFeePerGas),
      maxPriorityFeePerGas: BigInt(maxPriorityFeePerGas),
    });
    return { ok: true, value: hash };
  } catch (cause) {
    const declined =
      cause instanceof BaseError && cause.walk((error) => error instanceof UserRejectedRequestError) !== null;
    const message = declined
      ? "The wallet says that it did not sign, and nothing was sent."
      : `The wallet gave an error, so Parley is watching the chain to see if it sent anything. ${reasonOf(cause)}`;
    return { ok: false, error: { code: "swap_refused", message }, declined };
  }
}

async function signMessage({ from, typedData }: CheckedTypedData): Promise<Result<string>> {
  try {
    return { ok: true, value: await signTypedData(config, { ...typedData, account: from as Hex }) };
  } catch (cause) {
    const message = `The wallet did not sign, and nothing was sent. ${reasonOf(cause)}`;
    return { ok: false, error: { code: "swap_refused", message } };
  }
}

function reasonOf(cause: unknown): string {
  if (cause instanceof BaseError) return plainLine(cause.details || cause.shortMessage, 200);
  return cause instanceof Error ? plainLine(cause.message, 200) : "";
}
