import { base58 } from "@scure/base";
import { programAddress } from "./token-accounts";

/** pump.fun's bonding curve, and PumpSwap. */
const PUMP_PROGRAMS = [
  "6EF8rrecthR5Dkzon8Nwu78hRvfCKubJ14M5uBEwF6P",
  "pAMMBay6oceH9fJKBRHGP5D4bD4sWpmSwMn52FMfXEA",
];

/**
 * Accounts that a venue opens in a wallet's name on its first trade there. The wallet pays their deposit, and gets
 * it back by closing them.
 */
export function traderAccounts(wallet: string): string[] {
  const seeds = [Buffer.from("user_volume_accumulator"), base58.decode(wallet)];
  return PUMP_PROGRAMS.map((program) => programAddress(program, seeds));
}
