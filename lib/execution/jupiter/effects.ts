import { base58 } from "@scure/base";
import {
  type AccountMap,
  type ChainAccount,
  readAccountMap,
  SYSTEM_PROGRAM,
} from "@/lib/chain/solana/accounts";
import { networkFee } from "@/lib/chain/solana/compute-budget";
import type { SolanaRpc } from "@/lib/chain/solana/rpc";
import { isTokenProgram, type TokenAccount, toTokenAccount } from "@/lib/chain/solana/token-accounts";
import { traderAccounts } from "@/lib/chain/solana/trader-accounts";
import type { Message } from "@/lib/chain/solana/transactions";
import { type WalletChanges, type WalletState, walletChanges } from "@/lib/chain/solana/wallet-changes";
import { SOL } from "@/lib/core/chains";

/** Covers a token account, and the authorities of a mint, a stake, a nonce or a program. Pools run to megabytes. */
const HEAD_BYTES = 200;

const AUTHORITY_PROGRAMS = [
  SYSTEM_PROGRAM,
  "Stake11111111111111111111111111111111111111",
  "Vote111111111111111111111111111111111111111",
  "BPFLoaderUpgradeab1e11111111111111111111111",
];

/** The accounts that a transaction can write to and that are the wallet's, or could become so. */
export interface Exposure {
  addresses: string[];
  before: AccountMap;
}

/** What a simulated transaction does to the wallet. */
export interface Effects extends WalletChanges {
  /** Its token accounts, wrapped SOL aside, that end with less. A total by mint could hide these behind a gain. */
  debited: string[];
  /** Accounts over which someone else gains a say. */
  compromised: string[];
}

/** The wallet's signature reaches every pool on the route, so all that it controls among their accounts is at stake. */
export async function readExposure(rpc: SolanaRpc, message: Message, owner: string): Promise<Exposure> {
  const writable = message.instructions.flatMap(({ accounts }) =>
    accounts.filter((account) => account.writable),
  );
  const candidates = [...new Set([owner, ...writable.map(({ address }) => address)])];
  const before = await readAccountMap(rpc, candidates, HEAD_BYTES);
  const addresses = candidates.filter((address) => {
    const account = before.get(address);
    return address === owner || !account || isPlainWallet(account) || answersTo(account, owner);
  });
  return { addresses, before };
}

export function readEffects(
  { addresses, before }: Exposure,
  after: AccountMap,
  message: Message,
  owner: string,
): Effects {
  const holding = (accounts: AccountMap, address: string): TokenAccount | null => {
    const token = toTokenAccount(accounts.get(address) ?? null);
    return token?.holder === owner ? token : null;
  };
  const own = addresses.filter((address) => holding(before, address) ?? holding(after, address));
  const opened = traderAccounts(owner).filter((address) => !before.has(address));
  const state = (accounts: AccountMap): WalletState => ({
    lamports: accounts.get(owner)?.lamports ?? 0n,
    holdings: own.flatMap((address) => holding(accounts, address) ?? []),
    accountLamports: [...own, ...opened].map((address) => accounts.get(address)?.lamports ?? 0n),
  });
  const debited = own.filter((address) => {
    const [was, is] = [holding(before, address), holding(after, address)];
    return was && was.mint !== SOL.address && (!is || is.amount < was.amount);
  });
  const compromised = addresses.filter((address) => {
    const [was, is] = [before.get(address) ?? null, after.get(address) ?? null];
    return address === owner ? is !== null && !isPlainWallet(is) : losesControl(was, is, owner);
  });
  return { ...walletChanges(state(before), state(after), networkFee(message)), debited, compromised };
}

function losesControl(before: ChainAccount | null, after: ChainAccount | null, owner: string): boolean {
  const [was, is] = [toTokenAccount(before), toTokenAccount(after)];
  if (before && !was && answersTo(before, owner)) {
    return (
      !after || after.lamports < before.lamports || !before.data.equals(after.data.subarray(0, HEAD_BYTES))
    );
  }
  // A closed account is among the debited ones.
  if (!is || (was ?? is).holder !== owner) return false;
  return (
    is.holder !== owner ||
    is.frozen !== (was?.frozen ?? false) ||
    is.closeAuthority !== (was?.closeAuthority ?? null) ||
    is.delegate !== (was?.delegate ?? null) ||
    is.delegatedAmount > (was?.delegatedAmount ?? 0n)
  );
}

function isPlainWallet({ owner, data }: ChainAccount): boolean {
  return owner === SYSTEM_PROGRAM && data.length === 0;
}

function answersTo({ owner: program, data }: ChainAccount, wallet: string): boolean {
  return (
    (isTokenProgram(program) || AUTHORITY_PROGRAMS.includes(program)) &&
    data.includes(Buffer.from(base58.decode(wallet)))
  );
}
