import clsx from "clsx";
import type { ReactNode } from "react";
import { TEXT, TINT, type Tone } from "./tones";

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex max-w-full items-center gap-1 rounded-md px-1.5 py-0.5 text-xs font-medium [&>svg]:size-3",
        TEXT[tone],
        TINT[tone],
      )}
    >
      {children}
    </span>
  );
}
