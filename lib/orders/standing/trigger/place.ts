import { solanaRpc } from "@/lib/chain/solana/rpc";
import { isParleyError, ParleyError } from "@/lib/core/errors";
import type { StandingOrderView } from "@/lib/core/trading/standing-orders";
import type { VaultTransfer } from "@/lib/core/trading/trigger";
import type { CheckedRequest } from "@/lib/core/trading/wallets";
import type { TrackedOrder } from "@/lib/execution/standing/venue";
import { type TriggerClient, triggerClient } from "@/lib/execution/venues/jupiter-trigger/api";
import { checkDeposit } from "@/lib/execution/venues/jupiter-trigger/deposit";
import { acceptVaultTransaction } from "@/lib/execution/venues/jupiter-trigger/signed";
import { type TriggerState, triggerStateFormat } from "@/lib/execution/venues/jupiter-trigger/state";
import {
  compareTerms,
  depositRequest,
  hasEnded,
  orderRequest,
} from "@/lib/execution/venues/jupiter-trigger/terms";
import type { Session } from "@/lib/platform/session";
import { assertPlaceable, beginPlacing } from "../place";
import { pollStandingOrder } from "../poll";
import { changeStandingOrder, readStandingOrder } from "../rows";
import { assertTriggerConsent } from "./consent";
import { findTriggerOrder, listedRows, noteOnOrder } from "./order";
import { pinnedVault } from "./vault";

/** Has Jupiter build a draft's deposit, and gives it out for the wallet once it has passed every rule. */
export async function prepareTriggerDeposit(
  session: Session,
  id: string,
  token: string,
): Promise<VaultTransfer> {
  const order = await findTriggerOrder(session, id);
  await Promise.all([assertTriggerConsent(session), assertPlaceable(session, id)]);
  const { owner, input, output, amountIn: amount } = order;
  const client = triggerClient(session, token);
  const vault = await pinnedVault(session, client, owner);
  const deposit = await client.craftDeposit(depositRequest(order));
  const expected = { owner, vault, inputMint: input.address, outputMint: output.address, amount };
  const rpc = solanaRpc(session, { urgent: order.side === "SELL" });
  const { orderAccount, networkFee, rent, rules } = await checkDeposit(rpc, deposit.transaction, expected);

  const venueState = triggerStateFormat.write({ vault, orderAccount, deposit });
  if (!(await changeStandingOrder(session, id, ["draft"], { venueState })))
    throw new ParleyError("wrong_state", "This order was already placed.");
  const request = { family: "solana", transaction: deposit.transaction } as CheckedRequest;
  return { request, vault, amount: `${amount}`, networkFee: `${networkFee}`, rent: `${rent}`, rules };
}

/**
 * Hands the signed deposit and the terms to Jupiter, and reads them back. The deposit is stored first, so the chain
 * decides what became of it whatever happens next. It can be repeated, and then sends only what was stored.
 */
export async function placeTriggerOrder(
  session: Session,
  id: string,
  token: string,
  signed: string,
): Promise<StandingOrderView> {
  const order = await findTriggerOrder(session, id);
  if (!order.venueState) throw new ParleyError("wrong_state", "The wallet was not asked to sign this order.");
  const stored = triggerStateFormat.read(order.venueState);
  const state = order.status === "draft" ? await storeDeposit(session, order, stored, signed) : stored;
  const isAwaited = ["draft", "placing", "open"].includes(order.status) && !state.readBack && !state.refusal;
  if (isAwaited) {
    const client = triggerClient(session, token);
    const venueOrderId = order.venueOrderId ?? (await createOrder(session, client, order, state));
    await readTermsBack(session, client, { ...order, venueOrderId }, state);
  }
  await pollStandingOrder(session, id);
  return readStandingOrder(session, id);
}

async function storeDeposit(
  session: Session,
  { id, owner }: TrackedOrder,
  draft: TriggerState,
  signed: string,
): Promise<TriggerState> {
  const rpc = solanaRpc(session, { urgent: true });
  const sent = await acceptVaultTransaction(rpc, "deposit", {
    owner,
    unsigned: draft.deposit.transaction,
    signed,
  });
  const state = { ...draft, deposit: { ...draft.deposit, transaction: signed }, sent };
  await beginPlacing(session, id, { venueState: triggerStateFormat.write(state) });
  return state;
}

/** Returns Jupiter's id for the order. */
async function createOrder(
  session: Session,
  client: TriggerClient,
  order: TrackedOrder,
  state: TriggerState,
): Promise<string> {
  const { requestId, transaction } = state.deposit;
  try {
    return await client.createOrder(orderRequest(order, requestId, transaction));
  } catch (error) {
    if (!isParleyError(error) || error.code === "venue_sign_in_needed") throw error;
    // Only the reply may have been lost, or this is a repeat of a request that Jupiter took.
    const [listed] = await listedRows(client, order, state).catch(() => []);
    if (listed) return listed.id;
    if (error.code !== "service_refused") {
      const next =
        "Your deposit may have been sent. Parley is watching the chain for it, so do not place this order twice.";
      throw new ParleyError(error.code, `${error.message} ${next}`);
    }
    await noteOnOrder(session, order.id, { refusal: error.message });
    await pollStandingOrder(session, order.id);
    throw error;
  }
}

/** The next poll tells the user what came of it. */
async function readTermsBack(
  session: Session,
  client: TriggerClient,
  order: TrackedOrder & { venueOrderId: string },
  state: TriggerState,
): Promise<void> {
  const { id, venueOrderId } = order;
  await noteOnOrder(session, id, { venueOrderId });
  const rows = await listedRows(client, order, state);
  if (rows.length === 0)
    throw new ParleyError(
      "service_bad_reply",
      "Jupiter took the order but does not list it yet, so its terms are unchecked.",
    );
  const readBack = compareTerms(order, state.vault, rows);
  // On other terms it could sell at any price. If it cannot be stopped now, withdrawing stops it.
  const mustStop = readBack.different.length > 0 && !rows.every(hasEnded);
  const stopping = mustStop && !(await client.cancelOrder(venueOrderId).catch(() => null));
  await noteOnOrder(session, id, { readBack, ...(stopping && { stopping }) });
}
