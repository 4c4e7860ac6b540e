import { maxUint256 } from "viem";
import { type EvmAccount, readEvmAccount } from "@/lib/chain/evm/account";
import { requireTokenValue } from "@/lib/chain/evm/balances";
import { l1FeeRead } from "@/lib/chain/evm/fees";
import { NATIVE } from "@/lib/chain/evm/primitives";
import { type EvmRpc, evmRpc } from "@/lib/chain/evm/rpc";
import { allowanceCall, balanceCall } from "@/lib/chain/evm/token-calls";
import { gasCoin } from "@/lib/core/market/cash";
import type { RuleResult, SwapOrder, SwapReview } from "@/lib/core/trading/swaps";
import type { OrderStep } from "@/lib/core/trading/trades";
import type { Outbound } from "@/lib/platform/platform";
import { requireBalance } from "../bounds";
import type { Routing } from "../executor";
import { requirePassed, simulationFailed } from "../rules";
import { type ApprovalStep, allowancesToTry, approvalCall, checkApproval, chooseApprovals } from "./approval";
import { chooseVenue } from "./choose-venue";
import { checkEvmEffects, type SimulatedSwap } from "./effect-rules";
import { cannotSimulate, explainRevert } from "./failures";
import {
  type CheckedTransaction,
  estimateCost,
  finalizeTransaction,
  type TransactionReview,
} from "./finalize";
import { type NoncePlan, type SelectedNonce, selectNonce } from "./nonce";
import { type Offer, orFailure, requestOffer } from "./offers";
import { isBuy, toEvmOrder } from "./order";
import { requireOneTrade } from "./retry";
import { checkRoundTrip, type RoundTrip } from "./round-trip";
import { venueFee } from "./route-costs";
import { type EvmEffects, gainIn, simulateSwap } from "./simulate-swap";
import type { EvmContext, EvmOrder, EvmVenue } from "./venue";

/** On `reset` and `approve` too, the amounts are the swap's, which was simulated behind them. `rent` is "0". */
export interface StepReview extends SwapReview, TransactionReview {
  /** What the simulation paid into the wallet, after any transfer tax. */
  simulatedOut: string;
  /** Null when the output is USDC or the chain's coin. */
  roundTrip: RoundTrip | null;
  /** `balances` when the node lacks `eth_simulateV1`, so that only the traded tokens, USDC and the coin were watched. */
  simulation: "full" | "balances";
}

interface CheckedQuote extends SimulatedSwap {
  /** Those that must be mined first, in order. */
  approvals: ApprovalStep[];
  rules: RuleResult[];
  /** Wei, for the first of the approvals or else the swap. Null when the simulation did not read it. */
  l1Fee: bigint | null;
}

interface CheckedStep extends CheckedTransaction {
  venue: EvmVenue;
  kind: OrderStep;
  review: StepReview;
}

/** Base units of the input. */
interface Funds {
  account: EvmAccount;
  held: bigint;
  allowanceOf(venue: EvmVenue): bigint;
}

/**
 * The next transaction that an order needs: a reset, an approval or the swap. Call it again once that is confirmed.
 * Each time, a fresh swap is decoded and simulated behind its approvals, so nothing is approved for a swap that
 * would be refused. Throws `swap_refused`, `no_route`, `insufficient_funds` or `wrong_state`.
 */
export async function prepareStep(
  { outbound, chain, venues }: EvmContext,
  swapOrder: SwapOrder,
  planFor: (account: EvmAccount) => Promise<NoncePlan> = async () => ({}),
  routing: Routing = {},
): Promise<CheckedStep & { cautions: string[]; gasBalance: bigint; plan: NoncePlan }> {
  const terms = toEvmOrder(chain, swapOrder);
  const urgent = !isBuy(terms);
  // A sell asks every venue even so, since a pin must not block the exit.
  const pinned = venues.find(({ id }) => id === routing.settings?.venue);
  const asked = pinned && !urgent ? [pinned] : venues;

  const rpc = evmRpc(outbound, chain, { urgent, checksNetwork: true });
  const { account, held, allowanceOf } = await readFunds(rpc, terms, asked);
  const plan = await planFor(account);
  const selected = await selectNonce(rpc, account, plan);
  requireBalance(swapOrder, held, terms.input === NATIVE ? gasCoin(chain).symbol : undefined);

  const unwanted = new AbortController();
  async function ask(order: EvmOrder): Promise<Offer> {
    requireOneTrade(order, plan, selected, { held, allowance: allowanceOf(order.venue) });
    return requestOffer(outbound, order, { urgent, signal: unwanted.signal });
  }
  const candidates = asked.map((venue) => {
    const order = { ...terms, venue };
    return { order, needsApproval: allowanceOf(venue) < order.amountIn, answer: orFailure(ask(order)) };
  });
  const { checked, otherQuotes, cautions } = await chooseVenue(
    candidates,
    routing,
    account.baseFee + account.tip,
    (offer) => checkOffer(outbound, rpc, offer, selected, allowanceOf(offer.order.venue)),
  ).finally(() => unwanted.abort());
  return { ...checked, review: { ...checked.review, otherQuotes }, cautions, gasBalance: account.wei, plan };
}

