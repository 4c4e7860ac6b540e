"use client";

import { Check, Copy } from "lucide-react";
import { type ReactNode, useState } from "react";

export function CopyButton({ value, label }: { value: string; label: string }): ReactNode {
  const [copied, setCopied] = useState(false);
  const Icon = copied ? Check : Copy;
  return (
    <button
      type="button"
      aria-label={copied ? "Copied" : label}
      className="shrink-0 rounded p-1.5 text-muted hover:text-ink"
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
  );
}
