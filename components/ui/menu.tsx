import clsx from "clsx";
import { DropdownMenu } from "radix-ui";
import type { ReactNode } from "react";
import { PANEL } from "./panel";

/** What a `DropdownMenu.Root` opens, under the right edge of its button. */
export function MenuPanel({ className, children }: { className: string; children: ReactNode }): ReactNode {
  return (
    <DropdownMenu.Portal>
      <DropdownMenu.Content
        align="end"
        sideOffset={6}
        collisionPadding={12}
        className={clsx(PANEL, "p-1.5 shadow-xl", className)}
      >
        {children}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  );
}
