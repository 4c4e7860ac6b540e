import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Spinner } from "./spinner";

const VARIANTS = {
  plain: "border bg-panel hover:bg-sunken",
  primary: "bg-ink text-panel hover:bg-ink/85",
  /** For what moves real money, and nothing else. */
  live: "bg-live text-panel hover:bg-live/85",
  quiet: "text-muted hover:bg-sunken hover:text-ink",
};

type Variant = keyof typeof VARIANTS;

/** For links that look like buttons. */
export function buttonClass(variant: Variant = "plain"): string {
  return clsx(
    "inline-flex h-9 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-lg px-3.5 font-medium",
    "disabled:pointer-events-none disabled:opacity-50 [&>svg]:size-4",
    VARIANTS[variant],
  );
}

interface Props extends ComponentProps<"button"> {
  variant?: Variant;
  busy?: boolean;
}

export function Button({ variant, busy = false, disabled, className, children, ...props }: Props): ReactNode {
  return (
    <button
      type="button"
      disabled={disabled || busy}
      className={clsx(buttonClass(variant), className)}
      {...props}
    >
      {busy && <Spinner />}
      {children}
    </button>
  );
}
