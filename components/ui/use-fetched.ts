import { useEffect, useState } from "react";
import type { Result } from "@/lib/core/errors";
import { callApi } from "./api";

/** A route's reply for this very path. Null until it arrives, and when there is no path. */
export function useFetched<T>(path: string | null): Result<T> | null {
  const [last, setLast] = useState<{ path: string; reply: Result<T> } | null>(null);
  useEffect(() => {
    if (path === null) return;
    const late = new AbortController();
    callApi<T>(path, { signal: late.signal }).then((reply) => {
      if (!late.signal.aborted) setLast({ path, reply });
    });
    return () => late.abort();
  }, [path]);
  return last?.path === path ? last.reply : null;
}
