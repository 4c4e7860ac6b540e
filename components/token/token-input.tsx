import type { ComponentProps, ReactNode } from "react";

/** For whatever names a token. */
export function TokenInput(props: ComponentProps<"input">): ReactNode {
  return (
    <input
      required
      autoComplete="off"
      spellCheck={false}
      placeholder="Address, ticker or link"
      className="control"
      {...props}
    />
  );
}