/** Simulates an offer, and for a buy the sale back, and makes the next of its transactions. */
async function checkOffer(
  outbound: Outbound,
  rpc: EvmRpc,
  offer: Offer,
  selected: SelectedNonce,
  allowance: bigint,
): Promise<CheckedStep> {
  const { order } = offer;
  const { chain, venue, owner, input, output } = order;
  const found = await simulateOffer(outbound, rpc, offer, allowancesToTry(order, allowance));
  const { quote, approvals, swap, effects } = found;
  const [next] = approvals;
  const { kind, call } = next ?? ({ kind: "swap", call: quote.call } as const);
  const cost = estimateCost(rpc, chain, owner, call, found.l1Fee);
  // It runs beside the round trip, whose failure says more. `finalizeTransaction` reports this one's.
  cost.catch(() => null);
  const calls = [...approvals.map((approval) => approval.call), quote.call];
  const sale = isBuy(order) ? await checkRoundTrip(outbound, rpc, { ...found, calls }) : null;

  const rules = [...(next?.rules ?? []), ...found.rules, ...(sale?.rules ?? [])];
  const assets = next ? null : { input, output };
  const checked = await finalizeTransaction(rpc, chain, selected, { kind, call, cost, rules, assets });
  const review: StepReview = {
    amountIn: String(order.amountIn),
    quotedOut: String(quote.quotedOut),
    minOut: String(swap.minOut),
    simulatedOut: String(gainIn(effects, output)),
    rent: "0",
    priceImpactPct: null,
    venue: venue.name,
    venueFee: venueFee(found),
    route: quote.venues,
    roundTrip: sale?.roundTrip ?? null,
    simulation: effects.result.logs ? "full" : "balances",
    ...checked.review,
  };
  return { ...checked, venue, kind, review };
}

/**
 * What the wallet holds of the input, and what each venue may take of it. This also proves that both tokens exist,
 * before a call to a venue is spent on them.
 */
async function readFunds(
  rpc: EvmRpc,
  { chain, owner, input, output }: Omit<EvmOrder, "venue">,
  venues: EvmVenue[],
): Promise<Funds> {
  const allowanceReads = venues.map((venue) => allowanceCall(input, owner, venue.spender(chain)));
  const reads = [
    ...(input === NATIVE ? [] : [balanceCall(input, owner), ...allowanceReads]),
    ...(output === NATIVE ? [] : [balanceCall(output, owner)]),
  ];
  const { account, words } = await readEvmAccount(rpc, chain, owner, reads);
  const [held = 0n, ...allowances] = reads.map(({ to }, index) => requireTokenValue(to, words[index]));
  return input === NATIVE
    ? { account, held: account.wei, allowanceOf: () => maxUint256 }
    : { account, held, allowanceOf: (venue) => allowances[venues.indexOf(venue)] ?? 0n };
}

/**
 * One simulation tries the `allowances` and then the swap. If a call that names no output fails, the venue is asked
 * once more, for `compatibility`.
 */
async function simulateOffer(
  outbound: Outbound,
  rpc: EvmRpc,
  { order, quote, swap, rules }: Offer,
  allowances: bigint[],
  mayAskAgain = true,
): Promise<CheckedQuote> {
  const { chain, venue } = order;
  const tried = allowances.map((amount) => approvalCall(order, amount));
  const mayComeFirst = tried.length > 0 ? tried.slice(0, 2) : [quote.call];
  const l1Reads = new Map(mayComeFirst.map((call) => [call.data, l1FeeRead(chain, call)]));
  const reads = [...l1Reads.values(), ...(venue.pools?.reads(swap) ?? [])].filter((read) => read !== null);
  const simulation = await simulateSwap(rpc, order, { approvals: tried, call: quote.call, reads });
  const { effects, readResults } = simulation;
  const approvals = chooseApprovals(
    allowances.map((amount, index) =>
      checkApproval(order, amount, simulation.approvals[index] as EvmEffects),
    ),
  );
  requirePassed(approvals.flatMap((approval) => approval.rules));

  const { ok, data, logs } = effects.result;
  const pools = swap.output === null && !logs ? (venue.pools?.check(swap, order, readResults) ?? []) : [];
  if (swap.output === null && mayAskAgain && (!ok || pools.some(({ passed }) => !passed))) {
    const general = await requestOffer(outbound, order, { urgent: !isBuy(order), compatibility: true });
    return simulateOffer(outbound, rpc, general, allowances, false);
  }
  if (!ok && quote.offChain) throw cannotSimulate(venue, "this swap");
  if (!ok) throw simulationFailed(explainRevert(venue, data));

  const simulated = { order, quote, swap, effects };
  const passed = requirePassed([...rules, ...pools, ...checkEvmEffects(simulated)]);
  const l1Read = l1Reads.get((approvals[0] ?? quote).call.data);
  return { ...simulated, approvals, rules: passed, l1Fee: l1Read ? readResults(l1Read) : null };
}
