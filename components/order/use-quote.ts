import { useEffect, useState } from "react";
import type { Result } from "@/lib/core/errors";
import type { Quote } from "@/lib/core/trades";
import { callApi } from "../ui/api";

interface Received {
  /** Null while one is being built. */
  reply: Result<Quote> | null;
  /** Unix milliseconds. */
  receivedAt: number;
}

const NONE: Received = { reply: null, receivedAt: 0 };

/** A quote changes only when the user asks, so the figures never move under a click. Late replies are dropped. */
export function useQuote(orderId: string): Received & { refresh(): void } {
  const [received, setReceived] = useState(NONE);
  const wanted = received.reply === null;

  useEffect(() => {
    if (!wanted) return;
    const late = new AbortController();
    callApi<Quote>(`/orders/${orderId}/quote`, { method: "POST", signal: late.signal }).then((reply) => {
      if (!late.signal.aborted) setReceived({ reply, receivedAt: Date.now() });
    });
    return () => late.abort();
  }, [orderId, wanted]);

  return { ...received, refresh: () => setReceived(NONE) };
}
