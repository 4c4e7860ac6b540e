import clsx from "clsx";
import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { transactionUrl } from "@/lib/core/chains";
import type { Result } from "@/lib/core/errors";
import { formatPct, formatUsd } from "@/lib/core/format";
import { shortAddress } from "@/lib/core/tokens";
import type { FillView, OrderView } from "@/lib/core/trades";
import { Button } from "../ui/button";
import { ExternalLink } from "../ui/external-link";
import { Notice, ProblemNotice } from "../ui/notice";
import { Waiting } from "../ui/spinner";
import { Row } from "../ui/stat";
import { useAction } from "../ui/use-action";
import { WalletGate } from "../wallet/wallet-gate";
import { useWallet } from "../wallet/wallet-scope";
import { Amount } from "./amount";
import { GasRows } from "./gas-rows";
import { SwapTicket } from "./swap-ticket";
import { VENUE_LOOKS, VenueBadge } from "./venue";

export interface OrderActions {
  submit(attemptId: string, signedTransaction: string): Promise<Result<OrderView>>;
  cancelOrder(orderId: string): Promise<Result<OrderView>>;
}

export interface OrderProps {
  order: OrderView;
  actions: OrderActions;
  onOrder(order: OrderView): void;
}

/** An order from approval to fill. */
export function OrderPanel(props: OrderProps): ReactNode {
  const { order } = props;
  const { attempt, account } = order;
  return (
    <section
      aria-label="Order"
      className={clsx("flex flex-col gap-3 rounded-lg border p-3", VENUE_LOOKS[account.kind].frame)}
    >
      <div>
        <VenueBadge kind={account.kind} />
      </div>
      {order.status === "open" && <Unsigned {...props} />}
      {order.status === "pending" && (
        <Waiting>Sent, and not filled until the chain confirms it. You can close this page.</Waiting>
      )}
      {attempt?.fill && <Receipt order={order} fill={attempt.fill} />}
      {order.status !== "open" && <TransactionLink order={order} />}
    </section>
  );
}

function Unsigned({ order, actions, onOrder }: OrderProps): ReactNode {
  const { wallet } = useWallet();
  const cancelling = useAction();
  const { attempt, account } = order;
  return (
    <>
      {attempt?.error && (
        <Notice tone="down">
          <p>
            The last swap {attempt.status}. {attempt.error}
          </p>
          <TransactionLink order={order} />
        </Notice>
      )}
      <WalletGate />
      {wallet?.address && wallet.address !== account.address && (
        <Notice tone="warn">
          This order was sized for {shortAddress(account.address ?? "")}. Switch back to that account, or
          cancel the order.
        </Notice>
      )}
      {wallet?.address === account.address && (
        <SwapTicket key={attempt?.signature} {...{ order, actions, onOrder, wallet }} />
      )}
      <ProblemNotice problem={cancelling.problem} />
      <Button
        variant="quiet"
        busy={cancelling.busy}
        onClick={() => cancelling.run(() => actions.cancelOrder(order.id), onOrder)}
      >
        Cancel the order
      </Button>
    </>
  );
}

function Receipt({ order, fill }: { order: OrderView; fill: FillView }): ReactNode {
  const paper = order.account.kind === "paper";
  return (
    <>
      <h3 role="status" className="flex items-center gap-1.5 font-semibold">
        <CircleCheck className="size-4 text-up" />
        {paper ? "Filled on paper" : "Confirmed on the chain"}
      </h3>
      <dl>
        <Row label="You paid" strong>
          <Amount units={fill.amountIn} coin={order.input} />
        </Row>
        <Row label="You got" strong>
          <Amount units={fill.amountOut} coin={order.output} />
        </Row>
        <Row label="Fill price">{fill.priceUsd === null ? "unknown" : formatUsd(fill.priceUsd)}</Row>
        {paper ? <Row label="Fees and tax">{formatUsd(fill.feeUsd ?? 0)}</Row> : <GasRows {...fill} />}
        {fill.impactPct !== null && <Row label="Price impact">{formatPct(fill.impactPct)}</Row>}
      </dl>
    </>
  );
}

function TransactionLink({ order: { chain, attempt } }: { order: OrderView }): ReactNode {
  const url = attempt?.signature && transactionUrl(chain, attempt.signature);
  return url && <ExternalLink href={url}>View the transaction</ExternalLink>;
}
