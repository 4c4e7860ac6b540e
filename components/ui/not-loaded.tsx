import type { ReactNode } from "react";

/** For the `catch` of a dynamic import. It stands in when the server is away, which would otherwise take the whole page down. */
export function orNotLoaded(what: string): () => { default: () => ReactNode } {
  const notice = <p className="text-muted">{what} could not be loaded. Reload the page to try again.</p>;
  return () => ({ default: () => notice });
}
