import { useEffect, useState } from "react";

/** Over HTTP/1.1 all of a browser's windows share six connections, and page loads and trades need some too. */
const SLOTS = ["parley-stream-1", "parley-stream-2", "parley-stream-3"];

/** A free slot is granted sooner than this. */
const GRANT_MS = 200;

/**
 * Whether this window may hold a stream open, or null for the moment that it takes to find out. It waits for a slot
 * while `wanted`, and a closed window frees its own.
 */
export function useStreamSlot(wanted: boolean): boolean | null {
  const [held, setHeld] = useState<boolean | null>(null);

  useEffect(() => {
    if (!wanted) return;
    const waiting = new AbortController();
    const timer = setTimeout(() => setHeld((known) => known ?? false), GRANT_MS);
    const released = Promise.withResolvers<void>();
    async function hold(): Promise<void> {
      if (waiting.signal.aborted) return;
      waiting.abort();
      setHeld(true);
      await released.promise;
    }
    // A page that is not a secure context has no locks, and polls.
    for (const name of SLOTS)
      navigator.locks?.request(name, { signal: waiting.signal }, hold).catch(() => {});
    return () => {
      waiting.abort();
      released.resolve();
      clearTimeout(timer);
      setHeld(null);
    };
  }, [wanted]);

  return wanted && held;
}
