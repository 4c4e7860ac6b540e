import { Check, RotateCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Result } from "@/lib/core/errors";
import { formatPct } from "@/lib/core/format";
import type { OrderView, Quote } from "@/lib/core/trades";
import { Address } from "../ui/address";
import { Button } from "../ui/button";
import { Disclosure } from "../ui/disclosure";
import { ExternalLink } from "../ui/external-link";
import { Notice, ProblemNotice } from "../ui/notice";
import { Waiting } from "../ui/spinner";
import { Row } from "../ui/stat";
import { useAction } from "../ui/use-action";
import { useNow } from "../ui/use-now";
import type { Wallet } from "../wallet/wallet-scope";
import { Amount } from "./amount";
import { GasRows } from "./gas-rows";
import { ImpactCheck, impactOf, needsConsent } from "./impact-check";
import type { OrderProps } from "./order-panel";
import { useQuote } from "./use-quote";

/** A blockhash lives for about a minute, and the user needs some of that in the wallet. */
const QUOTE_LIFE_SECONDS = 30;

type Props = OrderProps & { wallet: Wallet };

export function SwapTicket(props: Props): ReactNode {
  const { order } = props;
  const { reply, receivedAt, refresh } = useQuote(order.id);
  const again = (
    <Button onClick={refresh}>
      <RotateCw />
      Get a new quote
    </Button>
  );
  if (!reply) return <Waiting>Building, decoding and simulating the swap…</Waiting>;
  if (reply.ok)
    return (
      <Review
        key={reply.value.attemptId}
        {...props}
        quote={reply.value}
        receivedAt={receivedAt}
        again={again}
      />
    );
  return (
    <>
      <ProblemNotice problem={reply.error} />
      {again}
      {order.side === "SELL" && (
        <ExternalLink href={`https://jup.ag/swap?sell=${order.input.address}&buy=${order.output.address}`}>
          Sell on Jupiter instead
        </ExternalLink>
      )}
    </>
  );
}

function Review({
  order,
  actions,
  onOrder,
  wallet,
  quote,
  receivedAt,
  again,
}: Props & { quote: Quote; receivedAt: number; again: ReactNode }): ReactNode {
  const { review } = quote;
  const signing = useAction();
  const impactPct = impactOf(quote);
  const [consented, setConsented] = useState(!needsConsent(impactPct));
  const ageSeconds = Math.max(0, Math.floor(((useNow() ?? receivedAt) - receivedAt) / 1000));

  async function sign(): Promise<Result<OrderView>> {
    const signed = await wallet.sign(quote.transaction);
    return signed.ok ? actions.submit(quote.attemptId, signed.value) : signed;
  }

  return (
    <>
      <dl>
        <Row label="You pay" strong>
          <Amount units={review.amountIn} coin={order.input} />
        </Row>
        <Row label="You get at least" strong>
          <Amount units={review.minOut} coin={order.output} />
        </Row>
        <Row label="Expected">
          <Amount units={review.quotedOut} coin={order.output} />
        </Row>
        <Row label="Slippage allowed">{formatPct(order.slippageBps / 100)}</Row>
        <Row label="Price impact">{impactPct === null ? "unknown" : formatPct(impactPct)}</Row>
        <GasRows {...review} />
        <Row label="Route">{review.route.join(" → ") || "unknown"}</Row>
        <Row label="Quote's age">{ageSeconds} s</Row>
      </dl>
      <Address value={(order.side === "BUY" ? order.output : order.input).address} />
      <div className="-mx-4 -my-2">
        <Disclosure summary={`Decoded and simulated: ${review.rules.length} checks passed`}>
          <ul className="space-y-1 text-xs">
            {review.rules.map(({ id, label }) => (
              <li key={id} className="flex gap-1.5">
                <Check className="size-4 text-up" />
                {label}
              </li>
            ))}
          </ul>
        </Disclosure>
      </div>
      <ImpactCheck impactPct={impactPct} onConsent={setConsented} />
      <ProblemNotice problem={signing.problem} />
      {ageSeconds >= QUOTE_LIFE_SECONDS && !signing.busy ? (
        <Notice action={again}>This quote is too old to sign.</Notice>
      ) : (
        <Button
          variant="live"
          busy={signing.busy}
          disabled={!consented}
          onClick={() => signing.run(sign, onOrder)}
        >
          {signing.busy ? `Waiting for ${wallet.name}` : `Sign in ${wallet.name}`}
        </Button>
      )}
    </>
  );
}
