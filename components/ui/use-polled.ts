import { useEffect, useState } from "react";
import { callApi } from "./api";
import { useVisible } from "./use-visible";

const RETRY_MS = 2000;

/**
 * A value that other tabs and the worker can change. It is read again from `path` after `delayMs(value)`, while
 * the page is visible; null stops that. Setting it drops any reply still on its way, which would be older.
 */
export function usePolled<T>(
  path: string,
  initial: T,
  delayMs: (value: T) => number | null,
): [T, (value: T) => void] {
  const [last, setLast] = useState({ value: initial, failed: false });
  const delay = useVisible() ? delayMs(last.value) : null;

  useEffect(() => {
    if (delay === null) return;
    const stale = new AbortController();
    async function read(): Promise<void> {
      const reply = await callApi<T>(path, { signal: stale.signal });
      if (!stale.signal.aborted) setLast({ value: reply.ok ? reply.value : last.value, failed: !reply.ok });
    }
    const timer = setTimeout(read, last.failed ? RETRY_MS : delay);
    return () => {
      clearTimeout(timer);
      stale.abort();
    };
  }, [path, delay, last]);

  return [last.value, (value) => setLast({ value, failed: false })];
}
