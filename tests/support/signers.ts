import { ed25519 } from "@noble/curves/ed25519.js";
import { base58, hex } from "@scure/base";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";

/** A new wallet that signs text. Signatures are hexadecimal. */
export function evmSigner() {
  const account = privateKeyToAccount(generatePrivateKey());
  return { address: account.address, sign: (message) => account.signMessage({ message }) };
}

export function solanaSigner() {
  const { secretKey, publicKey } = ed25519.keygen();
  return {
    address: base58.encode(publicKey),
    sign: async (message) => hex.encode(ed25519.sign(new TextEncoder().encode(message), secretKey)),
  };
}
