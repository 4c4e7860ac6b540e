"use client";

import clsx from "clsx";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { PANEL } from "../ui/panel";
import { useEvidence } from "./evidence-context";
import { FactDetail, SourceDetail } from "./evidence-detail";

export const CHIP = "mx-px inline-block rounded px-1 align-baseline font-mono text-[0.6875rem] leading-4";

export function Citation({ cite }: { cite: string }): ReactNode {
  const item = useEvidence(cite);
  return (
    <Popover.Root>
      <Popover.Trigger
        className={clsx(
          CHIP,
          item ? "bg-cite/10 text-cite hover:bg-cite/20" : "bg-warn/10 text-warn line-through",
        )}
      >
        {cite}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={`Evidence ${cite}`}
          sideOffset={6}
          collisionPadding={12}
          className={clsx(
            PANEL,
            "z-20 max-h-96 w-80 max-w-[calc(100vw-1.5rem)] overflow-y-auto p-3 shadow-xl outline-none",
          )}
        >
          {!item && <p>This run has no evidence called “{cite}”. The speaker made it up.</p>}
          {item && ("excerpt" in item ? <SourceDetail source={item} /> : <FactDetail fact={item} />)}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
