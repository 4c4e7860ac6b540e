import { useRouter } from "next/navigation";
import { useCallback, useEffect, useState } from "react";
import type { Problem } from "@/lib/core/errors";
import { MINUTE_MS } from "@/lib/core/time";
import { callApi } from "../ui/api";
import { useVisible } from "../ui/use-visible";

/** While one chain is slow, what the others said is shown this often. */
const PEEK_MS = 2500;

export interface Refresh {
  busy: boolean;
  problem: Problem | null;
  start(): void;
}

/**
 * Reads the chains and the prices when the page comes into view, and every two minutes while it stays there.
 * It goes through a route, because a server action would make a sell wait behind it.
 */
export function useRefresh(): Refresh {
  const router = useRouter();
  const visible = useVisible();
  const [underWay, setUnderWay] = useState(0);
  const [problem, setProblem] = useState<Problem | null>(null);
  const busy = underWay > 0;

  const start = useCallback(async () => {
    setUnderWay((count) => count + 1);
    const reply = await callApi("/portfolio/refresh", { method: "POST", body: "{}" });
    setUnderWay((count) => count - 1);
    setProblem(reply.ok ? null : reply.error);
    if (reply.ok && location.pathname === "/portfolio") router.refresh();
  }, [router]);

  useEffect(() => {
    if (!visible) return;
    start();
    const timer = setInterval(start, 2 * MINUTE_MS);
    return () => clearInterval(timer);
  }, [visible, start]);

  useEffect(() => {
    if (!busy) return;
    const timer = setInterval(router.refresh, PEEK_MS);
    return () => clearInterval(timer);
  }, [busy, router]);

  return { busy, problem, start };
}
