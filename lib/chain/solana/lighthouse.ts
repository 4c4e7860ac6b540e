import type { Instruction } from "./transactions";

/** Phantom and Solflare add this program's assertions when they sign. An assertion can only fail a transaction. */
export const LIGHTHOUSE_PROGRAM = "L2TExMFKdjpN9kozasaurPirfHy9P8sbXoAN1qA3S95";

const MEMORY_WRITE = 0;
const MEMORY_CLOSE = 1;
const LAST_ASSERTION = 17;

/** Keeps any Lighthouse instruction that is unknown or could cost something, for the caller to refuse. */
export function withoutWalletGuards(instructions: Instruction[]): Instruction[] {
  return instructions.filter((instruction, index) => !isGuard(instruction, instructions.slice(index + 1)));
}

function isGuard({ program, accounts, data: [kind] }: Instruction, later: Instruction[]): boolean {
  if (program !== LIGHTHOUSE_PROGRAM || kind === undefined || kind > LAST_ASSERTION) return false;
  if (kind !== MEMORY_WRITE) return true;
  // The wallet pays a scratch account's deposit, and gets it back only if the account is closed again.
  const scratch = accounts[3]?.address;
  return later.some(
    (next) =>
      next.program === program && next.data[0] === MEMORY_CLOSE && next.accounts[2]?.address === scratch,
  );
}
