import { ParleyError } from "@/lib/core/errors";
import type { Fact } from "@/lib/core/evidence";
import { DEFAULT_LIMITS } from "@/lib/core/limits";
import type { SellRequest } from "@/lib/core/portfolio";
import type { Token } from "@/lib/core/tokens";
import type { OrderView } from "@/lib/core/trades";
import { fromJson } from "@/lib/platform/db";
import { toAccountView } from "../accounts/accounts";
import type { Session } from "../session";
import { placeOrder } from "./place";
import { readOrder } from "./rows";

/** Sells part of a position that was bought here. It needs no debate, and no limit applies. */
export async function sellPosition(
  session: Session,
  { orderId, accountId, token, sizePct }: SellRequest,
): Promise<OrderView> {
  if (!(sizePct > 0 && sizePct <= 100))
    throw new ParleyError("bad_input", "Sell more than 0% and at most 100%.");
  const buy = await session.db.order.findFirst({
    where: {
      accountId,
      account: { ownerId: session.ownerId },
      chain: token.chain,
      token: token.address,
      side: "BUY",
      status: "filled",
    },
    orderBy: { createdAt: "desc" },
    include: { account: true, proposal: { include: { run: true } } },
  });
  if (!buy?.proposal) throw new ParleyError("not_found", "This account has bought no such token here.");

  await placeOrder(session, {
    orderId,
    runId: null,
    account: toAccountView(buy.account),
    token: fromJson<Token>(buy.proposal.run.token),
    idea: { action: "SELL", sizePct, stopLossPct: null },
    // A paper fill takes the token's sell tax from them.
    facts: fromJson<Fact[]>(buy.proposal.facts),
    limits: DEFAULT_LIMITS,
    sizedByUser: true,
    acknowledged: [],
    claim: async (tx) => (await tx.order.count({ where: { id: orderId } })) === 0,
  });
  return readOrder(session, orderId);
}
