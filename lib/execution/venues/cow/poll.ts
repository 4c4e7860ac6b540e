import { encodeFunctionData, maxUint256 } from "viem";
import { multicall } from "@/lib/chain/evm/multicall";
import { blocksIn, isFinal } from "@/lib/chain/evm/networks";
import { firstWord, toAddress } from "@/lib/chain/evm/primitives";
import { type EvmRpc, evmRpc } from "@/lib/chain/evm/rpc";
import { allowanceCall, balanceCall } from "@/lib/chain/evm/token-calls";
import { readHead } from "@/lib/chain/evm/transactions";
import { ParleyError } from "@/lib/core/errors";
import { CHAINS } from "@/lib/core/market/chains";
import { sumUnits } from "@/lib/core/sum";
import { MINUTE_MS } from "@/lib/core/time";
import type { Outbound } from "@/lib/platform/platform";
import type { StandingReport, TrackedOrder } from "../../standing/venue";
import { type CowChainId, SETTLEMENT, SETTLEMENT_ABI, VAULT_RELAYER } from "./contracts";
import { type FoundFills, findFills, orUnknown } from "./fills";
import { readBookStatus, readTradeHashes } from "./order-book";
import { cowStateFormat, uidOf } from "./stored";

/** How far behind the order book may be, with a new order or with a fill. */
const BOOK_LAG_MS = 2 * MINUTE_MS;

const NOT_RECEIVED = "CoW Protocol says that it never received it. Place it again.";
const NOT_LISTED = "CoW Protocol's order book does not list it now, so it may not fill.";

/** Blocks this recent are searched again by the next poll, since they may yet be replaced. */
const OVERLAP_MS = MINUTE_MS;

interface OnChain {
  /** Base units sold so far, or the largest number once the order is cancelled on the chain. */
  filled: bigint;
  balance: bigint | null;
  allowance: bigint | null;
}

/** The contract says how much was sold and receipts say for what. The order book only says whether it offers the order. */
export async function pollCowOrder(outbound: Outbound, order: TrackedOrder): Promise<StandingReport> {
  const chain = order.chain as CowChainId;
  const rpc = evmRpc(outbound, chain);
  const uid = uidOf(order);
  const state = cowStateFormat.read(order.venueState);
  // Read first, so that an order that had expired by this block shows all of its fills below.
  const before = await readHead(rpc);
  const onChain = await readOnChain(rpc, order);

  const invalidated = onChain.filled === maxUint256;
  const expired = before.time > order.expiresAt;
  // The cancel, and a last fill ahead of it, may be in a block that came since.
  const head = invalidated ? await readHead(rpc) : before;
  const isBookCaughtUp = outbound.now().getTime() - order.actedAt.getTime() > BOOK_LAG_MS;
  // The contract forgets what a cancelled order sold, and may forget it of an expired one.
  const missing = invalidated || (expired && onChain.filled === 0n) ? null : onChain.filled - order.filledIn;
  const found: FoundFills =
    missing !== null && missing <= 0n
      ? { settlements: [], searchedTo: missing === 0n ? head.number : 0, complete: missing === 0n }
      : await findFills(rpc, {
          owner: toAddress(order.owner),
          uid,
          posted: order.posted,
          searchedTo: state.searchedTo,
          head: head.number,
          missing,
          listTrades: () => readTradeHashes(outbound, chain, uid),
          trustsList: !invalidated || isBookCaughtUp,
        });

  const final = found.settlements.filter((settlement) => isFinal(chain, settlement, head));
  const settled = found.complete && final.length === found.settlements.length;
  const transactions = final.filter(({ amountIn }) => amountIn > 0n);
  const remaining = order.amountIn - order.filledIn - sumUnits(transactions.map(({ amountIn }) => amountIn));
  const searchedTo = Math.min(found.searchedTo, head.number - blocksIn(chain, OVERLAP_MS));
  const report = {
    transactions,
    held: 0n,
    height: Math.max(head.number, ...transactions.map(({ height }) => height)),
    unsettled: !settled,
    venueState: cowStateFormat.write({ ...state, searchedTo: Math.max(state.searchedTo, searchedTo) }),
  };

  if (remaining <= 0n) return { ...report, status: "filled", final: true };
  if (settled && invalidated) return { ...report, status: "cancelled", final: true };
  if (settled && expired) {
    const status = order.status === "cancelled" || order.status === "failed" ? order.status : "expired";
    return { ...report, status, final: isFinal(chain, { time: order.expiresAt }, head) };
  }
  // Whatever the order book says, the signature is out and the contract would take it, so the order is still followed.
  const { status, problem } = await readOffered(outbound, order, isBookCaughtUp);
  const unfunded = status === "open" && settled ? whyUnfunded(order, onChain, remaining) : undefined;
  return { ...report, status, final: false, problem: problem ?? unfunded };
}

async function readOnChain(rpc: EvmRpc, order: TrackedOrder): Promise<OnChain> {
  const [token, owner] = [toAddress(order.input.address), toAddress(order.owner)];
  const data = encodeFunctionData({
    abi: SETTLEMENT_ABI,
    functionName: "filledAmount",
    args: [uidOf(order)],
  });
  const reads = [
    { to: SETTLEMENT, data },
    balanceCall(token, owner),
    allowanceCall(token, owner, VAULT_RELAYER),
  ];
  const [filled = null, balance = null, allowance = null] = (await multicall(rpc, reads)).map(firstWord);
  if (filled !== null) return { filled, balance, allowance };
  throw new ParleyError(
    "service_bad_reply",
    `The ${CHAINS[order.chain].name} RPC does not show CoW Protocol's settlement contract.`,
  );
}

/** The state of an order that the chain would still fill. While the order book is down it stays as it was. */
async function readOffered(
  outbound: Outbound,
  order: TrackedOrder,
  isBookCaughtUp: boolean,
): Promise<Pick<StandingReport, "status" | "problem">> {
  const { status } = order;
  if (status === "cancelled") return { status };
  const listed = await orUnknown(readBookStatus(outbound, order.chain as CowChainId, uidOf(order)));
  if (listed === "cancelled") return { status: listed };
  if (listed !== null && listed !== "unknown") return { status: "open" };
  const isDenied = listed === "unknown" && isBookCaughtUp;
  if (status === "failed" || (status === "placing" && isDenied))
    return { status: "failed", problem: NOT_RECEIVED };
  return status === "placing" ? { status } : { status: "open", problem: isDenied ? NOT_LISTED : undefined };
}

function whyUnfunded(
  { input, side }: TrackedOrder,
  { balance, allowance }: OnChain,
  remaining: bigint,
): string | undefined {
  const verb = side === "BUY" ? "spend" : "sell";
  if (balance === 0n)
    return `The wallet holds no ${input.symbol}. Until you cancel it, it can still ${verb} any that arrives.`;
  if (balance !== null && balance < remaining)
    return `The wallet holds too little ${input.symbol} for it to fill in full, and it can ${verb} all that is there. To resize it, cancel it and place it again.`;
  if (allowance !== null && allowance < remaining)
    return `CoW Protocol's allowance over ${input.symbol} is too low for it to fill in full.`;
}
