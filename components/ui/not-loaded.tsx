import type { ReactNode } from "react";

/** For the `catch` of a dynamic import. It stands in when the server is away, which would otherwise take the whole page down. */
export function orNotLoaded(what: string, layout = ""): () => { default: () => ReactNode } {
  const notice = (
    <p className={`text-muted ${layout}`}>{what} could not be loaded. Reload the page to try again.</p>
  );
  return () => ({ default: () => notice });
}
