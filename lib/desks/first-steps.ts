import type { RunOutlook } from "@/lib/core/desks/desk";
import type { FirstSteps } from "@/lib/core/desks/first-steps";
import { channelsInUse } from "@/lib/notifications/channels";
import { LOCAL_OWNER, type Session } from "@/lib/platform/session";

/** Read from the settings and the database. It calls no service, so a tick does not prove that a key works. */
export async function readFirstSteps(session: Session, desks: readonly RunOutlook[]): Promise<FirstSteps> {
  const { db, ownerId } = session;
  const { env } = session.config;
  const [{ debated, traded, hasWallet }] = await db.$queryRaw<
    [Record<"debated" | "traded" | "hasWallet", boolean>]
  >`
    SELECT EXISTS (SELECT FROM runs WHERE owner_id = ${ownerId} AND status = 'done') AS debated,
      EXISTS (SELECT FROM orders JOIN accounts ON accounts.id = account_id WHERE owner_id = ${ownerId} AND status = 'filled') AS traded,
      EXISTS (SELECT FROM accounts WHERE owner_id = ${ownerId} AND kind = 'wallet' AND NOT hidden) AS "hasWallet"`;
  return {
    debated,
    traded,
    extras: [
      {
        name: "Model",
        adds: "Written analysis and a real argument, in place of fixed rules.",
        done: desks.some(({ models }) => models !== null),
        link: { href: "/settings#models", text: "Add a model" },
      },
      {
        name: "Research key",
        adds: "Written answers with citations, in place of search excerpts.",
        done: Boolean(env.PERPLEXITY_API_KEY),
        link: { href: "/settings#research", text: "Add a Perplexity key" },
      },
      {
        name: "Wallet",
        adds: "Your real holdings, and swaps that only you can sign.",
        done: hasWallet,
        link: { href: "/portfolio/wallets", text: "Add a wallet" },
      },
      {
        name: "1inch key",
        adds: "A second quote for each EVM swap, so that you get the better price.",
        done: Boolean(env.ONEINCH_API_KEY),
        link: { href: "/settings#swaps", text: "Add a 1inch key" },
      },
      {
        name: "Alert channel",
        adds: "Word of a stop or a target while this page is closed.",
        // The server's channels belong to its first owner.
        done: ownerId === LOCAL_OWNER && channelsInUse(env).length > 0,
        link: { href: "/settings#alerts", text: "Add a channel" },
      },
    ],
  };
}
