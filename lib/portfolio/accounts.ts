import { usdToUnits } from "@/lib/core/amounts";
import { ParleyError } from "@/lib/core/errors";
import { CHAINS, type RealChainId } from "@/lib/core/market/chains";
import { shortAddress } from "@/lib/core/market/tokens";
import type { AccountChoice, AccountView } from "@/lib/core/trading/trades";
import { familyOf, familyOfAddress } from "@/lib/core/trading/wallets";
import { listDesks } from "@/lib/desks/desks";
import { PAPER_CASH } from "@/lib/execution/paper";
import type { Tx } from "@/lib/platform/db";
import type { Session } from "@/lib/platform/session";
import { PAPER_CHAIN, postToLedger } from "./ledger/entries";

export const PAPER_START_USD = 10_000;

/** Drops the other columns of an account's row. */
export function toAccountView({ id, kind, label, address }: AccountView): AccountView {
  return { id, kind, label, address };
}

export async function chosenAccount(
  session: Session,
  deskId: string,
  choice: AccountChoice,
): Promise<AccountView> {
  if (choice.kind === "wallet") return walletAccount(session, choice.address);
  if (choice.id === undefined) return paperAccount(session, deskId);
  const account = await session.db.account.findFirst({
    where: { id: choice.id, ownerId: session.ownerId, kind: "paper" },
  });
  if (!account) throw new ParleyError("not_found", "There is no such paper account.");
  return toAccountView(account);
}

export async function ownedAccount(session: Session, id: string): Promise<AccountView> {
  const account = (await listAccounts(session, { withHidden: true })).find((own) => own.id === id);
  if (!account) throw new ParleyError("not_found", "There is no such account.");
  return account;
}

/** Opened and funded on first use. */
export async function paperAccount({ db, ownerId, now }: Session, deskId: string): Promise<AccountView> {
  const existing = await db.account.findUnique({ where: { deskId } });
  if (existing) return toAccountView(existing);

  await db.$transaction(async (tx) => {
    const [opened] = await tx.account.createManyAndReturn({
      data: { ownerId, deskId, kind: "paper", label: "Paper account" },
      skipDuplicates: true,
    });
    if (!opened) return;
    const { address: asset, symbol, decimals } = PAPER_CASH;
    const amount = usdToUnits(PAPER_START_USD, 1, decimals);
    const cash = { chain: PAPER_CHAIN, asset, symbol, decimals, amount, valueUsd: PAPER_START_USD };
    await postToLedger(tx, opened.id, null, [{ ...cash, kind: "deposit", time: now() }]);
  });
  return toAccountView(await db.account.findUniqueOrThrow({ where: { deskId } }));
}

/** Remembers a wallet by its public address. Using a hidden or removed one shows it again. */
export async function walletAccount({ db, ownerId }: Session, given: string): Promise<AccountView> {
  const family = familyOfAddress(given);
  if (!family) throw new ParleyError("bad_address", "That is not a Solana or EVM wallet's address.");
  const address = family === "evm" ? given.toLowerCase() : given;
  const key = { ownerId, family, address };
  const known = await db.account.findUnique({ where: { ownerId_family_address: key } });
  if (known && !known.hidden) return toAccountView(known);
  await db.account.createMany({
    data: { ...key, kind: "wallet", label: `Wallet ${shortAddress(address)}` },
    skipDuplicates: true,
  });
  await db.account.updateMany({ where: { ...key, hidden: true }, data: { hidden: false, removedAt: null } });
  return toAccountView(await db.account.findUniqueOrThrow({ where: { ownerId_family_address: key } }));
}

export function assertSignsFor(address: string, chain: RealChainId): void {
  if (familyOfAddress(address) === familyOf(chain)) return;
  throw new ParleyError(
    "bad_address",
    `${shortAddress(address)} is not a wallet on ${CHAINS[chain].name}. Choose one that is, or the paper account.`,
  );
}

/** The main desk's paper account first, then the others in the order that they were first used. */
export async function listAccounts(session: Session, { withHidden = false } = {}): Promise<AccountView[]> {
  const [desks, accounts] = await Promise.all([
    listDesks(session),
    session.db.account.findMany({
      where: { ownerId: session.ownerId, removedAt: null, ...(withHidden ? {} : { hidden: false }) },
      orderBy: { createdAt: "asc" },
    }),
  ]);
  const [main] = desks;
  const paper = accounts.find(({ deskId }) => deskId === main.id);
  const others = accounts
    .filter((account) => account !== paper)
    .map((account) => {
      const desk = desks.find(({ id }) => id === account.deskId);
      return toAccountView(desk ? { ...account, label: `${account.label}, ${desk.name}` } : account);
    });
  return [paper ? toAccountView(paper) : await paperAccount(session, main.id), ...others];
}

/** Held while an order is sized and while a fill is posted, so that two buys cannot pass a limit together. */
export async function lockAccount(tx: Tx, accountId: string): Promise<void> {
  await tx.$queryRaw`SELECT 1 FROM accounts WHERE id = ${accountId} FOR NO KEY UPDATE`;
}
