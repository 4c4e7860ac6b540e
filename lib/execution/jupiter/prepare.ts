import type { AddressLookupTableAccount } from "@solana/web3.js";
import { readBalances } from "@/lib/chain/solana/balances";
import {
  budgetInstructions,
  type ComputeBudget,
  capBudget,
  MAX_COMPUTE_UNITS,
  networkFee,
} from "@/lib/chain/solana/compute-budget";
import { type Lifetime, newLifetime } from "@/lib/chain/solana/lifetime";
import { readLookupTables } from "@/lib/chain/solana/lookup-tables";
import { type SolanaRpc, solanaRpc } from "@/lib/chain/solana/rpc";
import { type Simulation, simulate } from "@/lib/chain/solana/simulate";
import {
  compileTransaction,
  type Message,
  parseTransaction,
  resolveMessage,
} from "@/lib/chain/solana/transactions";
import { unitsToDecimal } from "@/lib/core/amounts";
import { ParleyError } from "@/lib/core/errors";
import type { RuleResult, SwapOrder, SwapReview } from "@/lib/core/swaps";
import { plainLine } from "@/lib/core/text";
import type { Outbound } from "@/lib/platform/platform";
import { requireSensible } from "../bounds";
import { refusal, requirePassed } from "../rules";
import { type Build, requestBuild } from "./api";
import { MAX_PRIORITY_FEE } from "./caps";
import { checkEffects } from "./effect-rules";
import { readEffects, readExposure } from "./effects";
import { explainFailure } from "./failures";
import { checkMessage } from "./message-rules";
import type { Route } from "./route";
import { termsOf } from "./terms";
import type { SwapTicket } from "./ticket";

/** The first usually leaves a wallet room for its guards. The second is for a route that did not fit. */
const ROUTE_ACCOUNT_LIMITS = [56, 40];
const UNITS_MARGIN = 1.2;
const UNITS_FOR_WALLET_GUARDS = 20_000;

declare const checked: unique symbol;

/** A transaction that was decoded, simulated and found to match its order. Only `prepareSwap` makes one. */
export interface CheckedSwap {
  readonly [checked]: true;
  /** Unsigned, in base64. */
  readonly transaction: string;
  readonly review: SwapReview;
  readonly ticket: SwapTicket;
}

interface Draft {
  order: SwapOrder;
  build: Build;
  lifetime: Lifetime;
  tables: AddressLookupTableAccount[];
}

interface Candidate {
  transaction: string;
  message: Message;
  route: Route;
  rules: RuleResult[];
}

/** Builds a fresh swap and checks it. It can land for well under a minute, so call this when the user clicks. */
export async function prepareSwap(outbound: Outbound, order: SwapOrder): Promise<CheckedSwap> {
  const rpc = solanaRpc(outbound);
  requireSensible(order);
  await requireFunds(rpc, order);

  for (const maxAccounts of ROUTE_ACCOUNT_LIMITS) {
    const build = await requestBuild(outbound, order, maxAccounts);
    // The chain resolves a table from its own copy, so Jupiter's account of what it holds is not used.
    const [tables, lifetime] = await Promise.all([
      readLookupTables(rpc, build.lookupTables),
      newLifetime(rpc),
    ]);
    const swap = await checkDraft(rpc, { order, build, lifetime, tables });
    if (swap) return swap;
  }
  throw new ParleyError(
    "no_route",
    "Jupiter's routes for this swap are too long for one transaction. Try a smaller amount.",
  );
}

/** Null when the draft is too large to send. */
async function checkDraft(rpc: SolanaRpc, draft: Draft): Promise<CheckedSwap | null> {
  const { order, build, lifetime } = draft;
  const { owner } = order;

  // The priority fee is paid on the units asked for, so a first run measures how many are needed.
  const trial = assemble(draft, { units: MAX_COMPUTE_UNITS, price: 0n });
  if (!trial) return null;
  const [exposure, { computeUnits }] = await Promise.all([
    readExposure(rpc, trial.message, owner),
    simulateOrExplain(rpc, trial.transaction, [owner]),
  ]);
  const units = Math.min(Math.ceil(computeUnits * UNITS_MARGIN) + UNITS_FOR_WALLET_GUARDS, MAX_COMPUTE_UNITS);

  const final = assemble(draft, capBudget({ units, price: build.unitPrice }, MAX_PRIORITY_FEE));
  if (!final) return null;
  const { transaction, message, route } = final;
  const { after } = await simulateOrExplain(rpc, transaction, exposure.addresses);
  const effects = readEffects(exposure, after, message, owner);

  const review: SwapReview = {
    amountIn: String(route.amountIn),
    quotedOut: String(route.quotedOut),
    minOut: String(route.minOut),
    networkFee: String(networkFee(message)),
    rent: String(effects.rent > 0n ? effects.rent : 0n),
    priceImpactPct: build.priceImpactPct,
    route: build.venues,
    rules: requirePassed([...final.rules, ...checkEffects(effects, route)]),
  };
  const ticket = { owner, inputMint: route.inputMint, outputMint: route.outputMint, transaction, lifetime };
  return { transaction, review, ticket } as CheckedSwap;
}

/** The rules read the compiled bytes back, so they judge what the wallet will be given. */
function assemble({ order, build, lifetime, tables }: Draft, budget: ComputeBudget): Candidate | null {
  const instructions = [...budgetInstructions(budget), ...build.instructions];
  const transaction = compileTransaction(order.owner, instructions, lifetime.blockhash, tables);
  if (!transaction) return null;
  const message = resolveMessage(parseTransaction(transaction), tables);
  const { rules, route } = checkMessage(message, termsOf(order, build.quotedOut));
  if (!route) throw refusal(rules);
  return { transaction, message, route, rules: requirePassed(rules) };
}

async function simulateOrExplain(
  rpc: SolanaRpc,
  transaction: string,
  watched: string[],
): Promise<Extract<Simulation, { failure: null }>> {
  const simulation = await simulate(rpc, transaction, watched);
  if (!simulation.failure) return simulation;
  const { reason, lacksFunds } = explainFailure(simulation.failure);
  if (lacksFunds) throw new ParleyError("insufficient_funds", reason);
  throw new ParleyError("swap_refused", `The swap failed in simulation, and nothing was sent. ${reason}`);
}

/** This also proves that both mints exist, where Jupiter would answer with a bare server error. */
async function requireFunds(rpc: SolanaRpc, { owner, input, output, amountIn }: SwapOrder): Promise<void> {
  const { tokens } = await readBalances(rpc, owner, [input.address, output.address]);
  const held = tokens[input.address] ?? 0n;
  if (held >= amountIn) return;
  const amount = (units: bigint): string =>
    `${unitsToDecimal(units, input.decimals)} ${plainLine(input.symbol, 20)}`;
  throw new ParleyError(
    "insufficient_funds",
    `The swap needs ${amount(amountIn)}, and the wallet can spend ${amount(held)}.`,
  );
}
