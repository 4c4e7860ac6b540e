import { z } from "zod";
import { CHAINS, type EvmChainId } from "@/lib/core/chains";
import { ParleyError } from "@/lib/core/errors";
import { type EvmRpc, Reverted } from "./rpc";

const DECIMALS_SELECTOR = "0x313ce567";

/** A wallet that delegates to a contract (EIP-7702) has code that starts with this. */
const DELEGATION_PREFIX = "0xef0100";

const Hex = z.string().regex(/^0x[0-9a-f]*$/i);

/** Throws `unknown_token`, saying what is there instead, when the address is not a token. */
export async function readDecimals(rpc: EvmRpc, chain: EvmChainId, address: string): Promise<number> {
  const word = await rpc("eth_call", [{ to: address, data: DECIMALS_SELECTOR }, "latest"], Hex).catch(
    (error) => {
      if (error instanceof Reverted) return "0x";
      throw error;
    },
  );
  if (word.length >= 66 && BigInt(word.slice(0, 66)) <= 255n) return Number(word.slice(0, 66));

  const code = await rpc("eth_getCode", [address, "latest"], Hex);
  const { name } = CHAINS[chain];
  throw new ParleyError(
    "unknown_token",
    code === "0x" || code.startsWith(DELEGATION_PREFIX)
      ? `${address} is a wallet or an unused address on ${name}, not a token. Check the address and the chain.`
      : `${address} is a contract on ${name}, but not a token. Use the token's own address.`,
  );
}
