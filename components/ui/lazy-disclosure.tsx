import { type ComponentProps, type ReactNode, useState } from "react";
import { Disclosure } from "./disclosure";

/** Draws its contents once it has been opened. For a ticket, where what is folded away must not delay the rest. */
export function LazyDisclosure({
  summary,
  open,
  children,
}: Omit<ComponentProps<typeof Disclosure>, "onToggle">): ReactNode {
  const [wasOpened, setWasOpened] = useState(false);
  return (
    <Disclosure summary={summary} open={open} onToggle={() => setWasOpened(true)}>
      {(open || wasOpened) && children}
    </Disclosure>
  );
}
