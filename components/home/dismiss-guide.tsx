"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { Result } from "@/lib/core/errors";
import { Button } from "../ui/button";
import { ProblemNotice } from "../ui/notice";
import { useAction } from "../ui/use-action";

export type Dismiss = () => Promise<Result<void>>;

export function DismissGuide({ dismiss }: { dismiss: Dismiss }): ReactNode {
  const { replace } = useRouter();
  const { busy, problem, run } = useAction();
  return (
    <>
      <Button variant="quiet" busy={busy} onClick={() => run(dismiss, () => replace("/", { scroll: false }))}>
        Dismiss
      </Button>
      <ProblemNotice problem={problem} />
    </>
  );
}
