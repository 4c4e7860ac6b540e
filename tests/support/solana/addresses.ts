import { randomBytes } from "node:crypto";
import { PublicKey } from "@solana/web3.js";

// Spelled out again, so that a wrong address in the product cannot agree with itself in a test.
export const WSOL = "So11111111111111111111111111111111111111112";
export const USDC = "EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v";
export const JUPITER = "JUP6LkbZbjS1jKKwapdHNy74zcZ3tLUZoi5QNyVTaV4";
export const JUPITER_EVENTS = "D8cy77BBepLMngZx6ZukaTff5hCt1HrWyKk3Hnd9oitf";
export const LIGHTHOUSE = "L2TExMFKdjpN9kozasaurPirfHy9P8sbXoAN1qA3S95";
export const SYSTEM = "11111111111111111111111111111111";
export const LOOKUP_TABLES = "AddressLookupTab1e1111111111111111111111111";

/** Base58 is slow to read and write, and the same few addresses come up in every transaction. */
const [keys, addresses] = [new Map(), new Map()];

export function key(address) {
  if (!keys.has(address)) keys.set(address, new PublicKey(address));
  return keys.get(address);
}

export function addressOf(bytes) {
  const hex = Buffer.from(bytes).toString("hex");
  if (!addresses.has(hex)) addresses.set(hex, new PublicKey(bytes).toBase58());
  return addresses.get(hex);
}

export const newAddress = () => new PublicKey(randomBytes(32)).toBase58();
