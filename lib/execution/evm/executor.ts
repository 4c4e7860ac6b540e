import { readNonce } from "@/lib/chain/evm/account";
import { readEvmBalances } from "@/lib/chain/evm/balances";
import { readDecimals } from "@/lib/chain/evm/erc20";
import { lower } from "@/lib/chain/evm/primitives";
import { evmRpc } from "@/lib/chain/evm/rpc";
import { ParleyError } from "@/lib/core/errors";
import { formatPct, plural } from "@/lib/core/format";
import { CHAINS, type EvmChainId } from "@/lib/core/market/chains";
import type { OrderStep } from "@/lib/core/trading/trades";
import type { CheckedRequest } from "@/lib/core/trading/wallets";
import { rpcVariable } from "@/lib/platform/env";
import type { AttemptOutcome, WalletExecutor } from "../executor";
import { prepareAllowance, readAllowances } from "./allowances";
import { prepareCancel } from "./cancel";
import { prepareStep, type StepReview } from "./prepare";
import { planNonce } from "./retry";
import type { EvmOutcome } from "./tracking/poll";
import { trackTransaction } from "./tracking/track";
import { type PreparedTransaction, preparedFormat, readSubmitted, writeSubmitted } from "./transaction";
import type { EvmVenue, Spender, SpenderContext } from "./venue";

const DISPLACES =
  "It takes the place of a transaction of yours that is still waiting, so only one of the two can land.";

/**
 * `venues` compete for new swaps, and the context's own is that of the attempt or allowance at hand. `findVenue` gives
 * the one that a competing attempt was made with.
 */
export function evmExecutor(
  context: SpenderContext,
  venues: EvmVenue[],
  findVenue: (id: string) => Spender,
): WalletExecutor {
  const { outbound, chain } = context;
  const toRequest = ({ request }: PreparedTransaction): CheckedRequest =>
    ({ family: "evm", ...request }) as CheckedRequest;
  return {
    walletSends: true,
    readScale: async (token, options) => ({
      decimals: await readDecimals(evmRpc(outbound, chain, options), chain, token),
    }),
    readBalances: async (owner, coins, options) =>
      (await readEvmBalances(evmRpc(outbound, chain, options), chain, owner, coins)).tokens,
    async prepare(order, attempts, routing) {
      const competing = attempts.map((other) => ({
        ...other,
        venue: findVenue(other.venue),
        sent: readSubmitted(other.payload),
      }));
      const { venue, kind, review, prepared, cautions, gasBalance, plan } = await prepareStep(
        { outbound, chain, venues },
        order,
        (account) => planNonce(context, competing, account),
        routing,
      );
      // A transfer tax is not in a venue's quote.
      const taxed = BigInt(review.simulatedOut) < BigInt(review.quotedOut);
      const displaces = plan.replacing?.prepared.request.nonce === prepared.request.nonce;
      return {
        venue: venue.id,
        step: kind,
        review: { ...review, quotedOut: taxed ? review.simulatedOut : review.quotedOut },
        payload: preparedFormat.write({ ticket: prepared, outbids: plan.replacing !== undefined }),
        cautions: [...cautions, ...cautionsOf(review, chain), ...(displaces ? [DISPLACES] : [])],
        gasBalance,
        ...(review.roundTrip && { soldBackFor: BigInt(review.roundTrip.returned) }),
      };
    },
    async requestSignature(payload) {
      const { ticket: prepared, outbids } = preparedFormat.read(payload);
      const { from, nonce } = prepared.request;
      const urgentRpc = evmRpc(outbound, chain, { urgent: true });
      if (nonce < (await readNonce(urgentRpc, from, outbids ? "latest" : "pending")))
        throw new ParleyError(
          "wrong_state",
          "The wallet has sent something since this quote. Get a new one.",
        );
      const pending = { payload: writeSubmitted({ prepared, reportedHashes: [] }), signature: null, nonce };
      return { request: toRequest(prepared), pending };
    },
    async accept(payload, hash) {
      if ("outbids" in Object(payload) || !/^0x[0-9a-f]{64}$/i.test(hash))
        throw new ParleyError(
          "bad_input",
          "That is not the hash of a transaction that a wallet was asked for.",
        );
      const { prepared, reportedHashes: known } = readSubmitted(payload);
      const reportedHashes = [...new Set([...known, lower(hash)])];
      return {
        payload: writeSubmitted({ prepared, reportedHashes }),
        signature: null,
        nonce: prepared.request.nonce,
      };
    },
    async track(payload) {
      const sent = readSubmitted(payload);
      const { prepared, ...outcome } = await trackTransaction(context, sent);
      const wasSeen = Boolean(prepared.cursor?.seen);
      const answered = sent.reportedHashes.length > 0 || wasSeen;
      const mayBePrivate = answered && !wasSeen && CHAINS[chain].privateRelays === true;
      return {
        ...toOutcome(outcome, { answered, mayBePrivate }),
        payload: writeSubmitted({ ...sent, prepared }),
      };
    },
    cancel: async (payload) => toRequest((await prepareCancel(context, readSubmitted(payload))).prepared),
    allowances: {
      read: (owner, tokens) => readAllowances(context, owner, tokens),
      async prepare(owner, token, amount) {
        const checked = await prepareAllowance(context, owner, token, amount);
        if (!checked) return null;
        const payload = preparedFormat.write({ ticket: checked.prepared, outbids: false });
        return { step: checked.prepared.kind as OrderStep, payload };
      },
    },
  };
}

function cautionsOf({ queuedBehind, roundTrip, simulation }: StepReview, chain: EvmChainId): string[] {
  const taxed = (pct: number | null | undefined, trade: string): string[] =>
    pct ? [`In simulation, the token kept ${formatPct(pct)} of a ${trade} as tax.`] : [];
  return [
    ...taxed(roundTrip?.buyTaxPct, "buy"),
    ...taxed(roundTrip?.sellTaxPct, "sell"),
    ...(queuedBehind > 0
      ? [`It will wait behind ${plural(queuedBehind, "other transaction")} from this wallet.`]
      : []),
    ...(simulation === "balances"
      ? [
          `The node's simulation cannot show what happens to your other tokens. For the full check, set ${rpcVariable(chain)} to a node with eth_simulateV1.`,
        ]
      : []),
  ];
}

function toOutcome(
  outcome: EvmOutcome,
  ifUnseen: { answered: boolean; mayBePrivate: boolean },
): AttemptOutcome {
  switch (outcome.status) {
    case "unseen":
      return { status: "unseen", ...ifUnseen };
    case "pending":
    case "replaced":
      return { status: outcome.status };
    case "displaced":
      return { status: "mined", signature: null };
    case "unknown":
      return outcome;
    case "mined":
      return { ...outcome, signature: outcome.hash };
    case "failed":
    case "cancelled":
      return { ...outcome, signature: outcome.hash, time: null };
    case "confirmed": {
      const { hash, spedUp, exact, wrapped, tokenFees } = outcome;
      const notes = [
        spedUp && "Your wallet sped it up.",
        wrapped?.relayed &&
          `A relayer sent it for your wallet${tokenFees.length > 0 ? ", and took its fee in tokens" : ""}.`,
        !exact && "The node could not show the coin received, so it was read from what the pools unwrapped.",
      ];
      return { ...outcome, signature: hash, note: notes.filter(Boolean).join(" ") || undefined };
    }
  }
}
