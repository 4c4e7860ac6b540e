import { useLayoutEffect, useState } from "react";
import type { Result } from "@/lib/core/errors";
import type { Quote } from "@/lib/core/trades";
import { callApi } from "../ui/api";

interface Received {
  reply: Result<Quote>;
  slippageBps: number;
  /** Unix milliseconds. */
  at: number;
}

/**
 * Null while one is being built. A quote changes only when the user asks, so the figures never move under a
 * click. Late replies are dropped.
 */
export function useQuote(orderId: string, slippageBps: number): [Received | null, refresh: () => void] {
  const [last, setLast] = useState<Received | null>(null);
  const received = last?.slippageBps === slippageBps ? last : null;
  const wanted = received === null;

  // Asked for before the browser paints, so that the server works meanwhile.
  useLayoutEffect(() => {
    if (!wanted) return;
    const late = new AbortController();
    const request = { method: "POST", body: JSON.stringify({ slippageBps }), signal: late.signal };
    callApi<Quote>(`/orders/${orderId}/quote`, request).then((reply) => {
      if (!late.signal.aborted) setLast({ reply, slippageBps, at: Date.now() });
    });
    return () => late.abort();
  }, [orderId, slippageBps, wanted]);

  return [received, () => setLast(null)];
}
