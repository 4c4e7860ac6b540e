import type { ReactNode } from "react";

function MissingChart(): ReactNode {
  return (
    <p className="grid h-full flex-1 place-items-center text-muted">
      The chart could not be loaded. Reload the page to try again.
    </p>
  );
}

/** Stands in for a chart's code when the server is away, which would otherwise take the whole page down. */
export function orMissing(): { default: () => ReactNode } {
  return { default: MissingChart };
}
