"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";

/** Always in full: look-alike tokens copy the first and last characters of the real address. */
export function Address({ value }: { value: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const Icon = copied ? Check : Copy;
  return (
    <span className="inline-flex items-center gap-1 font-mono text-xs text-muted">
      <span className="break-all">{value}</span>
      <button
        type="button"
        aria-label={copied ? "Copied" : "Copy the address"}
        className="shrink-0 rounded p-1.5 hover:text-ink"
        onClick={() =>
          navigator.clipboard.writeText(value).then(
            () => setCopied(true),
            () => {},
          )
        }
        onBlur={() => setCopied(false)}
      >
        <Icon className="size-3" />
      </button>
    </span>
  );
}
