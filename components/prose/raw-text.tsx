import type { ReactNode } from "react";

/** Outside text exactly as it stands, in a box that scrolls. */
export function RawText({ label, children }: { label: string; children: string }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what it can focus.
    <section aria-label={label} tabIndex={0} className="max-h-96 overflow-y-auto rounded-lg bg-sunken p-3">
      <pre className="font-mono text-xs whitespace-pre-wrap wrap-anywhere">{children}</pre>
    </section>
  );
}
